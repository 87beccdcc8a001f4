import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import type { SchemaElement } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { PARQUET, parquet, parquetText, workbook } from '../support/files.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

const entries = (files) =>
  Object.entries<string>(files).map(([name, content]) => [name, Buffer.from(content)] as const);
const zip = (files) => [Buffer.from(zipSync(Object.fromEntries(entries(files)))), 'application/zip'] as const;
function form(files, disposition = (name) => `Content-Disposition: form-data; name="f"; filename="${name}"`) {
  const boundary = randomBytes(8).toString('hex');
  const pieces = entries(files).flatMap(([name, bytes]) => [
    `--${boundary}\r\n${disposition(name)}\r\n\r\n`,
    bytes,
    '\r\n',
  ]);
  const body = Buffer.concat([...pieces, `--${boundary}--\r\n`].map((piece) => Buffer.from(piece)));
  return [body, `multipart/form-data; boundary=${boundary}`] as const;
}
const send = (d, [body, type], query?, headers?) => d.send(body, query, { type, headers });
const held = async (d) =>
  Object.fromEntries((await d.versions({ current: true })).map(({ key, attributes }) => [key.id, attributes.v]));
const codes = ({ warnings }) => warnings.map(({ code }) => code);

describe.for([
  ['a zip', zip],
  ['a form', form],
] as const)('%s', ([, pack]) => {
  test('is one batch, whatever the formats of its parts', async () => {
    const d = await dimension(service);
    const files = {
      'out/': '',
      'out/0.csv': 'id,v\na,A',
      'out/1.tsv.gz': gzipSync('V\tID\nB\tb\n'),
      'out/2.json': '{"id":"c","v":"C"}\n{"id":"d","v":"D"}\n',
      'out/3.json': '{"records":[{"id":"e","v":"E"}]}',
      'out/4.snappy.parquet': parquet([parquetText('v', ['F']), parquetText('id', ['f'])]),
      'out/5.xlsx': workbook({
        Sheet: [
          ['id', 'v'],
          ['g', 'G'],
        ],
      }),
      'out/6.csv': '',
      'out/7.csv.gz': '',
      'out/8.csv': 'id\n',
      'out/_SUCCESS': '{}',
      'out/.0.csv.crc': 'crc',
      '__MACOSX/out/._0.csv': 'x',
    };
    expect(bodyOf(await send(d, pack(files), { mode: 'snapshot' }), 201).warnings).toEqual([]);
    expect(await held(d)).toEqual({ a: 'A', b: 'B', c: 'C', d: 'D', e: 'E', f: 'F', g: 'G' });
  });

  test('names the part that is at fault, and loads none', async () => {
    const d = await dimension(service);
    for (const [name, content, status] of [
      ['notes.pdf', 'x', 415],
      ['1.csv', 'id\nb\n', 422],
      ['1.csv', 'v,w\nb,c\n', 422],
      ['1.csv.gz', 'id,v\n', 400],
      ['1.parquet', 'id,v\n', 400],
      ['1.ndjson', '{"id":', 400],
    ] as const) {
      expect(bodyOf(await send(d, pack({ '0.csv': 'id,v\na,A\n', [name]: content })), status).detail).toContain(name);
    }
    const [body, type] = pack({ '0.csv': 'id,v\na,A\n' });
    bodyOf(await send(d, [body.subarray(0, -9), type]), 400);
    bodyOf(await send(d, pack({ _SUCCESS: '' })), 400);
    bodyOf(await send(d, pack({ '0.csv.gz': gzipSync(Buffer.alloc(40 * 2 ** 20)) })), 413);
    expect(await held(d)).toEqual({});
  });

  test('is queued and retried when large, and its rejects name their file', async () => {
    const d = await dimension(service);
    const rows = Array.from({ length: 300 }, (_, i) => `${i},${randomBytes(2000).toString('hex')}\n`).join('');
    const files = { '0.csv': `id,v\n${rows}`, '1.csv': 'v,id\nB,b\nX,\nY,b\n' };
    const headers = { 'idempotency-key': 'k' };
    const { id } = bodyOf(await send(d, pack(files), { maxRejects: 9 }, { ...headers, prefer: 'respond-async' }), 202);
    expect(bodyOf(await send(d, pack(files), { maxRejects: 9 }, headers), 201)).toMatchObject({
      id,
      members: { new: 300 },
    });
    const rejects = await service.list(`/v1/batches/${id}/rejects`);
    expect(rejects.map(({ row, file, line }) => `${row} ${file} ${line}`)).toEqual([
      '301 1.csv 2',
      '302 1.csv 3',
      '303 1.csv 4',
    ]);
    bodyOf(await send(d, pack({ ...files, '1.csv': 'v,id\n' }), { maxRejects: 9 }, headers), 422);
  });
});

test('a form may hold a zip, and no part of it is passed over', async () => {
  const d = await dimension(service);
  bodyOf(await send(d, form({ 'all.zip': zip({ '0.csv': 'id,v\na,A\n' })[0], '1.csv': 'id,v\nb,B\n' })), 201);
  expect(await held(d)).toEqual({ a: 'A', b: 'B' });
  const files = { '0.csv': 'id,v\nc,C\n' };
  expect(
    bodyOf(
      await send(
        d,
        form(files, () => 'Content-Type: text/csv'),
      ),
      400,
    ).detail,
  ).toMatch(/Disposition/);
  expect(
    bodyOf(
      await send(
        d,
        form(files, () => 'Content-Disposition: form-data; name="f"'),
      ),
      400,
    ).hint,
  ).toMatch(/filename/);
  bodyOf(await send(d, [form(files)[0], 'multipart/form-data']), 400);
});

test('a part may omit a field with a warning, and text in a table is JSON to parse', async () => {
  const d = await dimension(service, { attributes: [{ name: 'v', type: 'json' }] });
  const files = { '0.csv': 'id,v\na,[1]\n', '1.ndjson': '{"id":"b","v":"[1]"}', '2.ndjson': '{"id":"c"}' };
  expect(codes(bodyOf(await send(d, zip(files)), 201))).toEqual(['uneven_parts']);
  expect(await held(d)).toEqual({ a: [1], b: '[1]', c: null });
});

test('a member that a shifted row or a footer of any part may name is not deleted', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A', b: 'B', c: 'C', d: 'D', e: 'E' });
  const parts = zip({ '0.csv': 'v,id\nA,a\nB, large,b\n', '1.csv': 'id,v\nc,C\n\nd\n' });
  bodyOf(await send(d, parts, { mode: 'snapshot', asOf: day(2), maxRejects: 2 }), 201);
  expect(Object.keys(await held(d))).toEqual(['a', 'b', 'c', 'd']);
});

test('a change of key in a later part ends the right member', async () => {
  const d = await dimension(service);
  const event = (op, n, before, after) =>
    JSON.stringify({ op, before, after, source: { ts_ms: Date.parse(day(n)), lsn: n } });
  const parts = zip({
    '0.json': event('c', 1, null, { id: 'a', v: 'A' }),
    '1.json': event('u', 2, { v: 'A', id: 'a' }, { v: 'A', id: 'b' }),
  });
  bodyOf(await send(d, parts, { envelope: 'debezium' }), 201);
  expect(await held(d)).toEqual({ b: 'A' });
});

test('parts come back as one table, and are imported as one', async () => {
  const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
  const parts = zip({ '0.csv': 'id,v\na,A\n', '1.csv': 'V,ID\nB,b\n' });
  const rows = bodyOf(await send(d, parts, { return: 'rows', drop: 'sk' }, { accept: 'application/json' }), 201);
  expect(rows).toEqual([
    { id: 'a', v: 'A', outcome: 'new' },
    { id: 'b', v: 'B', outcome: 'new' },
  ]);
  const copy = await dimension(service, { columns: { surrogateKey: 'sk' } });
  const [body, type] = zip({ '0.csv': 'sk,id,v\n1,a,A\n', '1.csv': 'id,v,sk\nb,B,x\n' });
  const { errors } = bodyOf(await service.call('POST', `${copy.path}/import`, { body, type }), 422);
  expect(errors).toMatchObject([{ row: 2, file: '1.csv', column: 'sk' }]);
});

test('the command line loads a folder of parts as one snapshot, and asks about dated ones', async () => {
  const run = await shellIn('examples/customer', service);
  const d = await dimension(service);
  const load = `dimkeeper load ${d.name} --mode snapshot`;
  const first = await run(`mkdir -p out/x; touch out/_SUCCESS; printf 'id,v\\na,A' > 'out/é "0".csv'
    printf 'v,id\\nB,b\\n' | gzip > out/x/1.csv.gz; ${load} out --as-of 2024-01-01`);
  expect([first.code, await held(d)]).toEqual([0, { a: 'A', b: 'B' }]);
  const dated = await run(
    `printf 'id,v\\na,X' > 2024-01-02_0.csv; printf 'id,v\\nb,Y' > 2024-01-02_1.csv; ${load} 2024-*`,
  );
  expect(dated).toMatchObject({ code: 1, stderr: expect.stringContaining('--parts') });
  await run(`${load} 2024-* --parts --as-of 2024-01-02`);
  expect([await d.timeline('a'), await d.timeline('b')]).toEqual(['A[1,2) X[2,-)', 'B[1,2) Y[2,-)']);
});

test('the command line takes no number of a part for a time or a date', async () => {
  const run = await shellIn('examples/customer', service);
  const load = (d, first, second, flags = '') =>
    run(`rm -rf in; mkdir in; printf 'id,v\\na,A' > in/${first}.csv; printf 'id,v\\nb,B' > in/${second}.csv
      dimkeeper load ${d.name} in --mode snapshot ${flags}`);
  const refused = await load(await dimension(service), '2024-03-15-0001', '2024-03-15-0002');
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('have the same date') });
  for (const [first, second, flags] of [
    ['15.03.2024-0001', '15.03.2024-0002'],
    ['store_7_15_2001', 'store_7_15_2002'],
    ['data_0_0_1999', 'data_0_0_2000', '--as-of 2024-03-15'],
    ['sales_2024_03_00', 'sales_2024_03_rest'],
  ]) {
    const d = await dimension(service);
    expect([(await load(d, first, second, flags)).code, await held(d)], first).toEqual([0, { a: 'A', b: 'B' }]);
    expect(await service.list(`${d.path}/batches`)).toHaveLength(1);
  }
});

test('an object stands for its one list of objects', async () => {
  const d = await dimension(service);
  const records = Array.from({ length: 200 }, (_, i) => ({ id: `${i}`, v: '}],'.repeat(300) }));
  const wrapped = { note: '"[{'.repeat(30_000), errors: [], page: { of: [{}] }, records, fields: ['id'] };
  expect((await d.load(wrapped)).members.new).toBe(200);
  expect((await d.load({ records: [] })).rows.received).toBe(0);
  for (const body of [
    '{}',
    '{"id":"a"}',
    '{"a":[{}],"b":[{}]}',
    '{"a":[{}]',
    '{"a":[{}],}',
    '{"a":[{}]}{}',
    '{x,"a":[{}]}',
  ]) {
    expect(bodyOf(await d.send(body, {}, { type: 'application/json' }), 400).code).toBe('malformed_body');
  }
});

describe('a source with points', () => {
  test('reaches into JSON, unless a field has that very name', async () => {
    const d = await dimension(service, {
      attributes: [text('v', { source: 'address.city' }), text('w', { derive: { var: 'address.geo.zone' } })],
      source: { effectiveAt: 'meta.at', deletedWhen: { field: 'meta.op', in: ['D'] } },
    });
    const row = (n, fields, op = 'U') => ({ id: 'a', meta: { at: day(n), op }, ...fields });
    const rows = [
      row(1, { Address: { City: 'A', geo: { zone: 'p' } } }),
      row(2, { 'address.city': 'B', address: { city: 'X' } }),
      row(3, {}),
      row(4, { address: null }),
      row(5, {}, 'D'),
    ];
    expect((await d.load(rows, { missingFields: 'keep' })).warnings).toEqual([]);
    expect(await d.timeline()).toBe('A,p[1,2) B,p[2,4) null,null[4,5)');
    expect(bodyOf(await d.send([row(6, { address: { town: 'A' } })]), 422).code).toBe('missing_column');
    expect(bodyOf(await d.send([row(6, { address: 'Oslo' })]), 422).code).toBe('rows_rejected');
  });

  test('reaches into a Parquet struct, whose members keep their types', async () => {
    const d = await dimension(service, {
      attributes: [
        { name: 'v', type: 'decimal', source: 's.price' },
        { name: 'w', type: 'float', source: 's.rate' },
      ],
    });
    for (const [n, precision] of [
      [1, 9],
      [2, 18],
    ]) {
      const schema: SchemaElement[] = [
        { name: 'root', num_children: 2 },
        { name: 'id', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' },
        { name: 's', num_children: 2, repetition_type: 'OPTIONAL' },
        { name: 'price', type: 'INT64', converted_type: 'DECIMAL', precision, scale: 2, repetition_type: 'OPTIONAL' },
        { name: 'rate', type: 'FLOAT', repetition_type: 'OPTIONAL' },
      ];
      const columnData = [
        { name: 'id', data: ['a', 'b'] },
        { name: 's', data: [{ price: 35n, rate: 0.1 }, null] },
      ];
      bodyOf(await send(d, [Buffer.from(parquetWriteBuffer({ schema, columnData })), PARQUET], { asOf: day(n) }), 201);
      expect([await d.timeline('a'), await d.timeline('b')]).toEqual(['0.35,0.1[1,-)', 'null,null[1,-)']);
    }
  });
});

test('16 plain bytes in Parquet fill a uuid column, and no text column', async () => {
  const ids = ['00000000-0000-0000-0000-000000000001', '0f8fad5b-d9cb-469f-a165-70867728950e'];
  const data = ids.map((id) => Buffer.from(id.replaceAll('-', ''), 'hex'));
  const file = parquet([
    { name: 'id', type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, data },
    parquetText('v', ['A', 'B']),
  ]);
  const d = await dimension(service, { businessKey: [{ name: 'id', type: 'uuid' }] });
  bodyOf(await send(d, [file, PARQUET]), 201);
  expect(await held(d)).toEqual({ [ids[0]]: 'A', [ids[1]]: 'B' });
  expect(bodyOf(await send(await dimension(service), [file, PARQUET]), 422).errors).toHaveLength(2);
});
