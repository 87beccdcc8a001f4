import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

async function metric(name, d) {
  const pattern = new RegExp(`^dimkeeper_${name}{dimension="${d.name}"} (.*)`, 'm');
  const found = pattern.exec(await service.get('/metrics'));
  return found && Number(found[1]);
}

/** Every place that says it must agree. */
async function overdue(d) {
  const { overdue } = await service.get(`${d.path}/stats`);
  const own = (items) => items.find(({ name }) => name === d.name).overdue;
  const { data } = await service.graphql(
    `{ dimension(name: "${d.name}") { overdue } dimensions { nodes { name overdue } } }`,
  );
  const others = [own(await service.list('/v1/dimensions')), data.dimension.overdue, own(data.dimensions.nodes)];
  expect([...others, await metric('overdue', d)]).toEqual([overdue, overdue, overdue, Number(overdue)]);
  return overdue;
}

/** Moves all that has happened back by two hours. */
async function twoHoursPass() {
  await service.sql(`UPDATE dimkeeper.revisions SET created_at = created_at - interval '2 hours'`);
  await service.sql(`UPDATE dimkeeper.batches SET ended_at = ended_at - interval '2 hours'`);
}

test('a dimension is overdue until a load is applied, and again later', async () => {
  const d = await dimension(service, { source: { expectEvery: 'PT1H' } });
  expect(await overdue(d)).toBe(false);
  await twoHoursPass();
  expect(await overdue(d)).toBe(true);
  const first = await d.snapshot(1, { a: 'A' });
  expect(await overdue(d)).toBe(false);
  await twoHoursPass();
  bodyOf(await d.send([{ id: 'b', v: 'B' }], { dryRun: true }), 200);
  bodyOf(await d.send([{ id: '', v: 'x' }]), 422);
  await d.lookups([{ key: 'c' }], { infer: true });
  bodyOf(await service.call('POST', `/v1/batches/${first.id}/revert`), 201);
  expect(await overdue(d)).toBe(true);
  await d.load([]);
  expect(await overdue(d)).toBe(false);
});

test('the expectation changes without a seal, and a listed definition can be sent again', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A' });
  await twoHoursPass();
  expect(await overdue(d)).toBe(false);
  for (const [expectEvery, expected] of [
    ['PT1H', true],
    ['P1M', false],
  ]) {
    bodyOf(await d.redefine({ source: { expectEvery } }), 200);
    expect(await overdue(d)).toBe(expected);
  }
  const body = (await service.list('/v1/dimensions')).find(({ name }) => name === d.name);
  expect(bodyOf(await service.call('PUT', d.path, { body }), 200).revision).toBe(body.revision);
  for (const expectEvery of ['daily', 'PT0S', 24])
    expect(bodyOf(await d.redefine({ source: { expectEvery } }), 422).detail).toContain('source.expectEvery');
});

test("metrics have each dimension's last success and failure, as the database has them", async () => {
  const d = await dimension(service);
  const times = () => Promise.all(['success', 'failure'].map((end) => metric(`last_${end}_timestamp_seconds`, d)));
  expect(await times()).toEqual([null, null]);
  const { acceptedAt } = await d.snapshot(1, { a: 'A' });
  bodyOf(await d.send([{ id: '', v: 'x' }]), 422);
  const [success, failure] = await times();
  expect(success).toBeGreaterThanOrEqual(Date.parse(acceptedAt) / 1000);
  expect(failure).toBeGreaterThan(success);
  await twoHoursPass();
  expect(await times()).toEqual([expect.closeTo(success - 7200), expect.closeTo(failure - 7200)]);
  // As an earlier release leaves its batches.
  await service.sql('UPDATE dimkeeper.batches SET ended_at = NULL');
  expect((await times())[0]).toBeCloseTo(Date.parse(acceptedAt) / 1000);
  bodyOf(await service.call('DELETE', d.path, { query: { confirm: d.name } }), 204);
  expect(await times()).toEqual([null, null]);
});

test('metrics answer without freshness while the batches cannot be read', needsPostgres, async () => {
  const d = await dimension(service);
  expect(await metric('overdue', d)).toBe(0);
  const holder = new pg.Client(service.databaseUrl);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query('BEGIN; LOCK dimkeeper.batches');
  expect(await metric('overdue', d)).toBeNull();
});
