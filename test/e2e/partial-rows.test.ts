import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const KEEP = { missingFields: 'keep' };
const [u, v, w] = ['u', 'v', 'w'].map((name) => text(name));

test.each([
  ['at the end', [v, w], KEEP, 'A,p[1,5) B,p[5,-)'],
  ['in front', [w, v], KEEP, 'p,A[1,5) p,B[5,-)'],
  ['after a whole row', [v, w], {}, 'A,p[1,5) B,null[5,-)'],
])('an attribute that is added %s', async (_, attributes, query, timeline) => {
  const d = await events(service);
  await d.load([{ id: 'a', v: 'B', at: day(5) }], query);
  bodyOf(await d.redefine({ attributes }), 200);
  await d.load([{ id: 'a', v: 'A', w: 'p', at: day(1) }]);
  expect([await d.timeline(), (await d.verify()).ok]).toEqual([timeline, true]);
});

test("a partial row's last null is a value", async () => {
  const d = await events(service, { attributes: [u, v] });
  await d.play('x,A@1');
  await d.load([{ id: 'a', v: null, at: day(5) }], KEEP);
  expect(await d.timeline()).toBe('x,A[1,5) x,null[5,-)');
});

test('a partial row as format 1 stored it says nothing of a new attribute either', async () => {
  const d = await events(service, { attributes: [u, v] });
  await d.load([{ id: 'a', v: null, at: day(5) }], KEEP);
  const [[id]] = await service.sql('SELECT id FROM dimkeeper.dimensions WHERE name = $1', [d.name]);
  await service.sql(`UPDATE dimkeeper.d${id}_log SET said = '[["a"],[0,{"t":"2024-01-05T00:00:00.000000Z"}]]'`);
  bodyOf(await d.redefine({ attributes: [u, v, w] }), 200);
  await d.play('x,A,p@1');
  expect(await d.timeline()).toBe('x,A,p[1,5) x,null,p[5,-)');
});
