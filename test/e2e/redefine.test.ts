import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { uniqueName } from '../support/database.js';
import { dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

async function change(d, parts, query?) {
  bodyOf(await d.redefine(parts, query), 200);
  expect((await d.verify()).problems).toEqual([]);
}

test.each([
  [{ type: 'integer' }, { type: 'bigint' }, 5, '5'],
  [{ type: 'date' }, { type: 'timestamp' }, '2024-07-01', '2024-06-30T22:00:00Z'],
  [{ type: 'decimal', scale: 2 }, { type: 'text' }, '1.50', '1.50'],
  [{ type: 'float' }, { type: 'text' }, 1e-7, '1e-7'],
  [{ type: 'timestamp' }, { type: 'text' }, '2024-01-01T10:00:00Z', '2024-01-01T10:00:00Z'],
  [{ type: 'text', maxLength: 2 }, { type: 'text', maxLength: 9 }, 'ab', 'ab'],
])('widening %j to %j makes no false change, sealed or not', async (from, to, value, after) => {
  for (const seals of [false, true]) {
    const d = await dimension(service, { attributes: [{ name: 'v', ...from }], history: { timeZone: 'Europe/Paris' } });
    await d.snapshot(1, { a: value });
    if (seals) await service.call('POST', `${d.path}/seal`);
    await change(d, { attributes: [{ name: 'v', ...to }] });
    expect([(await d.snapshot(2, { a: value })).members.unchanged, (await d.history())[0].attributes.v]).toEqual([
      1,
      after,
    ]);
  }
});

test('attributes swap names and places, and earlier batches can still be reverted', async () => {
  const d = await events(service, { attributes: [text('v'), text('w')] });
  const [, second] = await d.play('A,p@1 / B,q@2');
  await change(d, { attributes: [text('x'), text('v', { renamedFrom: 'w' }), text('w', { renamedFrom: 'v' })] });
  expect(await service.sql(`SELECT v, w, x FROM dim.${d.name}_current`)).toEqual([['q', 'B', null]]);
  bodyOf(await d.revert(second), 201);
  expect(await d.timeline()).toBe('null,p,A[1,-)');
  expect((await service.list(`${d.path}/revisions`)).map(({ revision }) => revision)).toEqual([1, 2]);
});

test.each([false, true])('new previous-value and current-value columns are filled (sealed: %s)', async (seals) => {
  const d = await events(service, { attributes: [text('v'), text('w')] });
  await d.play('A,p@1 B,p@2 B,q@3');
  if (seals) await service.call('POST', `${d.path}/seal`);
  await change(d, { attributes: [text('v', { previousColumn: 'was', currentColumn: 'now' }), text('w')] });
  await d.play('B,r@4');
  expect(await d.timeline()).toBe('A,null,B,p[1,2) B,A,B,p[2,3) B,A,B,q[3,4) B,A,B,r[4,-)');
});

test('what cannot be changed is refused with its remedy', async () => {
  const d = await dimension(service, { attributes: [{ name: 'v', type: 'bigint' }] });
  await d.snapshot(1, { a: 12345 });
  for (const [parts, remedy] of [
    [{ attributes: [] }, 'discontinued'],
    [{ attributes: [{ name: 'v', type: 'integer' }] }, 'widen'],
    [{ attributes: [text('v', { maxLength: 2 })] }, 'limit'],
    [{ history: { grain: 'date' } }, 'import'],
  ]) {
    expect(bodyOf(await d.redefine(parts, { seal: true }), 409, 'incompatible_definition').hint).toContain(remedy);
  }
  expect((await service.get(d.path)).revision).toBe(1);
});

test("a user's view is named where it blocks a change, and grants survive one", async () => {
  const d = await dimension(service, { attributes: [{ name: 'v', type: 'integer' }] });
  const report = uniqueName('report');
  await service.sql(
    `CREATE VIEW public.${report} AS SELECT v FROM dim.${d.name}_current; GRANT SELECT ON dim.${d.name}_current TO PUBLIC`,
  );
  await change(d, { attributes: [{ name: 'n', type: 'integer', renamedFrom: 'v' }, text('w')] });
  const wider = { attributes: [{ name: 'n', type: 'bigint' }, text('w')] };
  expect(bodyOf(await d.redefine(wider), 409, 'incompatible_definition').detail).toContain(report);
  await service.sql(`DROP VIEW public.${report}`);
  await change(d, wider);
  expect(await service.sql(`SELECT has_table_privilege('public', 'dim.${d.name}_current', 'SELECT')`)).toEqual([['t']]);
});

test('a key is widened, and its members stay the same', async () => {
  const d = await dimension(service, { businessKey: [{ name: 'id', type: 'integer' }] });
  await d.snapshot(1, { 7: 'A' });
  await change(d, { businessKey: [{ name: 'id', type: 'bigint' }] });
  expect((await d.snapshot(2, { 7: 'A', 9007199254740991: 'B' })).members).toMatchObject({ unchanged: 1, new: 1 });
});

test.for(['type0', 'insertOnly'])(
  'a version sealed under %s keeps its value when the attribute becomes type2',
  async (scd) => {
    const d = await events(service, { attributes: [text('v', { scd })] });
    await d.play('A@1 / B@2');
    bodyOf(await d.redefine({ attributes: [text('v')] }, { seal: true }), 200);
    await d.play('A@3 / B@4');
    expect(await d.timeline()).toBe('A[1,4) B[4,-)');
  },
);

test('a time that is widened to text is spelled alike in standing and retired versions', async () => {
  const d = await events(service, { attributes: [{ name: 'v', type: 'timestamp' }] });
  const [, second] = await d.play('2024-03-01T01:00:00Z@1 / 2024-03-02T01:00:00.5Z@2');
  bodyOf(await d.revert(second), 201);
  bodyOf(await d.redefine({ attributes: [text('v')] }), 200);
  expect((await d.history('a', { retired: true })).map(({ attributes }) => attributes.v)).toEqual([
    '2024-03-01T01:00:00Z',
    '2024-03-02T01:00:00.5Z',
  ]);
});
