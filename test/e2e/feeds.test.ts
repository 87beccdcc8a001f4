import { expect, test } from 'vitest';
import { memberId } from '../../src/model/member-id.js';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, show, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const rowsOf = (ids, v) => ids.map((id) => ({ id, v: `${v} ${id}` }));
const changesOf = ({ id }, query?) => service.list(`/v1/batches/${id}/changes`, query);

test.each(['sequence', 'uuid'])('pages of any size give all of a batch of many blocks, with %s keys', async (kind) => {
  const d = await dimension(service, kind === 'uuid' ? { surrogateKeys: { strategy: kind } } : {});
  const ids = Array.from({ length: 300 }, (_, i) => `m${i}`);
  const first = await d.load(rowsOf(ids.slice(150), 'A'), { asOf: day(1) });
  // The new members come first, so the first block has no restatement.
  const second = await d.load(rowsOf(ids, 'B'), { asOf: day(2) });
  const known = ids.slice(150);
  for (const limit of [43, 128, 1000]) {
    expect((await changesOf(first, { limit })).map(({ key }) => key.id).sort()).toEqual(known);
    expect((await changesOf(second, { limit })).map(({ op, key }) => `${op} ${key.id}`)).toEqual([
      ...ids.slice(0, 150).map((id) => `insert ${id}`),
      ...known.flatMap((id) => [`update ${id}`, `insert ${id}`]),
    ]);
    const restated = await service.list(`${d.path}/restatements`, { limit });
    expect(restated).toMatchObject(known.map((id) => ({ key: { id }, from: day(2), to: null })));
  }
  expect((await service.get(`${d.path}/restatements`, { limit: 1 })).items).toMatchObject([{ key: { id: 'm150' } }]);
  const inView = `SELECT business_key ->> 'id' FROM dim.${d.name}_restatements WHERE keys_now = ARRAY[new_key] ORDER BY 1`;
  expect((await service.sql(inView)).flat()).toEqual(known);
});

test('changes show their rows as the batch left them, but for what has been erased', async () => {
  const d = await events(service);
  const [first, second, third] = await d.play('A@1 / B@3 / del@5');
  const { body: revert } = await d.revert(second);
  const left = async (batch) =>
    (await changesOf(batch, { versions: true, limit: 1 })).map(({ version }) => show(version));
  expect(await Promise.all([first, second, third].map(left))).toEqual([['A[1,-)'], ['A[1,3)', 'B[3,-)'], ['B[3,5)']]);
  expect((await left(revert)).sort()).toEqual(['A[1,5)', 'B[3,3)']);
  expect((await changesOf(first))[0]).not.toHaveProperty('version');
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
  expect(await left(second)).toEqual(['null[1,3)', 'null[3,-)']);
});

test('an erasure after a rename blanks the changes of one member, though another has the same tag', async () => {
  const d = await dimension(service, { attributes: [text('v', { scd: 'type1' })] });
  const [[salt]] = await service.sql('SELECT salt FROM dimkeeper.dimensions WHERE name = $1', [d.name]);
  const byTag = new Map();
  let twins;
  for (let i = 0; !twins; i++) {
    const tag = memberId(salt, [`m${i}`]).slice(0, 8);
    if (byTag.has(tag)) twins = [byTag.get(tag), `m${i}`];
    byTag.set(tag, `m${i}`);
  }
  await d.load(rowsOf(twins, 'A'), { asOf: day(1) });
  const second = await d.load(rowsOf(twins, '"B"\\'), { asOf: day(2) });
  bodyOf(await d.redefine({ attributes: [text('w', { scd: 'type1', renamedFrom: 'v' })] }), 200);
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: twins[0] } }), 201);
  expect((await changesOf(second)).map(({ changed }) => changed)).toEqual([
    { w: { before: null, after: null } },
    { w: { before: `A ${twins[1]}`, after: `"B"\\ ${twins[1]}` } },
  ]);
});
