// Whatever the bytes, a file gives rows, rejects or a named error.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { checkDefinition } from '../../src/definition/check-definition.js';
import { DelimitedGrid } from '../../src/files/delimited/delimited-grid.js';
import { jsonItems, jsonLines } from '../../src/files/json/json-texts.js';
import { MEDIA_TYPES } from '../../src/files/media-types.js';
import { countingCompressors } from '../../src/files/parquet/unpacking.js';
import { RowReader } from '../../src/files/row-reader.js';
import { bodyOf } from '../../src/files/spool.js';
import { TimeRange } from '../../src/values/time-range.js';
import { runs } from '../model/scenarios.js';
import { parquet, parquetText, workbook } from '../support/files.js';
import { garbled, garbledBytes, garbledJson, unlessRefused } from '../support/garbling.js';

const limits = new Limits();
const definition = checkDefinition('d', {
  businessKey: [{ name: 'id', type: 'text' }],
  attributes: Object.entries({ n: 'decimal', day: 'date', at: 'timestamp', doc: 'json' }).map(([name, type]) => ({
    name,
    type,
  })),
});
const times = new TimeRange(definition.history, '2025-01-01T00:00:00.000000Z');

async function flattened(chunks) {
  const all = [];
  for await (const chunk of chunks) all.push(...(chunk.rows ? [...chunk.rows, ...chunk.rejected] : chunk));
  return all;
}

async function read(content, type, options?) {
  const reader = await RowReader.open(
    bodyOf(content, type),
    definition,
    { missingFields: 'null', ...options },
    times,
    limits,
  );
  return flattened(reader.chunks());
}

const isStorable = (text) => text == null || (text.isWellFormed() && !text.includes('\0'));

async function expectRowsOrRefusal(content, type, options?) {
  const rows = (await unlessRefused(() => read(content, type, options))) ?? [];
  const texts = rows.flatMap(({ reject, key, values }) => (reject ? [reject.message] : [...key, ...values]));
  expect(texts.filter((text) => !isStorable(text))).toEqual([]);
}

const TEXTS = [
  'id,n,day,at,doc\na,1.5,2024-03-01,2024-03-01T10:00:00Z,"{""k"":[1]}"\nb,"1,234.5",3/13/2024,,\n',
  'sep=;\r\nCustomers\r\n\r\nID; N;Day\r\n"a\r\nb"; "1.234,5";13.03.2024\r\nc;1.234;01.03.2024\r\n',
  'id\tn\t\na\t1\tnote\n\nb\t2\t\n',
];
const ROWS = [
  { id: 'a', n: 1.5, day: '2024-03-01', doc: { k: [1, '],"'] } },
  { ID: 'b', at: '2024-03-01 10:00' },
];
const source = { ts_ms: 1709251200000, lsn: 7 };
const fields = [
  { field: 'n', name: 'org.apache.kafka.connect.data.Decimal', parameters: { scale: '2' } },
  { field: 'day', name: 'io.debezium.time.Date' },
  { field: 'at', name: 'io.debezium.time.MicroTimestamp' },
];
const EVENTS = [
  [
    {
      schema: { fields: [{ field: 'after', fields }] },
      payload: { op: 'c', source, after: { id: 'a', n: 'AJY=', day: 19783, at: 1709251200000000 } },
    },
  ],
  [
    { op: 'u', source, after: { id: 'a', n: { scale: 1, value: 'Dw==' }, at: 1709251200000 } },
    { op: 'd', source, before: { id: 'b' } },
  ],
];

const HEADER = ['id', 'n', 'day', 'at', 'doc'];
const shared = (index) => ({ xml: ` t="s"><v>${index}</v>` });
const styled = (style, value) => ({ xml: ` s="${style}"><v>${value}</v>` });
const link = (id, kind, target) => `<Relationship Id="${id}" Type="x/${kind}" Target="${target}"/>`;
const WORKBOOK = workbook(
  {
    Data: [
      HEADER,
      [shared(0), 1.5, styled(1, 45352), styled(2, 45352.5), true],
      [styled(3, 7), { xml: '><f>1+1</f><v>2</v>' }, { xml: ' t="d"><v>2024-03-01</v>' }, null, shared(1)],
    ],
  },
  {
    parts: {
      'xl/_rels/workbook.xml.rels': `<Relationships>${link('r0', 'worksheet', 's0.xml')}${link('r1', 'styles', 'styles.xml')}${link('r2', 'sharedStrings', 'strings.xml')}</Relationships>`,
      'xl/strings.xml': '<sst><si><r><t>a_x0041_</t></r><rPh><t>x</t></rPh></si><si><t>[1]</t></si></sst>',
      'xl/styles.xml':
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy\\ h:mm"/><numFmt numFmtId="165" formatCode="000"/></numFmts>' +
        '<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>',
    },
  },
);
const PARTS = unzipSync(WORKBOOK);
const garbledPart = fc.oneof(
  ...Object.entries(PARTS).map(([path, xml]) => ({
    weight: path === 'xl/s0.xml' ? 6 : 1,
    arbitrary: garbled([strFromU8(xml)], ['ZZZZZZZ1', '_x0000_', '_xD800_', '&#0;', 's', 'e', 'str', '..']).map(
      (text) => [path, text],
    ),
  })),
);

const COLUMNS = [
  parquetText('id', ['a', 'b', 'b']),
  { name: 'n', type: 'INT64', converted_type: 'DECIMAL', scale: 2, precision: 10, data: [150n, null, 7n] },
  { name: 'day', type: 'INT32', converted_type: 'DATE', data: [19783, 0, null] },
  {
    ...{ name: 'at', type: 'INT64', data: [1709251200000000n, 0n, null] },
    logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: false },
  },
  { name: 'doc', type: 'BYTE_ARRAY', converted_type: 'JSON', data: [{ k: [1] }, null, 2] },
  { name: 'ratio', type: 'FLOAT', data: [0.1, 0.1, 0.1] },
  {
    name: 'clock',
    type: 'INT32',
    logical_type: { type: 'TIME', unit: 'MILLIS', isAdjustedToUTC: true },
    data: [1, 2, 3],
  },
];
const PARQUETS = [
  parquet(COLUMNS, { codec: 'UNCOMPRESSED', statistics: false }),
  parquet(COLUMNS, { rowGroupSize: 2 }),
  parquet(COLUMNS.slice(0, 2), { codec: 'GZIP', compressors: { GZIP: (bytes) => gzipSync(bytes) } }),
  new Uint8Array(
    parquetWriteBuffer({
      codec: 'UNCOMPRESSED',
      columnData: [
        { name: 'id', data: ['a', 'b'] },
        { name: 'doc', data: [[1, 2], []] },
      ],
      schema: [
        { name: 'root', num_children: 2 },
        { name: 'id', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'REQUIRED' },
        { name: 'doc', converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
        { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
        { name: 'element', type: 'INT32', repetition_type: 'OPTIONAL' },
      ],
    }),
  ),
];

const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\r\n');
const { csv, json, ndjson, xlsx } = MEDIA_TYPES;

describe.each([
  ['delimited text', csv, TEXTS, garbled(TEXTS, ['Total', 'id', '""'])],
  ['a JSON array', json, [JSON.stringify(ROWS)], fc.oneof(garbled([JSON.stringify(ROWS)]), garbledJson([ROWS]))],
  ['JSON lines', ndjson, [lines(ROWS)], garbled([lines(ROWS)])],
  ['Debezium events', json, EVENTS.map((events) => JSON.stringify(events)), garbledJson(EVENTS), 'debezium'],
  ['a zip file', xlsx, [WORKBOOK], garbledBytes([WORKBOOK])],
  [
    'the parts of a workbook',
    xlsx,
    [WORKBOOK],
    garbledPart.map(([path, text]) => zipSync({ ...PARTS, [path]: strToU8(text) }, { level: 0 })),
  ],
  ['Parquet', MEDIA_TYPES.parquet, PARQUETS, garbledBytes(PARQUETS)],
])('%s', (_, type, samples, damaged, envelope?) => {
  test('is read whole before it is damaged', async () => {
    for (const sample of samples) {
      const rows = await read(sample, type, { envelope });
      expect(rows.length).toBeGreaterThan(0);
      expect(rows.filter(({ reject }) => reject)).toEqual([]);
    }
  });

  test('gives rows or a named error once it is', () =>
    fc.assert(
      fc.asyncProperty(damaged, (content) => expectRowsOrRefusal(content, type, { envelope })),
      runs(type === xlsx ? 80 : 200),
    ));
});

test('random bytes give rows or a named error, in any format and charset', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ size: 'medium' }),
      fc.constantFrom(...Object.values(MEDIA_TYPES)),
      fc.constantFrom('utf-8', 'utf-16', 'windows-1252', 'shift_jis'),
      (bytes, type, charset) => expectRowsOrRefusal(bytes, `${type}; charset=${charset}`),
    ),
    runs(150),
  ));

test('quoted fields come back as they were, under any delimiter and line end', () => {
  const field = fc.string({ unit: fc.constantFrom(...'a ,;"\r\n\t\\^]') });
  const table = fc.array(fc.array(field, { minLength: 1 }), { minLength: 1 });
  return fc.assert(
    fc.asyncProperty(
      table,
      fc.constantFrom(...',;\t \\^]'),
      fc.constantFrom('\n', '\r\n', '\r'),
      async (rows, delimiter, end) => {
        const text = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)).join(end);
        const records = await flattened(new DelimitedGrid(bodyOf(text, csv), delimiter, limits).rows());
        expect(records.map(({ cells }) => cells)).toEqual(rows);
      },
    ),
    runs(100),
  );
});

test.each([
  ['an array', jsonItems, (rows) => JSON.stringify(rows, null, 1)],
  ['lines', jsonLines, lines],
])('JSON as %s splits into its rows, wherever the pieces end', (_, split, write) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.jsonValue({ maxDepth: 2 })), fc.integer({ min: 1, max: 9 }), async (rows, size) => {
      const items = await flattened(split(write(rows).match(new RegExp(`.{1,${size}}`, 'gs')) ?? [], limits));
      expect(JSON.stringify(items.map(({ text }) => JSON.parse(text)))).toBe(JSON.stringify(rows));
    }),
    runs(60),
  ),
);

test.each([
  ['-1', [1]],
  ['two billion', [254, 255, 255, 255, 15]],
])('a count of %s anywhere in a Parquet file ends in rows or a named error', async (_, count) => {
  const sample = PARQUETS.at(-1);
  for (let at = 0; at + count.length <= sample.length; at++) {
    const bytes = sample.slice();
    bytes.set(count, at);
    await expectRowsOrRefusal(bytes, MEDIA_TYPES.parquet);
  }
});

test('an empty page that LZ4 has packed is read', () => {
  expect(countingCompressors(1, limits).LZ4_RAW(Uint8Array.of(0), 0)).toHaveLength(0);
});
