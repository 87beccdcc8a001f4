// Corrections and further sources, as they are sent.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, places, text } from '../support/dimension.js';
import { XLSX } from '../support/files.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();
const mode = 'correction';

const staff = (payroll = {}, parts = {}) =>
  dimension(service, {
    attributes: [text('v'), text('pay', { fedBy: 'payroll', source: 'AMOUNT' })],
    sources: { payroll: { key: ['EMPNO'], ...payroll } },
    ...parts,
  });

async function applied(response) {
  const path = `/v1/batches/${bodyOf(response, 202).id}`;
  await expect.poll(async () => (await service.get(path)).status, { timeout: 10_000 }).toBe('applied');
  return service.get(path);
}

describe.each([
  ['the usual style', {}],
  [
    'days with inclusive ends',
    {
      history: {
        grain: 'date',
        timeZone: 'America/Chicago',
        ends: 'inclusive',
        openEnd: '9999-12-31',
        flags: ['Y', 'N'],
      },
    },
  ],
  [
    'other names',
    {
      history: { onDelete: 'deletedVersion', flags: [1, 0] },
      columns: { validFrom: 'since', validTo: 'till', durableKey: 'dk', updatedAt: 'touched' },
    },
  ],
])('an export in %s, edited and sent back', (_, { history, columns }) => {
  test.each([
    ['text/csv', false],
    ['text/csv', true],
    ['application/x-ndjson', false],
    [XLSX, false],
  ])('changes only what was edited: %s, raw %s', async (type, raw) => {
    const d = await events(service, {
      attributes: [text('v', { previousColumn: 'before' }), text('w'), { name: 'n', type: 'decimal', scale: 3 }],
      history: { firstVersionFrom: 'startOfTime', ...history },
      columns,
    });
    await d.play('Lodnon,=1,1.234@2 / Paris,null,-5@5 / del@7 / Rome,+x,null@9');
    bodyOf(await d.revert((await d.play('Oslo,null,1@11'))[0]), 201);
    await d.lookups([{ key: 'awaited' }], { infer: true });
    const before = JSON.stringify(await d.versions());

    const { bytes } = await service.call('GET', `${d.path}/versions`, {
      query: { raw, retired: true },
      headers: { accept: type },
    });
    const edit = (content) => strToU8(strFromU8(content).replaceAll('Lodnon', 'London'));
    const parts = type === XLSX && Object.entries(unzipSync(bytes)).map(([name, part]) => [name, edit(part)]);
    const batch = bodyOf(
      await d.send(parts ? zipSync(Object.fromEntries(parts)) : edit(bytes), { mode, raw }, { type }),
      201,
    );
    expect(batch.warnings).toEqual([]);
    expect(await d.versions()).toEqual(JSON.parse(before.replaceAll('Lodnon', 'London')));

    await d.play('Bern,p,1@3', 'awaited');
    expect(await d.timeline('awaited')).toBe('Bern,null,p,1.000[*,-)');
    expect((await d.verify()).problems).toEqual([]);
  });
});

test('a bad interval is rejected, and changes nothing', async () => {
  const d = await events(service);
  await d.play('A@1');
  const rows = [
    { id: 'a', v: 'B', valid_from: day(2) },
    { id: 'a', v: 'C', valid_from: day(6) },
  ];
  const { errors } = bodyOf(await d.send(rows, { mode, until: day(4) }), 422, 'rows_rejected');
  expect([places(errors), await d.timeline()]).toEqual([['2 valid_to invalid_value'], 'A[1,-)']);
});

test.each([
  [{ source: 'nowhere' }, /only these further sources: payroll/],
  [{ source: 'constructor' }, /only these further sources/],
  [{ until: day(3) }, /`until` is for corrections/],
  [{ raw: true }, /`raw` is for corrections/],
  [{ mode, until: 'soon' }, /^until/],
  [{ mode, until: '2999-01-01' }, /^until.*ahead/],
  [{ mode, source: 'payroll' }, /no source/],
  [{ mode, scope: '{"v":"A"}' }, /for snapshots/],
  [{ mode, envelope: 'debezium' }, /Change events/],
  [{ mode, missingFields: 'null' }, /leaves alone/],
  [{ source: 'payroll', envelope: 'debezium' }, /Change events/],
  [{ source: 'payroll', mode: 'snapshot', scope: '{"v":"A"}' }, /no scope/],
  [{ mode: 'snapshot', scope: '{"pay":"1"}' }, /fedBy/],
])('%j is refused, and is no batch', async (query, detail) => {
  const d = await staff();
  for (const headers of [{}, { prefer: 'respond-async' }]) {
    expect(bodyOf(await d.send([], query, { headers }), 400, 'invalid_request').detail).toMatch(detail);
  }
  expect(await service.list(`${d.path}/batches`)).toEqual([]);
});

test('a queued batch keeps its source or its end, and so does its idempotency key', async () => {
  const d = await staff();
  expect((await d.snapshot(1, { a: 'A' })).source).toBeNull();
  const later = (key) => ({ prefer: 'respond-async', 'idempotency-key': key });
  const pay = await applied(await d.sendCsv('EMPNO,AMOUNT\na,10\n', { source: 'payroll', asOf: day(2) }, later('p')));
  const fixing = (until) => d.sendCsv('id,pay\na,11\n', { mode, asOf: day(3), until }, later('f'));
  const fix = await applied(await fixing(day(5)));
  expect([pay.source, fix.source, fix.mode]).toEqual(['payroll', null, mode]);
  expect((await fixing(day(5))).body.id).toBe(fix.id);
  expect((await fixing(day(6))).body.code).toBe('idempotency_mismatch');
  expect(await d.timeline()).toBe('A,null[1,2) A,10[2,3) A,11[3,5) A,10[5,-)');
});

test("a further source's rows are returned with their keys", async () => {
  const d = await staff();
  await d.snapshot(1, { a: 'A' });
  const csv = await d.loadCsv(
    'EMPNO,AMOUNT\na,10\n',
    { source: 'payroll', asOf: day(2), return: 'rows' },
    { accept: 'text/csv' },
  );
  expect(csv).toBe(`EMPNO,AMOUNT,${d.name}_sk,outcome\na,10,${(await d.keys())[1]},versioned\n`);
});

test('each source is overdue by its own loads, and a correction is none', async () => {
  const d = await staff({ expectEvery: 'P30D' }, { source: { expectEvery: 'P1D' } });
  const overdue = async () => (await service.list('/v1/dimensions')).find(({ name }) => name === d.name).overdue;
  const wait = (days) =>
    service.sql(
      `UPDATE dimkeeper.batches SET ended_at = ended_at - $2 * interval '1 day'
       WHERE dimension_id = (SELECT id FROM dimkeeper.dimensions WHERE name = $1)`,
      [d.name, days],
    );
  const pay = () => d.load([{ EMPNO: 'a', AMOUNT: '1' }], { source: 'payroll' });
  await d.snapshot(1, { a: 'A' });
  expect(await overdue()).toBe(false);
  await wait(2);
  await pay();
  await d.load([{ id: 'a', v: 'B' }], { mode });
  expect(await overdue()).toBe(true);
  await wait(31);
  await d.snapshot(2, { a: 'A' });
  expect(await overdue()).toBe(true);
  await pay();
  expect(await overdue()).toBe(false);
});

test('GraphQL and the command line send both kinds', async () => {
  const d = await staff();
  await d.snapshot(1, { a: 'A' });
  const { data } = await service.graphql(`mutation {
    pay: loadBatch(dimension: "${d.name}", source: "payroll", asOf: "${day(2)}", rows: [{ EMPNO: "a", AMOUNT: "10" }]) { source }
    fix: loadBatch(dimension: "${d.name}", mode: "correction", asOf: "${day(3)}", until: "${day(4)}", rows: [{ id: "a", v: "B" }]) { mode }
  }`);
  expect(data).toEqual({ pay: { source: 'payroll' }, fix: { mode } });
  const run = await shellIn('examples/customer', service);
  const { stdout } = await run(`
    printf 'EMPNO,AMOUNT\\na,20\\n' | dimkeeper load ${d.name} --source payroll --as-of 2024-01-05
    printf 'id,v\\na,C\\n' | dimkeeper correct ${d.name} --as-of 2024-01-06 --until 2024-01-07 --label 'late transfer'
    dimkeeper batches ${d.name}`);
  expect(stdout).toMatch(/correction.*late transfer[^]*incremental from payroll/);
  expect(await d.timeline()).toBe('A,null[1,2) A,10[2,3) B,10[3,4) A,10[4,5) A,20[5,6) C,20[6,7) A,20[7,-)');
});

test('a lookup that infers a member whom corrections removed leaves a history that its log gives', async () => {
  const d = await events(service);
  await d.play('A@5');
  await d.load([{ id: 'a', valid_from: day(5), valid_to: 'infinity', member_exists: false }], { mode });
  await d.lookups([{ key: 'a' }], { infer: true });
  await d.play('A@7');
  expect([await d.timeline(), await d.verify()]).toEqual(['A[*,5)', { ok: true, problems: [] }]);
});
