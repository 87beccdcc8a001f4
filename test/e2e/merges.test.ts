import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService({ DIMKEEPER_MAX_MERGE_CHAIN: '3' });
const SURVIVING = { columns: { durableKey: 'durable', survivorKey: 'survivor' } };

/** `a>b@3` merges a into b from day 3, and `a=b@3` renames it. */
function merge(d, script, query?) {
  const merges = script.split(' ').map((each) => {
    const [, key, kind, into, n] = /(\w+)([>=])(\w+)(?:@(\d+))?/.exec(each);
    return { key, into, at: n && day(Number(n)), rename: kind === '=' };
  });
  return service.call('POST', `${d.path}/merges`, { body: { merges }, query });
}
const merged = async (d, script) => bodyOf(await merge(d, script), 201);
const restated = async ({ id }) =>
  (await service.list(`/v1/batches/${id}/restatements`, { limit: 1 }))
    .map(
      ({ key, from, oldSurrogateKey, newSurrogateKey }) =>
        `${key.id} ${from.slice(9, 10)} ${oldSurrogateKey}>${newSurrogateKey}`,
    )
    .sort();

test('a merge leads lookups on, restates both keys, and is undone after a seal', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A', b: 'B' });
  expect(bodyOf(await merge(d, 'a>b@3', { dryRun: true }), 200).members.deleted).toBe(1);
  expect(await d.lookup('a', day(4))).toEqual({ status: 'found', surrogateKey: '1' });
  const batch = await merged(d, 'a>b@3');
  expect(await d.lookup('a', day(4))).toEqual({ status: 'found', surrogateKey: '2', resolvedTo: { id: 'b' } });
  expect(await restated(batch)).toEqual(['a 3 1>2']);
  expect(await restated(await d.snapshot(5, { a: 'X', b: 'C' }))).toEqual(['a 5 2>3', 'b 5 2>3']);
  const view = `SELECT business_key ->> 'id', keys_now FROM dim.${d.name}_restatements ORDER BY position, 1`;
  expect((await service.sql(view)).join(' ')).toBe('a,{2,3} a,{3} b,{3}');
  expect(await service.list(`${d.path}/merges`, { key: 'b' })).toEqual([
    { batch: batch.id, key: { id: 'a' }, into: { id: 'b' }, at: day(3), rename: false },
  ]);
  bodyOf(await service.call('POST', `${d.path}/seal`), 200);
  expect(await restated(bodyOf(await d.revert(batch), 201))).toEqual(['a 3 2>1', 'a 5 3>4']);
  expect([await d.timeline(), await service.list(`${d.path}/merges`), (await d.verify()).ok]).toEqual([
    'A[1,5) X[5,-)',
    [],
    true,
  ]);
});

test('a row for a merged member is warned of every night, and its absence deletes no one', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A', b: 'B', c: 'B', d: 'B' });
  await merged(d, 'a>b@2 c>b@2 d>b@2');
  for (const [n, query] of [[3], [4], [5, { nullValues: 'none' }]]) {
    const { warnings } = await d.snapshot(n, { b: 'B', a: 'A', c: 'B', d: `B${n}` }, query);
    expect(warnings).toEqual([{ code: 'merged_member', message: expect.stringContaining('rows 2, 3, 4') }]);
  }
  expect((await d.snapshot(6, { b: 'B' }, { maxDeleteRatio: 0 })).members.deleted).toBe(0);
});

test('keys may be merged before either is loaded, and the survivor key follows', async () => {
  const d = await dimension(service, SURVIVING);
  await merged(d, 'a=b@3');
  bodyOf(await d.import('id,v,valid_from,valid_to\n', { generateKeys: true }), 409, 'not_empty');
  await d.snapshot(1, { a: 'A' });
  const survivors = async () =>
    (await d.history('b', { linked: true, limit: 1 })).map((v) => `${v.key.id}${v.survivorKey}`);
  expect([await d.timeline(), await survivors()]).toEqual(['A[1,3)', ['a1']]);
  expect(await d.lookups([{ key: 'a', at: day(4) }], { infer: true })).toMatchObject([
    { status: 'inferred', resolvedTo: { id: 'b' } },
  ]);
  expect([await d.timeline('b'), await survivors(), (await d.verify()).ok]).toEqual(['null[3,-)', ['a2', 'b2'], true]);
});

test('the survivor key may be added later, and the views outlast a wider key', async () => {
  const d = await dimension(service, { businessKey: [{ name: 'id', type: 'integer' }] });
  await d.snapshot(1, { 1: 'A', 2: 'B' });
  await merged(d, '1>2@3');
  bodyOf(await d.redefine({ columns: { survivorKey: 'survivor' } }), 422, 'invalid_definition');
  bodyOf(await d.redefine({ ...SURVIVING, businessKey: [{ name: 'id', type: 'bigint' }] }), 200);
  expect([(await d.versions()).map(({ survivorKey }) => survivorKey), (await d.verify()).ok]).toEqual([
    ['2', '2'],
    true,
  ]);
  expect((await service.sql(`SELECT id, ${d.name}_sk FROM dim.${d.name}_keys ORDER BY 1, valid_from`)).join(' ')).toBe(
    '1,1 1,2 2,2',
  );
  bodyOf(await service.call('DELETE', d.path, { query: { confirm: d.name } }), 204);
});

test.each([
  ['a>c', 409, /a" into id "c" \(merges\[0\]\).*only once.*a" into id "b" \(batch \d+\)/],
  ['c=b@4', 409, /only one rename.*batch \d+/],
  ['b>c c>a', 409, /merges\[1\].*cycle.*batch \d+/],
  ['c>c', 409, /one member twice/],
  ['b>c c>d d>e', 413, /id "a".*limit of 3 merges/],
  ['c=d', 400, /merges\[0\]\.at: A rename needs a time/],
])('beside a rename of a to b, %s is refused whole', async (script, status, detail) => {
  const d = await dimension(service);
  await merged(d, 'a=b@3');
  expect(bodyOf(await merge(d, script), status).detail).toMatch(detail);
  expect(await service.list(`${d.path}/merges`)).toHaveLength(1);
});

test('an erased key leaves the merges, and its lookups are still led on', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { secret: 'A', b: 'B' });
  const batch = await merged(d, 'secret>b@3');
  const erase = (key) => service.call('POST', `${d.path}/erasures`, { body: { key, eraseKey: true } });
  expect(bodyOf(await erase('secret'), 201).warnings).toMatchObject([{ code: 'linked_members' }]);
  await erase('hidden');
  await merged(d, 'hidden>b');
  expect((await service.list(`${d.path}/merges`)).map(({ key }) => key.id)).toEqual([null, null]);
  expect([await restated(batch), (await d.lookup('secret', day(4))).surrogateKey]).toEqual([['null 3 1>2'], '2']);
  expect((await d.verify()).ok).toBe(true);
});

test("a view of the user's keeps its name, with a warning", async () => {
  const d = await dimension(service, { businessKey: [text('id')] });
  await service.sql(`CREATE VIEW dim.${d.name}_keys AS SELECT 7`);
  expect((await merged(d, 'a>b')).warnings).toMatchObject([{ code: 'view_not_made' }]);
  bodyOf(await service.call('DELETE', d.path, { query: { confirm: d.name } }), 204);
  expect(await service.sql(`TABLE dim.${d.name}_keys`)).toEqual([['7']]);
});

test('a seal before a time leaves alone what a merge has cut off', async () => {
  const d = await dimension(service, { source: { effectiveAt: 'at' } });
  await d.load([{ id: 'b', v: 'B', at: day(1) }], { mode: 'snapshot', asOf: day(3) });
  await d.load(
    ['a', 'b'].map((id) => ({ id, v: 'B', at: day(1) })),
    { mode: 'snapshot', asOf: day(6) },
  );
  const batch = await merged(d, 'a>b');
  bodyOf(await service.call('POST', `${d.path}/seal`, { query: { before: day(2) } }), 200);
  expect(bodyOf(await d.revert(batch), 201).warnings).toMatchObject([{ code: 'shared_keys' }]);
  expect(await d.timeline()).toBe('B[1,-)');
});

test('a key that is loaded again after its erasure is lifted comes back to its merges', async () => {
  const d = await dimension(service);
  await merged(d, 'a>b');
  const { id } = bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'b', eraseKey: true } }), 201);
  bodyOf(await service.call('DELETE', `${d.path}/erasures/${id}`), 204);
  expect(await d.lookups([{ key: 'a' }], { infer: true })).toMatchObject([{ status: 'missing' }]);
  await d.snapshot(1, { b: 'B' });
  expect(await d.lookup('a')).toMatchObject({ status: 'found', resolvedTo: { id: 'b' } });
});

test('the new key of a rename is seen only from its first row', async () => {
  const d = await dimension(service, { history: { firstVersionFrom: 'startOfTime' } });
  await d.snapshot(6, { b: 'B' });
  await merged(d, 'a=b@3');
  const seenAt = async (n) => (await d.versions({ at: day(n), seen: true })).length;
  expect([await d.timeline('b'), await seenAt(4), await seenAt(6)]).toEqual(['B[3,-)', 0, 1]);
});

test('a member that came, and was sealed, while it was merged away is there after the revert', async () => {
  const d = await dimension(service);
  const batch = await merged(d, 'a>b');
  await d.snapshot(1, { a: 'A', b: 'B' });
  bodyOf(await service.call('POST', `${d.path}/seal`), 200);
  bodyOf(await d.revert(batch), 201);
  expect(await d.timeline('a')).toBe('A[1,-)');
  expect(await d.verify()).toEqual({ ok: true, problems: [] });
});
