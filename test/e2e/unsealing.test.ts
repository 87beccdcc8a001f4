import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

async function sealAndUnseal(d, query = {}) {
  bodyOf(await service.call('POST', `${d.path}/seal`, { query }), 200);
  return bodyOf(await service.call('POST', `${d.path}/unseal`), 201);
}

test('a snapshot that is backfilled among silenced ones counts', async () => {
  const d = await dimension(service);
  for (const [n, a] of [
    [1, 'A'],
    [2, 'A'],
    [8, 'A'],
    [10, 'B'],
  ])
    await d.snapshot(n, { a, b: 'A' });
  await sealAndUnseal(d, { before: day(20) });
  await d.snapshot(5, { b: 'A' });
  expect(await d.timeline()).toBe('A[1,5) B[10,-)');
  expect((await d.verify()).ok).toBe(true);
});

test('an older snapshot does not delete a member that joined later', async () => {
  const d = await dimension(service, { history: { firstVersionFrom: 'startOfTime' } });
  for (const n of [10, 20]) await d.snapshot(n, { a: 'A', b: 'A' });
  await sealAndUnseal(d);
  await d.snapshot(5, { b: 'Z' });
  expect([await d.timeline('a'), await d.timeline('b')]).toEqual(['A[*,-)', 'Z[*,10) A[10,-)']);
});

test('a correction still outlasts the snapshots that repeat the wrong value', async () => {
  const d = await dimension(service, { source: { effectiveAt: 'at' } });
  const snapshot = (n) => d.load([{ id: 'a', v: 'A', at: day(1) }], { mode: 'snapshot', asOf: day(n) });
  await snapshot(6);
  await d.load([{ id: 'a', v: 'B', valid_from: day(1) }], { mode: 'correction' });
  await sealAndUnseal(d);
  await snapshot(7);
  expect(await d.timeline()).toBe('B[1,-)');
});

test('a member with values of a discontinued attribute stays sealed, and is warned of', async () => {
  const d = await dimension(service, { attributes: [text('v'), text('w')] });
  await d.load(
    [
      { id: 'a', v: 'A', w: 'x' },
      { id: 'b', v: 'A', w: null },
    ],
    { asOf: day(2) },
  );
  bodyOf(await d.redefine({ attributes: [text('v'), text('w', { discontinued: true })] }, { seal: true }), 200);
  const { warnings } = await sealAndUnseal(d);
  expect(warnings).toEqual([{ code: 'still_sealed', message: expect.stringContaining('1 member') }]);
  expect(await d.timeline('a')).toBe('A,x[2,-)');
  await d.load([{ id: 'b', v: 'Z' }], { asOf: day(1) });
  bodyOf(await d.send([{ id: 'a', v: 'Z' }], { asOf: day(1) }), 422);
});
