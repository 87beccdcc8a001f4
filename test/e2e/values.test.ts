import { expect, test } from 'vitest';
import { day, dimension, events, places, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

const typed = (type, more?) => dimension(service, { attributes: [{ name: 'v', type }], ...more });
const current = async (d) =>
  (await d.versions({ current: true })).map(({ key, attributes }) => `${key.id}=${attributes.v}`);
const rejectsOf = async ({ id }) => places(await service.list(`/v1/batches/${id}/rejects`));

test('a warning counts and names its rows once, and quotes no value', async () => {
  const attributes = [text('v'), { name: 'n', type: 'integer' }, { name: 't', type: 'timestamp' }];
  const d = await dimension(service, { attributes, history: { timeZone: 'Europe/Berlin' } });
  // The last time makes the chunk be read twice.
  const { warnings } = await d.loadCsv('id,v,n,t\na,NULL,1,\nb,x,02134,2023-10-29 02:30\nc,\\N,1,13/01/2024\n');
  expect(warnings.map(({ code, message }) => `${code} ${message.split(':')[0]}`)).toEqual([
    'null_like 2 rows (rows 1, 3)',
    'leading_zeros 1 row (row 2)',
    'repeated_local_time 1 row (row 2)',
  ]);
  expect(JSON.stringify(warnings)).not.toMatch(/2134|02:30/);
});

test("a file's nullValues add to the definition's, in REST and GraphQL", async () => {
  const d = await typed('text', { source: { nullValues: ['-'] } });
  const { warnings } = await d.loadCsv('id,v\na,NULL\nb,n/a\nc,-\n', { nullValues: ['NULL', 'n/a'] });
  const query = `mutation { loadBatch(dimension: "${d.name}", rows: [{ id: "d", v: "?" }], nullValues: ["?"], yearsFrom: 1950) { id } }`;
  expect((await service.graphql(query)).errors).toBeUndefined();
  expect([warnings, await current(d)]).toEqual([[], ['a=null', 'b=null', 'c=null', 'd=null']]);
});

test('dates that prove both orders are rejected, however far apart', async () => {
  const d = await typed('date');
  const between = Array.from({ length: 12_000 }, (_, i) => `${i},2024-01-01\n`).join('');
  const batch = await d.loadCsv(`id,v\na,13/01/24\n${between}b,01/13/2024\n`, { maxRejects: 2, yearsFrom: 1950 });
  expect(await rejectsOf(batch)).toEqual(['1 v ambiguous_date', '12002 v ambiguous_date']);
});

test('a lookup reads a key as a load does', async () => {
  const d = await dimension(service);
  const batch = await d.loadCsv('id,v\n="007",A\n4.00638E+12,B\n', { maxRejects: 1 });
  expect([await current(d), await rejectsOf(batch)]).toEqual([['007=A'], ['2 id ambiguous_number']]);
  expect(await d.lookups([{ key: '="007"' }])).toMatchObject([{ status: 'found' }]);
  const body = { lookups: [{ key: '007', at: 'null' }] };
  expect((await service.call('POST', `${d.path}/lookup`, { body })).body.code).toBe('invalid_request');
});

test.for([
  [{ in: ['D'] }, ['d', ' D '], ['', 'del']],
  [{ in: [1] }, ['1.0', 'TRUE', '1'], ['0.0', '', '10']],
  [{ in: [true] }, ['1.0', 'y'], ['false', 'NULL']],
  [{ in: ['T'] }, ['t'], ['Y', '1']],
  [{ filled: true }, ['2024-01-02'], ['', 'NULL', '\\N', 'NaT', '-']],
])('the mark %j matches by value', async ([mark, gone, live]) => {
  const d = await dimension(service, { source: { deletedWhen: { field: 'op', ...mark }, nullValues: ['-'] } });
  const file = (ops) => `id,v,op\n${ops.map((op, i) => `${i},A,${op}\n`).join('')}`;
  const ops = [...live, ...gone];
  await d.loadCsv(file(ops.map(() => '')), { asOf: day(1) });
  await d.loadCsv(file(ops), { asOf: day(2) });
  expect(await current(d)).toEqual(live.map((_, i) => `${i}=A`));
});

test.for([{}, { in: ['D'], filled: true }, { filled: false }])('the mark %j is refused', async (mark) => {
  const d = await dimension(service);
  const { body } = await d.redefine({ source: { ignoredWhen: { field: 'op', ...mark } } });
  expect([body.code, body.detail]).toEqual(['invalid_definition', expect.stringContaining('source.ignoredWhen')]);
});

const IGNORING = { source: { ignoredWhen: { field: 'op', in: ['before'] } } };

test('ignored rows keep their place among the returned rows', async () => {
  const d = await dimension(service, IGNORING);
  const body = [
    { id: 'a', v: 'A', op: 'before' },
    { id: 'a', v: 'B' },
    { v: 'C' },
    { op: 'before' },
    { id: 'b', v: 'D' },
  ];
  const rows = await d.load(body, { return: 'rows', maxRejects: 1 });
  expect(rows.map(({ outcome }) => outcome)).toEqual(['ignored', 'new', 'rejected', 'ignored', 'new']);
  expect(await current(d)).toEqual(['a=B', 'b=D']);
});

test('a snapshot leaves out what it ignores, and has no rows if it ignores all', async () => {
  const d = await dimension(service, IGNORING);
  const snapshot = (n, rows) => d.loadCsv(`id,v,op\n${rows}`, { mode: 'snapshot', asOf: day(n) });
  expect((await snapshot(1, 'a,A,\nb,B,\nc,C,before\n')).rows.received).toBe(3);
  await snapshot(2, 'a,A,\nb,B,before\n');
  await expect(snapshot(3, 'a,A,before\n')).rejects.toThrow(/too_many_deletes/);
  expect(await current(d)).toEqual(['a=A']);
});

test('log positions order rows of one time', async () => {
  const d = await events(service, { source: { effectiveAt: 'at', sequence: 'lsn' } });
  await d.loadCsv('id,v,at,lsn\na,B,2024-01-01,1/0\na,A,2024-01-01,0/FFFFFFFF\n');
  expect(await current(d)).toEqual(['a=B']);
});

test("an import reads infinity, null flags and Db2's clock", async () => {
  const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
  const body = `sk,id,v,valid_from,valid_to,is_current
1,a,A,-infinity,2024-01-01-23.59.59.999999,0.0
2,a,B,2024-01-02,infinity,NULL`;
  const answer = await service.call('POST', `${d.path}/import`, {
    body,
    type: 'text/csv',
    query: { ends: 'inclusive' },
  });
  expect([answer.body.warnings, await d.timeline('a')]).toEqual([[], 'A[*,2) B[2,-)']);
});
