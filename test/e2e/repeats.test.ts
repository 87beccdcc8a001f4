import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

const snapshot = (d, n, rows) => d.load(rows, { mode: 'snapshot', asOf: day(n) });
const stamped = (at, values) => Object.entries(values).map(([id, v]) => ({ id, v, at }));
const timed = () => dimension(service, { source: { effectiveAt: 'at' } });

test('a repeated row is warned of every night', async () => {
  const d = await dimension(service);
  for (const n of [1, 2, 3]) {
    const { warnings } = await snapshot(d, n, [
      { id: 'a', v: 'A' },
      { id: 'b', v: 'NULL' },
    ]);
    expect(warnings).toEqual([{ code: 'null_like', message: expect.stringContaining('1 row (row 2)') }]);
  }
});

test('restamped rows are warned of in their order', async () => {
  const d = await timed();
  await snapshot(d, 1, stamped(day(1), { a: 'A', b: 'B', c: 'C' }));
  const { warnings } = await snapshot(d, 3, stamped('2024-01-02T00:00:00.0000001Z', { a: 'X', b: 'B', c: 'C' }));
  expect(warnings).toEqual([{ code: 'time_cut', message: expect.stringContaining('3 rows (rows 1, 2, 3)') }]);
});

test("an erasure takes a member's stamps and the memo, and leaves the others' stamps", async () => {
  const d = await timed();
  for (const n of [1, 3, 5]) await snapshot(d, n + 1, stamped(day(n), { a: 'A', b: 'B' }));
  const stored = async () =>
    (
      await service.sql(
        `SELECT (SELECT sum(length(stamps)) / 14 FROM dimkeeper.stamps WHERE dimension_id = d.id),
         (SELECT count(*) FROM dimkeeper.memo_pages WHERE dimension_id = d.id) FROM dimkeeper.dimensions d WHERE name = $1`,
        [d.name],
      )
    )[0];
  expect(await stored()).toEqual(['4', '1']);
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
  expect(await stored()).toEqual(['2', '0']);
  await d.load(stamped(day(4), { b: 'X' }));
  expect(await d.timeline('b')).toBe('B[1,4) X[4,5) B[5,-)');
});

test.each([
  ['twice', 'a,A\nb,B\nc,C\nb,B\n', { duplicate: 1, rejected: 0 }, 'C[1,-)'],
  ['beside another of its member', 'c,X\na,A\nb,B\nc,C\n', { duplicate: 0, rejected: 2 }, 'C[1,-)'],
  ['inside quotes', 'a,A\nb,"B\nc,C\n"\n', { received: 2 }, 'C[1,2)'],
  ['as a total at the end', 'a,A\nb,B\nc,C\nTotal,3\n', { rejected: 1 }, 'C[1,-)'],
  ['after other line ends', 'a,A\r\nc,C\r\nb,B', { received: 3 }, 'C[1,-)'],
])('a known line that comes %s is read as any other', async (_, lines, rows, timeline) => {
  const d = await dimension(service);
  const load = (n, csv) =>
    d.loadCsv(`id,v\n${csv}`, { mode: 'snapshot', asOf: day(n), maxRejects: 9, maxDeleteRatio: 1 });
  await load(1, 'a,A\nTotal,3\nb,B\nc,C\n');
  expect((await load(2, lines)).rows).toMatchObject(rows);
  expect(await d.timeline('c')).toBe(timeline);
});

test('in closed books a correction before a restamped row is late', async () => {
  const d = await dimension(service, { source: { effectiveAt: 'at' }, history: { onLate: 'reject' } });
  for (const n of [10, 20]) await snapshot(d, n, stamped(day(n), { a: 'A' }));
  const refused = await d.send([{ id: 'a', v: 'B', valid_from: day(15) }], { mode: 'correction' });
  expect(bodyOf(refused, 422).errors).toMatchObject([{ code: 'late_row' }]);
});

test.each(
  [
    ['type2', 'type0'].map((scd) => [
      `a rebuild from ${scd}`,
      scd,
      (d) => d.redefine({ attributes: [text('v', { scd: 'fixed' })] }, { rebuild: true }),
    ]),
    [['the revert of a correction', 'fixed', (d, correction) => d.revert(correction)]],
  ].flat(),
)('after %s, a repeated row is checked against the fixed value', async (_, scd, change) => {
  const d = await dimension(service, { attributes: [text('v', { scd })] });
  await d.snapshot(1, { a: 'A' });
  const correction = scd === 'fixed' && (await d.load([{ id: 'a', v: 'B' }], { mode: 'correction' }));
  await d.snapshot(2, { a: 'B' });
  await change(d, correction);
  const refused = await d.send([{ id: 'a', v: 'B' }], { mode: 'snapshot', asOf: day(3) });
  expect(bodyOf(refused, 422).errors).toMatchObject([{ code: 'fixed_attribute_changed' }]);
});

test('a rebuild counts a restamped row that follows a seal', async () => {
  const d = await timed();
  for (const [n, a] of [
    [10, 'X'],
    [20, 'Y'],
    [30, 'Y'],
  ])
    await snapshot(d, n, stamped(day(n), { a }));
  bodyOf(await service.call('POST', `${d.path}/seal`, { query: { before: day(25) } }), 200);
  bodyOf(await d.redefine({ attributes: [text('v', { scd: 'type1All' })] }, { rebuild: true }), 200);
  expect([await d.timeline(), (await d.verify()).ok]).toEqual(['Y[10,20) Y[20,-)', true]);
});
