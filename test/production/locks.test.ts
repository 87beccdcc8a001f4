import { describe, expect, test, vi } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { holdLoads, openTransaction } from '../support/holding.js';
import { useService } from '../support/service.js';

const service = useService({ DIMKEEPER_MAX_LOCK_SECONDS: '3' });

const waiters = async (client) =>
  (await client.query('SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))'))
    .rowCount;
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 10 });
const many = (count, call) => Promise.all(Array.from({ length: count }, (_, i) => call(i)));

async function filled() {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A' });
  return d;
}

describe('beside other sessions', needsPostgres, () => {
  test.each([
    ['a change', (d) => d.redefine({ attributes: [text('v'), text('w')] }), 200],
    ['a deletion', (d) => service.call('DELETE', d.path, { query: { confirm: d.name } }), 204],
  ])('%s lets lookups pass while a reader is in its way, and names that reader', async (_, change, status) => {
    const d = await filled();
    const reader = await openTransaction(service.databaseUrl, `SELECT FROM dim.${d.name}_current`);
    let refusal;
    void change(d).then((answer) => (refusal = answer));
    let rounds = 0;
    for (; !refusal; rounds++) await many(12, () => d.lookups([{ key: 'a' }]));
    // Had they queued behind the change, a round or two would have passed in all.
    expect(rounds).toBeGreaterThan(3);
    expect(bodyOf(refusal, 503, 'unavailable').detail).toContain(`process ${reader.processID}, report`);

    const again = change(d);
    await reader.query('COMMIT');
    bodyOf(await again, status);
  });

  test('reads that wait for one table leave connections for the others', async () => {
    const [d, other] = [await filled(), await filled()];
    const holder = await openTransaction(service.databaseUrl, `LOCK dim.${d.name}`);
    const waiting = Promise.all([
      many(12, () => d.lookups([{ key: 'a' }])),
      many(6, () => d.versions()),
      many(6, () => d.verify()),
    ]);
    await until(async () => (await waiters(holder)) >= 7);
    expect([(await other.lookup('a')).status, await other.versions()]).toEqual(['found', [expect.anything()]]);
    await service.get('/health/ready');
    await holder.query('COMMIT');
    await waiting;
  });

  test('resolves that wait to infer hold no connection', async () => {
    const [d, other] = [await filled(), await filled()];
    const lookups = [{ dimension: d.name, key: ['id'], infer: true }];
    bodyOf(await service.call('PUT', `/v1/facts/${d.name}`, { body: { lookups } }), 201);
    const hold = await holdLoads(service.databaseUrl, d.name);
    const load = d.load([{ id: 'b', v: 'B' }], { asOf: day(2) });
    await hold.reached();
    const resolves = many(12, (i) => service.call('POST', `/v1/facts/${d.name}/resolve`, { body: [{ id: `n${i}` }] }));
    for (const n of [2, 3, 4, 5]) await other.snapshot(n, { a: `${n}` });
    const stuck =
      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    expect(await service.sql(stuck)).toEqual([['1']]);
    await hold.release();
    await load;
    expect((await resolves).map(({ status }) => status)).toEqual(Array(12).fill(200));
  });

  test('a read that meets a deletion is 404', async () => {
    const d = await filled();
    const second = await d.snapshot(2, { a: 'B' });
    bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
    // The deletion has dropped the tables when it asks for this.
    const holder = await openTransaction(
      service.databaseUrl,
      "SELECT pg_advisory_xact_lock(hashtext('dimkeeper.registration'))",
    );
    const deleting = service.call('DELETE', d.path, { query: { confirm: d.name } });
    await until(async () => (await waiters(holder)) > 0);
    const paths = [
      ...['restatements', 'verify', 'versions', 'erasures'].map((route) => `${d.path}/${route}`),
      ...['changes', 'restatements'].map((route) => `/v1/batches/${second.id}/${route}`),
    ];
    const reads = Promise.all(paths.map((path) => service.call('GET', path)));
    const blocked =
      'SELECT FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())';
    await until(async () => (await holder.query(blocked)).rowCount > paths.length);
    await holder.query('COMMIT');
    bodyOf(await deleting, 204);
    expect((await reads).map(({ status }) => status)).toEqual(paths.map(() => 404));
  });
});

test('an erasure does not wait for a dimension that refers to its own', async () => {
  const d = await dimension(service);
  const referrer = await dimension(service, { attributes: [{ name: 'v', type: 'text', references: d.name }] });
  await d.snapshot(1, { a: 'A' });
  await openTransaction(service.databaseUrl, `LOCK dim.${referrer.name}`);
  const erasure = await service.call('POST', `${d.path}/erasures`, { body: { key: 'a', eraseKey: true } });
  expect(bodyOf(erasure, 201).warnings.map(({ code }) => code)).toEqual(['references_not_searched']);
});
