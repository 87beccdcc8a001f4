import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { startCluster } from '../support/cluster.js';
import { installation, needsPostgresPrograms, runSql, withDatabase } from '../support/database.js';
import { day, dimension } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { restoreFormatOne, startOnFormatOne } from '../support/old-database.js';

/** Every row of every table, the catalogue's and the stores' too. */
const CONTENTS = `SELECT schemaname, tablename, query_to_xml(
    format('SELECT t::text FROM %I.%I t ORDER BY 1', schemaname, tablename), false, true, '')::text AS contents
  FROM pg_tables WHERE schemaname IN ('dim', 'dimkeeper') ORDER BY 1, 2`;

async function subscribe(publisher, subscriber) {
  const run = (program, args, input?) => execFileSync(join(installation.bin, program), args, { input, stdio: 'pipe' });
  const schema = run('pg_dump', ['--format=custom', '--schema-only', '--no-publications', publisher]);
  run('pg_restore', ['--exit-on-error', `--dbname=${subscriber}`], schema);
  // Within one server, a subscription cannot make its own slot.
  await runSql(publisher, "SELECT pg_create_logical_replication_slot('copy', 'pgoutput')");
  await runSql(
    subscriber,
    `CREATE SUBSCRIPTION copy CONNECTION '${publisher}' PUBLICATION everything WITH (create_slot = false)`,
  );
  const copying = "SELECT FROM pg_subscription_rel WHERE srsubstate NOT IN ('s', 'r')";
  await eventually(async () => expect(await runSql(subscriber, copying)).toEqual([]));
}

test('a logical subscriber has exact copies of new and upgraded dimensions', needsPostgresPrograms, async () => {
  const settings = {
    wal_level: 'logical',
    fsync: 'off',
    wal_retrieve_retry_interval: '20ms',
    wal_writer_delay: '10ms',
  };
  const cluster = await startCluster(installation, settings);
  onTestFinished(cluster.remove);
  const [url, subscriber] = ['source', 'copy'].map((name) => withDatabase(cluster.url, name));
  for (const name of ['source', 'copy']) await runSql(cluster.url, `CREATE DATABASE ${name}`);
  const create = () => Promise.resolve({ url, env: { DATABASE_URL: url }, drop: () => undefined });
  const database = await restoreFormatOne({ create });
  await runSql(url, 'CREATE PUBLICATION everything FOR ALL TABLES');
  const service = await startOnFormatOne(database);
  const marked = await dimension(service, { columns: { version: null, deleted: null, inferred: null } });
  const imported = await dimension(service);
  await subscribe(url, subscriber);

  async function post(path, status, body?, query?, headers?) {
    const type = typeof body === 'string' ? 'text/csv' : undefined;
    return bodyOf(await service.call('POST', path, { body, query, type, headers }), status);
  }
  const expectExact = () =>
    eventually(async () => expect(await runSql(subscriber, CONTENTS)).toEqual(await runSql(url, CONTENTS)));

  for (const name of ['unused', imported.name]) {
    const file = 'id,v,valid_from,valid_to\na,A,2024-01-01,2024-01-02\na,B,2024-01-02,\n';
    await post(`/v1/dimensions/${name}/import`, 422, `${file}b,B,never,\n`, { generateKeys: true });
    await post(`/v1/dimensions/${name}/import`, 201, file, { generateKeys: true });
  }
  for (const name of ['backlog', 'unused', marked.name, imported.name]) {
    const path = `/v1/dimensions/${name}`;
    const load = (n, rows, query?) => post(`${path}/batches`, 201, `id,v\n${rows}`, { asOf: day(n), ...query });
    await load(10, 'a,P\nb,P\nc,P\n', { mode: 'snapshot' });
    await load(20, 'a,Q\nb,Q\n', { mode: 'snapshot', maxDeleteRatio: 1 });
    const late = await load(15, 'a,late\nc,late\n');
    await expectExact();
    await post(`/v1/batches/${late.id}/revert`, 201);
    const queued = await post(`${path}/batches`, 202, 'id,v\nb,R\n', { asOf: day(22) }, { prefer: 'respond-async' });
    await eventually(async () => expect((await service.get(`/v1/batches/${queued.id}`)).status).toBe('applied'));
    const erasure = await post(`${path}/erasures`, 201, { key: 'b', eraseKey: true });
    await post(`${path}/seal`, 200);
    bodyOf(await service.call('DELETE', `${path}/erasures/${erasure.id}`), 204);
    await load(25, 'a,S\n');
    await expectExact();
    expect(await runSql(subscriber, `SELECT v FROM dim.${name}_current WHERE id = 'a'`)).toEqual([{ v: 'S' }]);
  }
  const unidentified = `SELECT relname FROM pg_class c WHERE relkind = 'r' AND relpersistence = 'p' AND relreplident <> 'f'
    AND relnamespace::regnamespace::text IN ('dim', 'dimkeeper')
    AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary)`;
  expect(await runSql(url, unidentified)).toEqual([]);
});
