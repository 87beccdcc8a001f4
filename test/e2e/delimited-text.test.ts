import { execFileSync, spawnSync } from 'node:child_process';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { serverUrl } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { PARQUET, parquet, parquetText, workbook, XLSX } from '../support/files.js';
import { requires } from '../support/requires.js';
import { useService } from '../support/service.js';

const service = useService();
const needsPsql = requires('psql', serverUrl !== null && spawnSync('psql', ['--version']).status === 0);

const snapshotOn = (n, more?) => ({ mode: 'snapshot', asOf: day(n), ...more });
const current = async (d) =>
  (await d.versions({ current: true })).map(({ key, attributes }) => [...Object.values(key), attributes.v]);

const PLAIN = `SELECT * FROM (VALUES ('a', 'A'), ('b', NULL)) AS t (id, v)`;
const AWKWARD = String.raw`${PLAIN} UNION ALL VALUES ('c', E'"5, \\N\tC:\\tmp\nd\tD"')`;
const ROWS = [
  ['a', 'A'],
  ['b', null],
  ['c', '"5, \\N\tC:\\tmp\nd\tD"'],
];

test.for([
  ['--csv', ['--csv', '-c', AWKWARD], {}, 3],
  ['\\copy as CSV', ['-c', `\\copy (${AWKWARD}) TO STDOUT CSV HEADER`], {}, 3],
  [
    '\\copy as text',
    ['-c', `\\copy (${AWKWARD}) TO STDOUT`],
    { fields: 'id,v', quote: 'none', escape: 'backslash' },
    3,
  ],
  ['an unaligned table', ['-A', '-c', PLAIN], {}, 2],
  ['an aligned table', ['-c', PLAIN], {}, 2],
])('what psql writes is read: %s', needsPsql, async ([, flags, query, count]) => {
  const d = await dimension(service);
  const output = execFileSync('psql', ['-X', ...flags, serverUrl], { env: { ...process.env, LC_ALL: 'C' } });
  expect(await d.loadCsv(String(output), query)).toMatchObject({ warnings: [] });
  expect(await current(d)).toEqual(ROWS.slice(0, count));
});

test('a ragged row keeps alive whom its fields may name, and no one else', async () => {
  const d = await dimension(service, { businessKey: [{ name: 'shop', type: 'integer' }, text('id')] });
  await d.loadCsv('v,shop,id\nA,1,a\nB,1,b\nC,2,c\n', snapshotOn(1));
  const batch = await d.loadCsv('v,shop,id\nA,1,a\nscrew, large,1,b\n', snapshotOn(2, { maxRejects: 1 }));
  expect(batch).toMatchObject({ rows: { rejected: 1 }, members: { new: 0, deleted: 1, unchanged: 1 } });
  expect(await current(d)).toEqual([
    [1, 'a', 'A'],
    [1, 'b', 'B'],
  ]);
  expect(await service.get(`${d.path}/verify`)).toMatchObject({ ok: true });
  bodyOf(await d.sendCsv('v,shop,id\nA,1,a\nx,y,z,b\n', snapshotOn(3, { maxRejects: 1 })), 422, 'rows_rejected');
});

test('a line that is skipped as a footer does not delete its member', async () => {
  const d = await dimension(service);
  await d.loadCsv('id,v\na,A\nb,B\n', snapshotOn(1));
  const { members, warnings } = await d.loadCsv('id,v\na,A\n\nb\n', snapshotOn(2));
  expect(members.deleted).toBe(0);
  expect(warnings).toEqual([{ code: 'skipped_rows', message: expect.stringContaining('1 row (row 2)') }]);
});

test('ragged rows and footers keep members alive in part files of different orders too', async () => {
  const d = await dimension(service, {
    businessKey: ['p', 'q', 'r'].map((name) => text(name, { nullable: name !== 'p' })),
  });
  const others = Array.from({ length: 30 }, (_, i) => `f${i}`);
  await d.loadCsv('v,p,q,r\nA,a,b,c\nD,d,,\n', snapshotOn(1));
  const parts = zipSync({
    'part-0.csv': strToU8('v,p,q,r\nE,e,,\n'),
    'part-1.csv': strToU8(`v,${others},p,q,r\nscrew, large,${others},a,b,c\n`),
    'part-2.csv': strToU8('p,q,r,v\nf,,,F\n\nd\n'),
  });
  const batch = bodyOf(await d.send(parts, snapshotOn(2, { maxRejects: 1 }), { type: 'application/zip' }), 201);
  expect(batch.members).toMatchObject({ new: 2, deleted: 0 });
});

test.for([
  ['text/csv', ''],
  ['text/csv', 'id,v\n--,-\n\n(0 rows affected)\n'],
  ['application/json', '[]'],
  ['application/x-ndjson', '\n'],
  [XLSX, workbook({ Data: [['id', 'v']] })],
  [PARQUET, parquet([parquetText('id', []), parquetText('v', [])])],
])('a file with no rows is warned of: %s', async ([type, body]) => {
  const d = await dimension(service);
  expect(bodyOf(await d.send(body, {}, { type }), 201).warnings).toMatchObject([{ code: 'no_rows' }]);
});

test('imports, fact files and suggestions take the same parameters', async () => {
  const COPY = { quote: 'none', escape: 'backslash' };
  const post = async (path, body, query, status) =>
    bodyOf(await service.call('POST', path, { body, type: 'text/csv', query: { ...COPY, ...query } }), status);
  const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
  await post(`${d.path}/import`, '7\ta\t"A\t2024-01-01\t\\N\n', { fields: 'sk,id,v,valid_from,valid_to' }, 201);
  expect(await current(d)).toEqual([['a', '"A']]);

  const fact = `/v1/facts/${d.name}`;
  await service.call('PUT', fact, { body: { lookups: [{ dimension: d.name, key: ['who'] }] } });
  expect(await post(`${fact}/resolve`, 'a\tx\\\\y\n', { fields: 'who,note' }, 200)).toMatch(/a,x\\y,7/);
  const { definition } = await post('/v1/suggestions', 'a\t5\nb\t\\N\n', { fields: 'id,n' }, 200);
  expect(definition.attributes).toMatchObject([{ name: 'n', type: 'integer' }]);
});
