import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { sharded } from '../support/database.js';
import { csvOf, day, dimension, events, places, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const many = (count, v = 'A') => Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}`, v]));
const rowsOf = (members) => Object.entries(members).map(([id, v]) => ({ id, v }));

test('a later snapshot takes back what a late row changed', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A' });
  await d.snapshot(9, { a: 'A' });
  const late = await d.load([{ id: 'a', v: 'B' }], { asOf: day(4) });
  expect([await d.timeline(), late.rows.late]).toEqual(['A[1,4) B[4,9) A[9,-)', 1]);
});

test('rows count as late, corrected or repeated', async () => {
  const d = await events(service);
  const [, ...later] = await d.play('A@1 B@5 / B@5 / C@5 / D@1 / E@2');
  expect(later.map(({ rows }) => [rows.late, rows.corrected])).toEqual([
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ]);
});

test('each rejected row is named once, and the failed batch is on record', async () => {
  const d = await events(service, {
    attributes: [text('v', { required: true, maxLength: 3 }), { name: 'n', type: 'integer', default: 7 }],
  });
  const csv =
    'id,v,n,at,op\na,A,,2024-01-01,U\nb,,1,2024-01-01,U\nc,long,x,2024-01-01,U\nd,A,1,,U\n\ne,A\nf,A,1,1800-01-01,U\ng,,,2024-01-01,D';
  const problem = bodyOf(await d.sendCsv(csv), 422, 'rows_rejected');
  expect(places(problem.errors)).toEqual([
    '2 v missing_value',
    '3 v invalid_value',
    '4 at missing_value',
    '5 null malformed_row',
    '6 at invalid_value',
  ]);
  expect(problem.errors[3].line).toBe(7);
  expect(await service.get(`/v1/batches/${problem.batch}`)).toMatchObject({
    status: 'failed',
    rows: { received: 7, rejected: 5 },
  });
  expect(await service.list(`/v1/batches/${problem.batch}/rejects`, { limit: 2 })).toEqual(problem.errors);
  await d.loadCsv(csv, { maxRejects: 5 });
  expect([await d.timeline(), await d.keys()]).toEqual(['A,7[1,-)', ['1']]);
});

test('a key that cannot be read fails a snapshot, whatever maxRejects says', async () => {
  const d = await dimension(service, { businessKey: [{ name: 'id', type: 'integer' }] });
  expect(bodyOf(await d.sendCsv('id,v\n1,A\n2x,B', { mode: 'snapshot', maxRejects: 9 }), 422).detail).toContain(
    'row 2',
  );
  expect((await d.loadCsv('id,v\n1,A\n2x,B', { maxRejects: 9 })).members.new).toBe(1);
});

test('a file of nothing but bad rows is refused before its end', async () => {
  const d = await dimension(service);
  const { detail, errors } = bodyOf(await d.sendCsv(`id,v\n${',A\n'.repeat(100_000)}`), 422, 'rows_rejected');
  expect([detail.startsWith('At least'), errors.length]).toEqual([true, 100]);
});

test.each([
  ['first', 'A'],
  ['last', 'C'],
])('onDuplicate=%s', async (onDuplicate, kept) => {
  const d = await dimension(service);
  const { rows } = await d.loadCsv('id,v\na,A\na,B\na,C', { onDuplicate, asOf: day(1) });
  expect([await d.timeline(), rows.duplicate]).toEqual([`${kept}[1,-)`, 2]);
});

test('an omitted field is null, unless no row has it', async () => {
  const d = await dimension(service, { attributes: [text('v'), text('w')] });
  expect(bodyOf(await d.send([{ id: 'a', v: 'A' }]), 422, 'missing_column').detail).toContain('"w"');
  await d.load(
    [
      { ID: 'a', v: 'A' },
      { id: 'b', W: 'p', extra: 1 },
    ],
    { asOf: day(1) },
  );
  await d.loadCsv('id,w\nb,q', { missingFields: 'null', asOf: day(2) });
  expect([await d.timeline('a'), await d.timeline('b')]).toEqual(['A,null[1,-)', 'null,p[1,2) null,q[2,-)']);
});

test('the guards count only the live members in scope, and say what would pass', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { ...many(20, 'EU'), far: 'US' });
  const send = (count, query?) =>
    d.send(rowsOf(many(count, 'EU')), { mode: 'snapshot', asOf: day(2), scope: '{"v":"EU"}', ...query });
  expect(bodyOf(await send(15), 409, 'too_many_deletes').hint).toContain('0.25');
  bodyOf(await send(16, { maxChangeRatio: 0.1 }), 409, 'too_many_changes');
  expect(bodyOf(await send(16), 201).members).toMatchObject({ deleted: 4, unchanged: 16 });
});

test('closed books reject corrections, rows before a deletion and older snapshots, but not repeats', async () => {
  const d = await dimension(service, { history: { onLate: 'reject' } });
  await d.snapshot(2, { a: 'A', b: 'B' });
  await d.snapshot(6, { a: 'A' });
  const send = (id, v, n) => d.send([{ id, v }], { asOf: day(n) });
  bodyOf(await send('a', 'A', 6), 201);
  for (const late of [send('a', 'X', 6), send('b', 'X', 4)])
    expect(bodyOf(await late, 422).errors[0].code).toBe('late_row');
  bodyOf(await d.send([{ id: 'a', v: 'A' }], { mode: 'snapshot', asOf: day(5), maxRejects: 9 }), 422, 'rows_rejected');
});

test('an idempotency key gives one batch to retries that race, and is freed by a failure or a revert', async () => {
  const d = await dimension(service);
  const send = (id, query?) => d.send([{ id, v: 'A' }], query, { headers: { 'idempotency-key': 'k' } });
  bodyOf(await send(''), 422, 'rows_rejected');
  const answers = await Promise.all([send('a'), send('a', { mode: 'incremental' }), send('a')]);
  const [first, ...retries] = answers.map((answer) => bodyOf(answer, 201));
  expect(retries).toEqual([first, first]);
  expect(bodyOf(await send('a', { label: 'other' }), 422, 'idempotency_mismatch').batch).toBe(first.id);
  bodyOf(await d.revert(first), 201);
  expect(bodyOf(await send('b'), 201).members.new).toBe(1);
});

test('default times rise in the order of the batches, which are found by label', async () => {
  const d = await dimension(service);
  await Promise.all(Array.from({ length: 8 }, (_, i) => d.load([{ id: 'a', v: `V${i}` }], { label: `run ${i % 2}` })));
  const batches = await service.list(`${d.path}/batches`, { limit: 3 });
  expect((await d.history()).map(({ validFrom }) => validFrom)).toEqual(batches.map(({ asOf }) => asOf).reverse());
  expect(await service.list(`${d.path}/batches`, { label: 'run 1' })).toHaveLength(4);
});

test('new members get their keys first and in order, however long the batch', async () => {
  const d = await dimension(service);
  await d.snapshot(1, many(700));
  await d.snapshot(2, { ...many(700, 'B'), z: 'A', y: 'A' });
  expect([await d.keys('z'), await d.keys('y'), await d.keys('m0')]).toEqual([['701'], ['702'], ['1', '703']]);
});

test('a large file, which a thread loads, gives what the fold gives and fails as a small one does', async () => {
  const d = await dimension(service);
  const file = (v, ...more) =>
    csvOf([['id', 'v'], ...Array.from({ length: 30_000 }, (_, i) => [`member-${i}`, `${v(i)} and padding`]), ...more]);
  // The repeated last row makes the first load give up its shortcut.
  const first = await d.loadCsv(
    file(() => 'A', ['member-0', 'A and padding']),
    { mode: 'snapshot', asOf: day(1) },
  );
  expect([first.members.new, first.rows.duplicate]).toEqual([30_000, 1]);
  expect(places(bodyOf(await d.sendCsv(file(() => 'A', ['', 'B'])), 422).errors)).toEqual(['30001 id missing_key']);
  bodyOf(await d.sendCsv(`${file(() => 'A')}"`), 400, 'malformed_body');
  const second = await d.loadCsv(
    file((i) => (i % 10 ? 'A' : 'B')),
    { mode: 'snapshot', asOf: day(2) },
  );
  expect(second.members).toMatchObject({ versioned: 3000, unchanged: 27_000 });
  expect((await d.verify()).problems).toEqual([]);
});

test("a user's own indexes hold at every step, and a constraint fails the batch whole", async () => {
  const d = await events(service);
  if (!sharded) await service.sql(`CREATE UNIQUE INDEX ON dim.${d.name} (id) WHERE is_current`);
  await service.sql(`ALTER TABLE dim.${d.name} ADD CONSTRAINT no_x CHECK (v <> 'X')`);
  const [, second] = await d.play('A@1 / B@3');
  bodyOf(await d.revert(second), 201);
  expect(
    bodyOf(await d.send([d.rowOf('b', 'B', 1), d.rowOf('a', 'X', 5)]), 409, 'constraint_violated').detail,
  ).toContain('no_x');
  expect([await d.timeline(), await d.history('b')]).toEqual(['A[1,-)', []]);
});

test('rows come back with their keys, the same on a retry', async () => {
  const d = await events(service, { attributes: [text('v'), { name: 'n', type: 'integer', source: 'count' }] });
  const csv = 'id,v,count,at,op,note\na,A,01,2024-01-01,U,"x,y"\nb,B,bad,2024-01-01,U,=1\na,,,2024-01-05,D,';
  const send = () =>
    d.sendCsv(csv, { return: 'rows', include: 'n', drop: 'op,AT', maxRejects: 1 }, { 'idempotency-key': 'k' });
  const expected = `id,v,count,note,${d.name}_sk,outcome,n\na,A,01,"x,y",1,new,1\nb,B,bad,=1,,rejected,\na,,,,0,new,\n`;
  expect(bodyOf(await send(), 201)).toBe(expected);
  await d.load([{ id: 'a', v: 'C', count: 2, at: day(5) }]);
  expect(bodyOf(await send(), 201)).toBe(expected);
  bodyOf(await d.sendCsv(csv, { return: 'rows', include: 'nothing' }), 400, 'invalid_request');
});

test('a partial row keeps what the row before it at its moment said, and to repeat a part corrects nothing', async () => {
  const d = await events(service, { attributes: [text('v'), text('w')], history: { onLate: 'reject' } });
  const row = (values) => ({ id: 'a', at: day(1), ...values });
  await d.load([row({ v: 'A', w: 'p' }), row({ w: 'q' })], { missingFields: 'keep', onDuplicate: 'last' });
  expect((await d.load([row({ v: 'A' })], { missingFields: 'keep' })).rows.corrected).toBe(0);
  expect(await d.timeline()).toBe('A,q[1,-)');
});
