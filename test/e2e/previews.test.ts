import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { csvOf, day, dimension, events, text } from '../support/dimension.js';
import { parquet, PARQUET, parquetText, workbook, XLSX } from '../support/files.js';
import { pull, tableIn } from '../support/pulling.js';
import { useService } from '../support/service.js';

const service = useService();

const numbered = (parts?) => dimension(service, { attributes: [{ name: 'v', type: 'integer' }], ...parts });
const rehearse = async (d, body, query?, type = 'text/csv') =>
  bodyOf(await d.send(body, { dryRun: true, maxRejects: 999, ...query }, { type }), 200);
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

test.for([
  ['small', ''],
  ['large enough for a thread', 'x'.repeat(2000)],
])('each list has the first 50 of its kind, in a file that is %s', async ([, padding]) => {
  const d = await numbered();
  const file = (rows) => csvOf([['id', 'v', 'padding'], ...rows.map((row) => [...row, padding])]);
  const snapshot = (n) => ({ mode: 'snapshot', asOf: day(n) });
  const first = file(range(0, 400).map((n) => [`m${n}`, 1]));
  const founding = await rehearse(d, first, snapshot(1));
  expect(founding.preview).toEqual({
    new: range(0, 50).map((n) => ({
      key: { id: `m${n}` },
      changes: [{ from: day(1), to: null, before: null, after: { v: 1 } }],
      more: 0,
    })),
    ...{ changed: [], deleted: [], rejected: [] },
  });
  expect(await d.loadCsv(first, snapshot(1))).not.toHaveProperty('preview');

  const second = file(range(1, 460).map((n) => [`m${n}`, n <= 60 ? 2 : n > 200 && n <= 260 ? 'x' : 1]));
  const { preview, members, rows, sample } = await rehearse(d, second, snapshot(2));
  expect([members.new, members.versioned, members.deleted, rows.rejected, sample.length]).toEqual([60, 60, 1, 60, 50]);
  expect([preview.new.length, preview.changed.length]).toEqual([50, 50]);
  expect(preview.changed[0].changes).toEqual([{ from: day(2), to: null, before: { v: 1 }, after: { v: 2 } }]);
  expect(preview.deleted).toEqual([
    { key: { id: 'm0' }, changes: [{ from: day(2), to: null, before: { v: 1 }, after: null }], more: 0 },
  ]);
  expect(preview.rejected.map(({ row }) => row)).toEqual(range(201, 251));
  expect(preview.rejected[0]).toEqual({
    ...{ row: 201, line: 202, column: 'v', code: 'invalid_value', message: expect.any(String) },
    fields: { id: 'm201', v: 'x', padding: padding && `${'x'.repeat(200)}…` },
  });
});

test('intervals are joined, cut at five and counted', async () => {
  const d = await events(service, { attributes: [text('v'), text('w', { scd: 'type1All' })] });
  const [first] = await d.play(
    range(1, 9)
      .map((n) => `V${n},p@${n}`)
      .join(' '),
  );
  const [member] = (await rehearse(d, [d.rowOf('a', 'V8,q', 9)], {}, 'application/json')).preview.changed;
  expect([member.changes.map(({ from }) => from), member.more]).toEqual([range(1, 6).map(day), 3]);
  expect(bodyOf(await d.revert(first, { dryRun: true }), 200).preview.deleted[0].more).toBe(3);

  await d.play('A,p@1 B,p@2 A,p@3', 'b');
  const correction = [{ id: 'b', v: 'A', valid_from: day(1), valid_to: day(9) }];
  expect(
    (await rehearse(d, correction, { mode: 'correction' }, 'application/json')).preview.changed[0].changes,
  ).toEqual([{ from: day(2), to: day(3), before: { v: 'B', w: 'p' }, after: { v: 'A', w: 'p' } }]);
});

test('an import shows its members as new', async () => {
  const d = await dimension(service);
  const csv = `${d.name}_sk,id,v,valid_from,valid_to\n2,a,A,2024-01-02,\n1,a,A,2024-01-01,2024-01-02\n`;
  expect(bodyOf(await d.import(csv, { dryRun: true }), 200).preview.new).toEqual([
    { key: { id: 'a' }, changes: [{ from: day(1), to: null, before: null, after: { v: 'A' } }], more: 0 },
  ]);
});

const form = (csv) => `--b\r\nContent-Disposition: form-data; name="f"; filename="p.csv"\r\n\r\n${csv}\r\n--b--\r\n`;

test.for([
  ['a long row', 'id,v\na,1,2\nb,1\n', 'text/csv', { id: 'a', v: '1', '(column 3)': '2' }],
  [
    'a long row of a part',
    form('id,v\na,1,2\nb,1\n'),
    'multipart/form-data; boundary=b',
    { id: 'a', v: '1', '(column 3)': '2' },
  ],
  ['repeated headings', 'id,v,n,n,\na,x,1,2,\n', 'text/csv', { id: 'a', v: 'x', n: '1', 'n (column 4)': '2' }],
  ['rows in conflict', 'ID,V\na,1\na,2\n', 'text/csv', { ID: 'a', V: '1' }],
  ['a long heading', `id,v,${'n'.repeat(201)}\na,x,1\n`, 'text/csv', { id: 'a', v: 'x', [`${'n'.repeat(200)}…`]: '1' }],
  ['a cut character', `id,v\na,x${'😀'.repeat(150)}\n`, 'text/csv', { id: 'a', v: `x${'😀'.repeat(99)}…` }],
  ['JSON', '[{"id":"b","v":1,"w":1},{"id":null,"v":{"n":1.50}}]', 'application/json', { id: null, v: '{"n":1.50}' }],
  ['what is no row', '[{"id":"b","v":1},7]', 'application/json', undefined],
  ['Parquet', parquet([parquetText('id', ['a']), parquetText('v', ['x'])]), PARQUET, { id: 'a', v: 'x' }],
  [
    'a workbook',
    workbook({
      Sheet1: [
        ['id', 'v'],
        ['a', 'x'],
      ],
    }),
    XLSX,
    { id: 'a', v: 'x' },
  ],
])('a reject has its fields: %s', async ([, body, type, fields]) => {
  const { preview } = await rehearse(await numbered(), body, {}, type);
  expect(preview.rejected[0].fields).toEqual(fields);
});

test("a pull's rejects show no row, and no value of an erased member", async () => {
  const { table, run } = await tableIn((statement) => service.sql(statement), 'id text, v text');
  await run(`INSERT INTO $t VALUES ('a', '1'), ('b', '2')`);
  const d = await numbered({ source: { table } });
  await pull(d);
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
  await run(`UPDATE $t SET v = 'secret of ' || id`);
  const [{ preview }] = await pull(d, { dryRun: true, maxRejects: 2 });
  expect(preview.rejected.map(({ message, fields }) => [message, fields])).toEqual([
    ['The message was erased with its member.', undefined],
    [expect.stringContaining('secret of b'), undefined],
  ]);
});

test('no digit of a json value is lost on the way from a thread', async () => {
  const d = await dimension(service, { attributes: [{ name: 'v', type: 'json' }] });
  const body = `[{"id":"a","v":{"n":12345678901234567890}}${' '.repeat(2 ** 20)}]`;
  expect(String((await d.send(body, { dryRun: true })).bytes)).toContain('"after":{"v":{"n":12345678901234567890}}');
});

test('GraphQL has the preview', async () => {
  const d = await numbered();
  const { data } = await service.graphql(`mutation {
    loadBatch(dimension: "${d.name}", rows: [{ id: "a", v: 1 }, { id: "b", v: "x" }], maxRejects: 1, dryRun: true) {
      preview { new { key more changes { to before after } } rejected { row code fields } } } }`);
  expect(data.loadBatch.preview).toEqual({
    new: [{ key: { id: 'a' }, more: 0, changes: [{ to: null, before: null, after: { v: 1 } }] }],
    rejected: [{ row: 2, code: 'invalid_value', fields: { id: 'b', v: 'x' } }],
  });
});
