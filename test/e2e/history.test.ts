import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, show, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

test.each([
  ['close', 'deleted 0'],
  ['deletedVersion', 'deleted 2'],
  ['markDeleted', 'found 1'],
  ['ignore', 'found 1'],
])('under %s a fact after the deletion gets %s', async (onDelete, answer) => {
  const d = await events(service, { history: { onDelete } });
  await d.play('A@1 del@4');
  const { status, surrogateKey } = await d.lookup('a', day(6));
  expect(`${status} ${surrogateKey}`).toBe(answer);
});

test("a miss gets the unknown member's values, and a bad lookup is named", async () => {
  const d = await events(service, {
    businessKey: [{ name: 'id', type: 'integer' }],
    attributes: [text('v', { unknownValue: '?' })],
  });
  await d.play('A@2', 7);
  expect(await d.lookups([{ key: 7, at: day(1) }, { key: '007' }, { key: 7, at: '' }], { include: ['v'] })).toEqual([
    { status: 'early', surrogateKey: '0', attributes: { v: '?' } },
    { status: 'found', surrogateKey: '1', attributes: { v: 'A' } },
    { status: 'missing', surrogateKey: '0', attributes: { v: '?' } },
  ]);
  const refusal = async (body) => {
    const { detail, hint } = bodyOf(await service.call('POST', `${d.path}/lookup`, { body }), 400, 'invalid_request');
    return `${detail} ${hint}`;
  };
  expect(await refusal({ lookups: [{ key: 7 }, { key: 'x' }] })).toMatch(/^lookups\[1\]\.key/);
  expect(await refusal({ lookups: [{ key: 7, when: 1 }] })).toMatch(/lookups\[0\].*"when"/);
  expect(await refusal({ lookups: [{ key: 7 }, 7] })).toContain('`lookups[1]` is 7');
  expect(await refusal({ lookups: [], fallback: 'best' })).toContain('nearest');
});

test('single lookups that arrive together each get their own answer', async () => {
  const d = await dimension(service);
  const ids = Array.from({ length: 40 }, (_, i) => `m${i}`);
  await d.load(ids.map((id) => ({ id, v: id })));
  const answers = await Promise.all(ids.map((id, i) => d.lookup(id, undefined, i % 2 ? { include: 'v' } : {})));
  expect(answers.map(({ surrogateKey }) => surrogateKey)).toEqual(ids.map((_, i) => String(i + 1)));
});

test('pages lose nothing, with null parts in the key', async () => {
  const d = await dimension(service, {
    businessKey: [text('a', { nullable: true }), { name: 'b', type: 'decimal', nullable: true }],
  });
  const keys = ['x', 'y', null].flatMap((a) => ['1.234', '10', null].map((b) => ({ a, b })));
  for (const v of ['1', '2'])
    await d.load(
      keys.toReversed().map((key) => ({ ...key, v })),
      { asOf: day(Number(v)) },
    );
  const listed = await d.versions({ limit: 1 });
  expect(listed.map(({ key, version }) => [key, version])).toEqual(
    keys.flatMap((key) => [
      [key, 1],
      [key, 2],
    ]),
  );
  expect((await service.list(`${d.path}/diff`, { from: day(1), limit: 1 })).map(({ key }) => key)).toEqual(keys);
  expect(await d.history(['', ''], { limit: 1 })).toEqual(listed.slice(-2));
});

test('versions are narrowed by time, state and text', async () => {
  const d = await events(service, { history: { onDelete: 'deletedVersion' } });
  await d.play('Ämber@1 B@3 del@5');
  await d.lookups([{ key: 'waiting' }], { infer: true });
  const shown = async (query) => (await d.versions(query)).map((version) => show(version)).join(' ');
  expect(await shown({ at: day(4), inferred: false })).toBe('B[3,5)');
  expect(await shown({ current: true, deleted: false })).toBe('null[*,-)');
  expect(await shown({ search: 'MBE' })).toBe('Ämber[1,3)');
});

test('a diff compares values, and takes a deleted version for no member', async () => {
  const d = await events(service, { history: { onDelete: 'deletedVersion' } });
  for (const [id, script] of Object.entries({ back: 'A@1 B@3 A@5', gone: 'A@1 del@3', moved: 'A@1 B@3', new: 'A@3' }))
    await d.play(script, id);
  const diff = await service.list(`${d.path}/diff`, { from: day(2), to: day(6) });
  expect(
    diff.map(({ key, change, before, after }) => [key.id, change, before?.attributes.v, after?.attributes.v]),
  ).toEqual([
    ['gone', 'removed', 'A', undefined],
    ['moved', 'changed', 'A', 'B'],
    ['new', 'added', undefined, 'A'],
  ]);
});

test('history names the batches that wrote each version, and statistics count them', async () => {
  const d = await dimension(service);
  const [first, second] = [await d.snapshot(1, { a: 'A', b: 'B' }), await d.snapshot(3, { a: 'C' })];
  const written = (await d.history('a', { batches: true })).map(({ batches }) => [
    batches.inserted.id,
    batches.updated.map(({ id }) => id),
  ]);
  expect(written).toEqual([
    [first.id, [second.id]],
    [second.id, []],
  ]);
  expect(
    (await service.list(`/v1/batches/${first.id}/changes`, { limit: 1 })).map(({ op, key }) => op + key.id),
  ).toEqual(['inserta', 'insertb']);
  expect(await service.get(`${d.path}/stats`)).toMatchObject({
    ...{ members: 2, live: 1, versions: 3, batches: 2, step: 'day' },
    changes: [
      { from: '2024-01-01', added: 2 },
      { from: '2024-01-03', changed: 1, deleted: 1 },
    ],
  });
});

test('the batches of a version name their source, and the revert that retired it', async () => {
  const d = await dimension(service, { attributes: [text('v'), text('w', { fedBy: 'pay' })], sources: { pay: {} } });
  await d.load([{ id: 'a', v: 'A' }], { asOf: day(1) });
  const paid = await d.load([{ id: 'a', w: 'W' }], { asOf: day(2), source: 'pay' });
  const revert = bodyOf(await d.revert(paid), 201);
  const written = async (known?) =>
    (await d.history('a', { batches: true, retired: true, ...known })).map(({ batches }) => batches);
  expect(await written()).toMatchObject([
    { inserted: { source: null, reverts: null }, retiredBy: null },
    {
      inserted: { id: paid.id, source: 'pay', status: 'reverted' },
      retiredBy: { id: revert.id, mode: 'revert', reverts: paid.id },
    },
  ]);
  expect((await written({ knownAfter: paid.id }))[1]).toMatchObject({
    inserted: { status: 'applied' },
    retiredBy: null,
  });
});
