import { expect, test } from 'vitest';
import { MEDIA_TYPES } from '../../src/files/media-types.js';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { workbook } from '../support/files.js';
import { eventually } from '../support/holding.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();
const withDefaults = (defaults, parts?) => dimension(service, { source: { defaults }, ...parts });
const a = { id: 'a', v: 'A' };

test("every way of loading takes the defaults, and a request's own win", async () => {
  const d = await withDefaults({ mode: 'snapshot', maxDeleteRatio: 1, maxRejects: 1 });
  expect(await d.load([a, { id: 'b', v: 'B' }, { id: 'c', v: 'C' }])).toMatchObject({ mode: 'snapshot' });
  expect(await d.load([a], { mode: 'incremental' })).toMatchObject({ mode: 'incremental', members: { deleted: 0 } });
  bodyOf(await d.send([a, { id: '', v: 'X' }], { maxRejects: 0 }), 422, 'rows_rejected');
  expect((await d.load([a], { scope: '{"v":"A"}' })).scope).toEqual({ v: 'A' });

  const { data } = await service.graphql(
    `mutation { loadBatch(dimension: "${d.name}", rows: [{ id: "a", v: "A" }]) { mode } }`,
  );
  expect(data.loadBatch.mode).toBe('snapshot');
  const { id } = bodyOf(await d.send([a, { id: '', v: 'X' }], {}, { headers: { prefer: 'respond-async' } }), 202);
  await eventually(async () => expect((await service.get(`/v1/batches/${id}`)).status).not.toMatch(/queued|running/));
  expect(await service.get(`/v1/batches/${id}`)).toMatchObject({
    status: 'applied',
    mode: 'snapshot',
    rows: { rejected: 1 },
  });

  const run = await shellIn('examples', service);
  expect((await run(`printf 'id,v\\na,A\\n' | dimkeeper load ${d.name}`)).stdout).toContain('snapshot');
  const twins = await run(`mkdir twins; echo id,v | tee twins/{a,b}-2024-01-01.csv; dimkeeper load ${d.name} twins`);
  expect(twins.stderr).toContain('have the same date');
});

test('a default for one format leaves the others alone', async () => {
  const d = await withDefaults({ delimiter: '~', sheet: 'Data', charset: 'windows-1252' });
  await d.loadCsv(Buffer.from('id~v\na~caf\xe9\n', 'latin1'));
  await d.load([{ id: 'b', v: 'café' }]);
  bodyOf(await d.send('id;v\nc;café\n', { delimiter: ';' }, { type: 'text/csv; charset=utf-8' }), 201);
  bodyOf(await d.send(Buffer.from('id\tv\nd\tcaf\xe9\n', 'latin1'), {}, { type: 'text/tab-separated-values' }), 201);
  const sheet = (v) => [
    ['id', 'v'],
    ['e', v],
  ];
  bodyOf(await d.send(workbook({ Old: sheet('tea'), Data: sheet('café') }), {}, { type: MEDIA_TYPES.xlsx }), 201);
  for (const key of 'abcde') expect((await d.history(key))[0].attributes.v).toBe('café');
});

test('a further source has its own defaults, and a correction has none', async () => {
  const d = await withDefaults(
    { mode: 'snapshot', missingFields: 'null', delimiter: '~' },
    { attributes: [text('v'), text('w', { fedBy: 'pay' })], sources: { pay: { defaults: { onDuplicate: 'last' } } } },
  );
  await d.load([a], { asOf: day(1) });
  const twice = [
    { id: 'a', w: 'p' },
    { id: 'a', w: 'q' },
  ];
  expect((await d.load(twice, { source: 'pay', asOf: day(1) })).mode).toBe('incremental');
  await d.loadCsv('id,v\na,B\n', { mode: 'correction', asOf: day(2) });
  expect(await d.timeline()).toBe('A,q[1,2) B,q[2,-)');
});

test('a retry is the same batch although the defaults have changed', async () => {
  const d = await dimension(service);
  const send = async () => bodyOf(await d.send([a], {}, { headers: { 'idempotency-key': 'k' } }), 201).id;
  const first = await send();
  bodyOf(await d.redefine({ source: { defaults: { mode: 'snapshot' } } }), 200);
  expect(await send()).toBe(first);
});

test.for([{ mode: 'correction' }, { delimiter: 'ab' }, { charset: 'klingon' }, { maxDeleteRatio: 2 }, { asOf: 'x' }])(
  'a definition cannot have the defaults %o',
  async (defaults) => {
    const d = await dimension(service);
    expect(bodyOf(await d.redefine({ source: { defaults } }), 422).detail).toContain('source.defaults');
  },
);
