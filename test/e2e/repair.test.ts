import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const post = (path, body?, query?) => service.call('POST', path, { body, query });

/** The tables that hold this text anywhere. */
async function holdersOf(secret) {
  const tables = await service.sql(
    "SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname IN ('dim', 'dimkeeper')",
  );
  const holders = [];
  for (const [table] of tables)
    if ((await service.sql(`SELECT 1 FROM ${table} t WHERE strpos(t::text, $1) > 0`, [secret])).length > 0)
      holders.push(table);
  return holders;
}

test('dry runs of a load, a revert, a seal and an erasure keep nothing and use no key', async () => {
  const d = await events(service);
  const [first] = await d.play('A@1');
  const state = async () => [
    await d.versions({ retired: true }),
    await service.list(`${d.path}/batches`),
    await service.list(`${d.path}/erasures`),
  ];
  const before = await state();
  const { sample } = bodyOf(await d.send([d.rowOf('a', 'B', 2)], { dryRun: true }), 200);
  expect(sample).toMatchObject([
    { op: 'update', changed: { valid_to: { before: null, after: day(2) } } },
    { op: 'insert', surrogateKey: null },
  ]);
  expect(bodyOf(await d.revert(first, { dryRun: true }), 200).versions.retired).toBe(1);
  bodyOf(await post(`${d.path}/seal`, undefined, { dryRun: true }), 200);
  bodyOf(await post(`${d.path}/erasures`, { key: 'a' }, { dryRun: true }), 200);
  expect(await state()).toEqual(before);
  await d.play('B@2');
  expect(await d.keys()).toEqual(['1', '2']);
  bodyOf(await d.revert(first), 201);
});

test('a failed batch cannot be reverted', async () => {
  const d = await dimension(service);
  bodyOf(await d.revert({ id: bodyOf(await d.send([{ id: '', v: 'A' }]), 422).batch }), 409, 'not_revertible');
  bodyOf(await d.revert({ id: 'x' }), 404);
});

test('a seal frees the log, takes a replay, and no older snapshot deletes a sealed member', async () => {
  const d = await dimension(service, { attributes: [text('v', { scd: 'type1' })] });
  await d.snapshot(1, { a: 'overwritten-value', b: 'B' });
  await d.snapshot(5, { a: 'A', b: 'B' });
  expect(bodyOf(await post(`${d.path}/seal`), 200).members).toBe(2);
  expect((await holdersOf('overwritten-value')).filter((table) => !/_(changes|feed)$/.test(table))).toEqual([]);
  expect((await d.snapshot(3, { a: 'A' })).members).toMatchObject({ unchanged: 1, deleted: 0 });
  await d.snapshot(7, { a: 'A' });
  expect(await d.timeline('b')).toBe('B[1,7)');
});

test('an erased key is in no table and is never inferred, until the erasure is lifted', async () => {
  const d = await events(service, { attributes: [text('v', { previousColumn: 'was', maxLength: 12 })] });
  const id = 'private-key';
  await d.play(Array.from({ length: 9 }, (_, i) => `private-${i}@${i + 1}`).join(' / '), id);
  await d.send([d.rowOf(id, 'private-and-too-long', 10)]);
  expect((await holdersOf('private-')).length).toBeGreaterThan(3);

  const erased = await post(`${d.path}/erasures`, { key: id, eraseKey: true });
  expect(bodyOf(erased, 201)).toMatchObject({ key: { id: null }, versions: 9 });
  const [later] = await d.play('private-x@11 del@12', id);
  await d.send([d.rowOf(id, 'private-and-too-long', 13)]);
  expect(later.warnings.map(({ code }) => code)).toEqual(['erased_values_skipped']);
  expect(await holdersOf('private-')).toEqual([]);
  expect(
    (await d.lookups([{ key: id, at: day(2) }, { key: id }], { infer: true })).map(({ status }) => status),
  ).toEqual(['found', 'deleted']);

  bodyOf(await service.call('DELETE', erased.headers.location), 204);
  await d.play('B@14', id);
  expect((await d.history(id)).at(-1)).toMatchObject({ key: { id }, version: 10, attributes: { v: 'B' } });
  expect((await d.verify()).problems).toEqual([]);
});

test('an erasure may cover one attribute, follows its new name, and may come before its member', async () => {
  const d = await events(service, { attributes: [text('v'), text('w')] });
  bodyOf(await post(`${d.path}/erasures`, { key: 'a', attributes: ['w'] }), 201);
  bodyOf(await post(`${d.path}/erasures`, { key: 'a', attributes: ['x'] }), 400);
  await d.play('A,p@1');
  bodyOf(await d.redefine({ attributes: [text('v'), text('x', { renamedFrom: 'w' })] }), 200);
  await d.play('B,q@2');
  expect(await d.timeline()).toBe('A,null[1,2) B,null[2,-)');
});

test.each([
  ["UPDATE $ SET v = 'X' WHERE sk = 1", 'wrong_value'],
  ["UPDATE $ SET valid_to = '2024-01-04' WHERE sk = 1", 'wrong_interval'],
  ['UPDATE $ SET is_current = true WHERE sk = 1', 'wrong_flag'],
  ['UPDATE $ SET version = 9 WHERE sk = 1', 'wrong_flag'],
  ["UPDATE $ SET id = 'z' WHERE id = 'a'", 'wrong_key'],
  ['DELETE FROM $ WHERE sk = 1', 'missing_version'],
  ['DELETE FROM $ WHERE is_retired', 'missing_version'],
  ['DELETE FROM $ WHERE sk = 0', 'unknown_member'],
  [
    `INSERT INTO $ VALUES (99, 'b', 'B', now(), NULL, true, 1, false, false, false, '${'1'.repeat(32)}')`,
    'extra_version',
  ],
  ['ALTER TABLE $ RENAME v TO w', 'missing_table'],
])('verify finds %s', async (edit, code) => {
  for (const seals of [false, true]) {
    const d = await events(service, { columns: { surrogateKey: 'sk' } });
    await d.play('A@1 B@3 / C@5 / B@5');
    if (seals) await post(`${d.path}/seal`);
    await service.sql(edit.replace('$', `dim.${d.name}`));
    const { ok, problems } = await d.verify();
    expect([ok, problems.map((problem) => problem.code)]).toEqual([false, expect.arrayContaining([code])]);
  }
});

test('a reverted batch names its revert', async () => {
  const d = await events(service);
  const [first, second] = await d.play('A@1 / B@2');
  expect(first.revertedBy).toBeNull();
  const { id } = bodyOf(await d.revert(first), 201);
  expect(await service.list(`${d.path}/batches`)).toMatchObject([
    { id, reverts: first.id, revertedBy: null },
    { id: second.id, revertedBy: null },
    { id: first.id, revertedBy: id },
  ]);
  expect((await service.graphql(`{ batch(id: "${first.id}") { revertedBy } }`)).data.batch.revertedBy).toBe(id);
});

test('a snapshot that rejected the only row of a member does not delete it after its erasure', async () => {
  const d = await dimension(service, { attributes: [text('v', { maxLength: 1 })] });
  await d.snapshot(1, { b: 'B' });
  const sparing = await d.snapshot(5, { a: 'too long', b: 'B' }, { maxRejects: 1 });
  bodyOf(await post(`${d.path}/erasures`, { key: 'a' }), 201);
  await d.snapshot(3, { a: 'A', b: 'B' });
  expect(await d.history()).toMatchObject([{ validTo: null, attributes: { v: null } }]);
  expect(await holdersOf('too long')).toEqual([]);
  bodyOf(await d.revert(sparing), 201);
  expect(await d.history()).toMatchObject([{ validTo: null }]);
});
