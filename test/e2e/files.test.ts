import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, places, text } from '../support/dimension.js';
import { PARQUET, parquet, parquetText, workbook, XLSX } from '../support/files.js';
import { useService } from '../support/service.js';

const service = useService();

const attributes = [
  text('name'),
  { name: 'amount', type: 'decimal', precision: 12, scale: 2 },
  { name: 'since', type: 'date' },
  { name: 'active', type: 'boolean' },
];
const WANTED = [
  { id: '007', name: 'Zoë', amount: '1234.50', since: '2024-03-01', active: true },
  { id: 'NA', name: null, amount: '-0.25', since: '2023-12-31', active: false },
];
const CSV = 'id,name,amount,since,active\n007,Zoë,1234.50,2024-03-01,true\nNA,,-0.25,2023-12-31,false\n';
const HEADER = ['ID', 'Name', 'Amount', 'Since', 'Active'];
const sheet = (offset) => [
  HEADER,
  ['007', 'Zoë', 1234.5, { serial: 45352 - offset }, true],
  ['NA', null, { xml: '><f>-1/4</f><v>-0.25</v>' }, { serial: 45291 - offset }, false],
];
const columns = [
  parquetText('id', ['007', 'NA']),
  parquetText('name', ['Zoë', null]),
  { name: 'amount', type: 'INT64', converted_type: 'DECIMAL', precision: 12, scale: 2, data: [123450n, -25n] },
  { name: 'since', type: 'INT32', converted_type: 'DATE', data: [new Date('2024-03-01'), new Date('2023-12-31')] },
  { name: 'active', type: 'BOOLEAN', data: [true, false] },
];
const valuesOf = async (d) => (await d.versions()).map(({ key, attributes }) => ({ ...key, ...attributes }));

test.for([
  ['a clean file', CSV, 'text/csv'],
  ['a byte order mark and old line ends', `\ufeff${CSV.replaceAll('\n', '\r')}`, 'text/csv'],
  ['Windows-1252', Buffer.from(CSV, 'latin1'), 'text/csv; charset=windows-1252'],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${CSV.replaceAll(',', '\t')}`, 'utf16le'), 'text/csv; charset=utf-16'],
  [
    'a German report',
    'Kunden;;\r\n\r\nID;Name;Amount;Since;Active\r\n007; Zoe\u0308 ;1.234,50;01.03.2024;Y\r\n;;;;\r\nNA;;-0,25;31.12.2023;n',
    'text/csv',
  ],
  [
    'an American report',
    'id|name|amount|since|active\n007|Zoë|1,234.50|March 1, 2024|1\nNA||-.25|12/31/2023|0\n',
    'text/csv',
  ],
  ['gzip', gzipSync(CSV), 'text/csv', { 'content-encoding': 'gzip' }],
  ['NDJSON', WANTED.map((row) => JSON.stringify(row)).join('\r\n\r\n'), 'application/x-ndjson'],
  ['a workbook with a cover sheet', workbook({ Cover: [['Customers']], Data: [['Title'], [], ...sheet(0)] }), XLSX],
  ['a workbook of the 1904 system', workbook({ Data: sheet(1462) }, { date1904: true }), XLSX],
  ['Parquet', parquet(columns, { rowGroupSize: 1 }), PARQUET],
  ['Parquet that is not compressed', parquet(columns, { codec: 'UNCOMPRESSED' }), PARQUET],
])('one feed gives one history: %s', async ([, body, type, headers]) => {
  const d = await dimension(service, { attributes });
  bodyOf(await d.send(body, {}, { type, headers }), 201);
  expect(await valuesOf(d)).toEqual(WANTED);
});

test.for([
  ['bytes that are not UTF-8', Buffer.from(CSV, 'latin1'), 'text/csv'],
  ['an unclosed quote', `${CSV}"x,,,,\n`, 'text/csv'],
  ['two fields for one column', CSV.replace('id,name', 'id,NAME,Name'), 'text/csv'],
  ['gzip that is cut off', gzipSync(CSV).subarray(0, -6), 'text/csv', { 'content-encoding': 'gzip' }],
  ['JSON that is cut off', JSON.stringify(WANTED).slice(0, -1), 'application/json'],
  ['a workbook that is cut off', workbook({ Data: sheet(0) }).subarray(0, -30), XLSX],
  ['a sheet that is cut off', workbook({ Data: [] }, { parts: { 'xl/s0.xml': '<worksheet><sheetData><row>' } }), XLSX],
  ['Parquet that is cut off', parquet(columns).subarray(0, -9), PARQUET],
  ['Parquet with a damaged page', parquet(columns).fill(0xff, 4, 40), PARQUET],
])('a damaged file changes nothing: %s', async ([, body, type, headers]) => {
  const d = await dimension(service, { attributes });
  bodyOf(await d.send(body, {}, { type, headers }), 400, 'malformed_body');
  expect(await d.versions()).toEqual([]);
});

test('a small archive of an enormous size is refused', async () => {
  const d = await dimension(service);
  const blank = ' '.repeat(80 * 2 ** 20);
  bodyOf(await d.sendCsv(gzipSync(blank), {}, { 'content-encoding': 'gzip' }), 413, 'limit_exceeded');
  bodyOf(
    await d.send(workbook({ Data: [] }, { parts: { 'xl/s0.xml': blank } }), {}, { type: XLSX }),
    413,
    'limit_exceeded',
  );
});

test('an ambiguous date or number names the parameter that settles it', async () => {
  const d = await dimension(service, { attributes: attributes.slice(1, 3) });
  const csv = 'id,amount,since\na,"1,230",2024-01-01\nb,1,01/03/2024\n';
  const { errors } = bodyOf(await d.sendCsv(csv), 422);
  expect(places(errors)).toEqual(['1 amount ambiguous_number', '2 since ambiguous_date']);
  expect(errors.map(({ message }) => /decimalMark|dateOrder/.exec(message)[0])).toEqual(['decimalMark', 'dateOrder']);
  await d.loadCsv(csv, { decimalMark: ',', dateOrder: 'dmy' });
  expect(await valuesOf(d)).toMatchObject([{ amount: '1.23' }, { since: '2024-03-01' }]);
});

test('a sheet can be named, an error cell is a reject, and an .xls gets a hint', async () => {
  const d = await dimension(service);
  const body = workbook({
    Old: [
      ['id', 'v'],
      ['a', 'old'],
    ],
    New: [
      ['id', 'v'],
      ['a', 'new'],
      ['b', { xml: ' t="e"><v>#N/A</v>' }],
    ],
  });
  const batch = bodyOf(await d.send(body, { sheet: 'New', maxRejects: 1 }, { type: XLSX }), 201);
  expect(places(await service.list(`/v1/batches/${batch.id}/rejects`))).toEqual(['2 v invalid_value']);
  expect(await valuesOf(d)).toEqual([{ id: 'a', v: 'new' }]);
  expect(JSON.stringify(bodyOf(await d.send(body, { sheet: 'None' }, { type: XLSX }), 400))).toContain('Old');
  const xls = Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex');
  expect(bodyOf(await d.send(xls, {}, { type: XLSX }), 415).hint).toContain('.xlsx');
});

test('Parquet loses no digit of a 64-bit integer or of a time', async () => {
  const time = (unit, count) => ({
    name: unit,
    type: 'INT64',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit },
    data: [count],
  });
  const times = [
    time('MILLIS', 1709251200123n),
    time('MICROS', 1709251200123456n),
    time('NANOS', 1709251200123456000n),
  ];
  const d = await dimension(service, {
    attributes: [{ name: 'n', type: 'bigint' }, ...times.map(({ name }) => ({ name, type: 'timestamp' }))],
  });
  const body = parquet([parquetText('id', ['a']), { name: 'n', type: 'INT64', data: [2n ** 63n - 1n] }, ...times]);
  bodyOf(await d.send(body, {}, { type: PARQUET }), 201);
  const exact = '2024-03-01T00:00:00.123456Z';
  expect(await valuesOf(d)).toEqual([
    { id: 'a', n: '9223372036854775807', MILLIS: '2024-03-01T00:00:00.123Z', MICROS: exact, NANOS: exact },
  ]);
});

describe('Debezium', () => {
  const event = (op, n, row) => ({
    op,
    [op === 'd' ? 'before' : 'after']: row,
    source: { ts_ms: Date.parse(day(n)), lsn: n },
  });
  const send = (d, rows) => d.send(rows, { envelope: 'debezium' });

  test('events in any order give the history, and an unavailable value keeps the last', async () => {
    const d = await dimension(service, { attributes: [text('v'), text('w')] });
    const update = event('u', 2, { id: 'a', v: 'B', w: '__debezium_unavailable_value' });
    bodyOf(
      await send(d, [
        event('d', 4, { id: 'a' }),
        null,
        { payload: update },
        event('c', 1, { id: 'a', v: 'A', w: 'p' }),
      ]),
      201,
    );
    expect(await d.timeline()).toBe('A,p[1,2) B,p[2,4)');
    expect(bodyOf(await send(d, [event('t', 5, null)]), 400).hint).toContain('snapshot');
  });

  test('the schema says how dates, times and decimals are encoded', async () => {
    const d = await dimension(service, {
      attributes: [...attributes.slice(1, 3), { name: 'seen', type: 'timestamp' }],
    });
    const fields = [
      { field: 'amount', name: 'org.apache.kafka.connect.data.Decimal', parameters: { scale: '2' } },
      { field: 'since', name: 'io.debezium.time.Date' },
      { field: 'seen', name: 'io.debezium.time.MicroTimestamp' },
    ];
    const payload = event('c', 1, { id: 'a', amount: '/+c=', since: 19783, seen: 1500000 });
    bodyOf(await send(d, [{ schema: { fields: [{ field: 'after', fields }] }, payload }]), 201);
    expect(await valuesOf(d)).toEqual([
      { id: 'a', amount: '-0.25', since: '2024-03-01', seen: '1970-01-01T00:00:01.5Z' },
    ]);
  });
});

test('derived columns are exact, a fault is a reject, and an unknown operator is refused', async () => {
  const each = { name: 'each', type: 'decimal', derive: { '/': [{ '+': [{ var: 'a' }, 0.2] }, { var: 'b' }] } };
  const label = text('label', {
    derive: { cat: [{ upper: { var: 'id' } }, '-', { if: [{ '>': [{ var: 'b' }, 1] }, 'many', 'one'] }] },
  });
  const d = await dimension(service, { attributes: [each, label] });
  const batch = await d.loadCsv('id,a,b\nx,0.1,3\ny,1,0\n', { maxRejects: 1 });
  expect(await valuesOf(d)).toEqual([{ id: 'x', each: '0.1', label: 'X-many' }]);
  expect(places(await service.list(`/v1/batches/${batch.id}/rejects`))).toEqual(['2 each invalid_value']);
  bodyOf(
    await d.redefine({ attributes: [each, text('label', { derive: { constructor: [] } })] }),
    422,
    'invalid_definition',
  );
});

test('exports keep formulas as text, and a raw one or a workbook imports to the same table', async () => {
  const d = await events(service, { attributes: [text('v'), attributes[1]] });
  await d.play('=1+1,-2@1 -x,3.5@2 del@4');
  const exported = async (accept, query?) =>
    (await service.call('GET', `${d.path}/versions`, { query, headers: { accept } })).bytes;
  expect(String(await exported('text/csv'))).toMatch(/,"?'=1\+1"?,-2\.00,/);
  expect(
    String(await exported('application/x-ndjson'))
      .trim()
      .split('\n')
      .map(JSON.parse),
  ).toEqual(await d.versions());
  for (const [type, query] of [['text/csv', { raw: true }], [XLSX]]) {
    const copy = await events(service, {
      attributes: d.definition.attributes,
      columns: { surrogateKey: `${d.name}_sk` },
    });
    bodyOf(await service.call('POST', `${copy.path}/import`, { body: await exported(type, query), type }), 201);
    expect(await copy.versions()).toEqual(await d.versions());
  }
});
