import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

/** Each attribute's batch by its place among the dimension's, from 1, with `!` for a correction and `-` for none. */
async function origins(d, at?, key = 'a') {
  const ids = (await service.list(`${d.path}/batches`)).map(({ id }) => id).reverse();
  const { items } = await service.get(`${d.path}/origins`, { key, at: at && day(at) });
  return items
    .map(({ batch, corrected }) => `${batch ? ids.indexOf(batch.id) + 1 : '-'}${corrected ? '!' : ''}`)
    .join();
}

const fix = (d, values, from, to?) =>
  d.load([{ id: 'a', ...values, valid_from: day(from), valid_to: to && day(to) }], { mode: 'correction' });
const post = (d, route, status) => service.call('POST', `${d.path}/${route}`).then((answer) => bodyOf(answer, status));

test('each kind of attribute has the origin of the value that its version shows', async () => {
  const kinds = ['type2', 'type1', 'type1All', 'type0', 'insertOnly'];
  const d = await events(service, { attributes: kinds.map((scd) => text(scd, { scd })) });
  await d.play('A,a,a,null,a@1 / A,b,b,b,b@2 / B,b,c,c,c@3 / B,d,d,d,d@4');
  expect([await origins(d, 1), await origins(d)]).toEqual(['1,2,4,2,1', '3,4,4,2,3']);
});

test('a load is no origin of an attribute that was added after it, under any name', async () => {
  const d = await events(service);
  await d.play('null@1');
  await d.redefine({ attributes: [text('v'), text('w')] });
  await d.play('null,X@2');
  await d.redefine({ attributes: [text('v'), text('x', { renamedFrom: 'w' })] });
  expect([await origins(d, 1), await origins(d)]).toEqual(['1,-', '1,2']);
});

test.each([
  ['a repeat is no new origin', 'A@1 / A@2', '1'],
  ['nor is a replay', 'A@1 / A@1', '1'],
  ['a late row is', 'A@5 / A@1', '2'],
  ['another value breaks the run', 'A@1 / A@5 / B@3', '2'],
  ['so does a deletion', 'A@1 / del@2 / A@3', '3'],
  ['a deleted member has no version', 'A@1 / del@2', ''],
])('%s', async (_, script, expected) => {
  const d = await events(service);
  await d.play(script);
  expect(await origins(d)).toBe(expected);
});

test('corrections lie over one another, give way to the source, and can be reverted', async () => {
  const d = await events(service);
  await d.play('A@1 / A@5 / C@9');
  await fix(d, { v: 'B' }, 3);
  const upper = await fix(d, { v: 'D' }, 4, 6);
  const all = () => Promise.all([2, 3, 4, 6, 9].map((at) => origins(d, at)));
  expect(await all()).toEqual(['1', '4!', '5!', '4!', '3']);
  bodyOf(await d.revert(upper), 201);
  expect(await all()).toEqual(['1', '4!', '4!', '4!', '3']);
});

test.each([false, true])('snapshots that repeat a row name the first that stands (own times: %s)', async (timed) => {
  const d = await (timed ? events(service) : dimension(service));
  const snapshot = (n) => d.load([{ id: 'a', v: 'A', at: day(1), op: 'U' }], { mode: 'snapshot', asOf: day(n) });
  for (const n of [3, 4, 5]) await snapshot(n);
  expect(await origins(d)).toBe('1');
  const oldest = await snapshot(2);
  expect(await origins(d)).toBe('4');
  bodyOf(await d.revert(oldest), 201);
  expect(await origins(d)).toBe('1');
});

test('a kept field and a further source have origins of their own', async () => {
  const attributes = [text('v'), text('w'), text('x', { fedBy: 'pay' })];
  const d = await dimension(service, { attributes, sources: { pay: {} } });
  for (const n of [2, 3]) await d.load([{ id: 'a', x: 'X' }], { asOf: day(n), source: 'pay' });
  await d.load(
    [
      { id: 'a', v: 'A', w: 'W' },
      { id: 'b', v: 'A', w: null },
    ],
    { asOf: day(4) },
  );
  await d.load([{ id: 'a', v: 'B' }], { asOf: day(5), missingFields: 'keep' });
  expect([await origins(d), await origins(d, 5, 'b')]).toEqual(['4,3,1', '3,3,-']);
  const { data } = await service.graphql(`{ origins(dimension: "${d.name}", key: ["a"]) { source batch { source } } }`);
  expect(data.origins.map(({ source, batch }) => [source, batch.source])).toEqual([
    [null, null],
    [null, null],
    ['pay', 'pay'],
  ]);
});

test('what is sealed has no batch, but for a correction in force', async () => {
  const d = await events(service, { attributes: [text('v'), text('w'), text('x')] });
  await d.play('A,a,a@1 / A,a,a@3');
  await fix(d, { w: 'b' }, 2);
  await post(d, 'seal', 200);
  expect(await origins(d)).toBe('-,3!,-');
  await d.play('B,a,a@5');
  expect([await origins(d, 1), await origins(d)]).toEqual(['-,-,-', '4,3!,-']);
  await post(d, 'unseal', 201);
  expect(await origins(d)).toBe('4,3!,-');
});

test('a merge is not followed, a placeholder has no batch, and a bad time is refused', async () => {
  const d = await events(service);
  await d.play('A@1');
  await d.play('B@1', 'b');
  await d.lookups([{ key: 'c' }], { infer: true });
  const merges = [{ key: 'a', into: 'b', at: day(3), rename: true }];
  bodyOf(await service.call('POST', `${d.path}/merges`, { body: { merges } }), 201);
  const asked = [
    [2, 'a'],
    [4, 'a'],
    [2, 'b'],
    [4, 'b'],
    [4, 'c'],
    [4, 'nobody'],
  ];
  expect(await Promise.all(asked.map(([at, key]) => origins(d, at, key)))).toEqual(['1', '', '', '2', '-', '']);
  bodyOf(await service.call('GET', `${d.path}/origins`, { query: { key: 'a', at: 'soon' } }), 400, 'invalid_request');
});

test('under allowFuture, the current version is the one that covers the present', async () => {
  const d = await dimension(service, { history: { allowFuture: true } });
  await d.load([{ id: 'a', v: 'A' }], { asOf: day(1) });
  await d.load([{ id: 'a', v: 'B' }], { asOf: '2999-01-01' });
  expect(await origins(d)).toBe('1');
});
