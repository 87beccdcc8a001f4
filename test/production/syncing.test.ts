import { describe, expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { createDatabase, needsPostgres, runSql } from '../support/database.js';
import { day, dimension, events } from '../support/dimension.js';
import { eventually, openTransaction } from '../support/holding.js';
import { Service, useService } from '../support/service.js';
import { spawnService } from '../support/spawn-service.js';
import { factTable } from '../support/tables.js';

describe('beside other sessions', needsPostgres, () => {
  const service = useService();
  const waiters = (count) =>
    eventually(async () =>
      expect(
        await service.sql(
          "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()",
        ),
      ).toHaveLength(count),
    );

  /** The second row is being updated by a transaction that stays open. */
  async function contested(infer) {
    const d = await events(service);
    await d.play('A@1');
    const lookups = [{ dimension: d.name, key: ['id'], at: 'at', as: 'sk', infer }];
    const t = await factTable(service, 'n serial, id text, at timestamptz, sk bigint', { lookups });
    await t.run(`INSERT INTO $t (id, at) VALUES ('new', '${day(2)}'), ('b', '${day(2)}')`);
    return { d, t, other: await openTransaction(service.databaseUrl, `UPDATE ${t.name} SET id = 'a' WHERE n = 2`) };
  }

  test.each([
    [false, '0'],
    [true, '2'],
  ])('a row that is updated during a sync is keyed as it then is, with infer %s', async (infer, key) => {
    const { t, other } = await contested(infer);
    const syncing = t.sync();
    await waiters(1);
    await other.query('COMMIT');
    expect([(await syncing).keyed, await t.held('sk')]).toEqual([2, [key, '1']]);
  });

  test('loads and readers go on during a sync, whose next run has those loads', async () => {
    const { d, t, other } = await contested(false);
    const syncing = t.sync();
    await waiters(1);
    await d.play('B@1', 'b');
    expect(await t.held('sk')).toEqual(['', '']);
    await other.query('ROLLBACK');
    await syncing;
    expect(await t.held('sk')).toEqual(['0', '0']);
    await t.sync();
    expect(await t.held('sk')).toEqual(['0', '2']);
  });

  test('the syncs of two replicas take turns', async () => {
    const { t, other } = await contested(false);
    const replica = await new Service().start({ DATABASE_URL: service.databaseUrl });
    onTestFinished(() => replica.stop());
    const first = t.sync();
    await waiters(1);
    const second = replica.call('POST', `${t.path}/sync`);
    await waiters(2);
    await other.query('ROLLBACK');
    expect([(await first).keyed, bodyOf(await second, 200).rows.keyed]).toEqual([2, 0]);
  });

  test('a kill during a sync changes nothing', async () => {
    const { d, t, other } = await contested(true);
    const doomed = await spawnService({ DATABASE_URL: service.databaseUrl });
    const lost = doomed.call('POST', `${t.path}/sync`).catch(() => 'lost');
    await waiters(1);
    await doomed.stop('SIGKILL');
    await other.query('ROLLBACK');
    expect([await lost, await t.held('sk'), await d.versions()]).toMatchObject([
      'lost',
      ['', ''],
      [{ inferred: false }],
    ]);
    expect(await t.sync()).toMatchObject({ keyed: 2 });
  });
});

test('with API keys, a fact table must be listed, at the PUT and at each sync', needsPostgres, async () => {
  const database = await createDatabase();
  const start = (DIMKEEPER_TABLES) =>
    new Service().start({
      ...database.env,
      DIMKEEPER_TABLES,
      DIMKEEPER_API_KEYS: 'admin:all,read:reader,admin/team/other:stranger',
    });
  const [listing, closed] = [await start('"a.b".*, dim.*, dimkeeper.*, pg_catalog.*'), await start(undefined)];
  onTestFinished(() => Promise.all([listing.stop(), closed.stop()]).then(database.drop));
  const admin = listing.as('all');
  const d = await dimension(admin, {}, 'd'.repeat(40));
  await runSql(
    database.url,
    `CREATE SCHEMA "a.b"; CREATE TABLE "a.b"."c""; --" (id text, sk bigint); INSERT INTO "a.b"."c""; --" VALUES ('a')`,
  );
  const put = (schema, name, more?) =>
    admin.call('PUT', '/v1/facts/f', {
      body: { table: { schema, name, ...more }, lookups: [{ dimension: d.name, key: ['id'], as: 'sk' }] },
    });

  for (const [schema, name] of [
    ['a', 'b.c'],
    ['"a.b"', 'c'],
    ['A.B', 'c'],
    ['a.b', 'c'.repeat(64)],
    ['dimkeeper', 'batches'],
    ['pg_catalog', 'pg_authid'],
    ['dim', d.name],
    ['dim', `${d.name}_current`],
  ])
    bodyOf(await put(schema, name), 403, 'forbidden');
  bodyOf(await put('a.b', 'c', { connection: 'crm' }), 422, 'invalid_definition');
  bodyOf(await put('a.b', 'c"; --'), 201);
  const sync = (client) => client.call('POST', '/v1/facts/f/sync');
  for (const client of [closed.as('all'), listing.as('reader'), listing.as('stranger')])
    bodyOf(await sync(client), 403, 'forbidden');
  expect(bodyOf(await sync(admin), 200).rows.keyed).toBe(1);
});
