import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';
import { requires } from './requires.js';

/** Null where the machine has no PostgreSQL, and the tests run on the trial database. */
export const serverUrl = inject('serverUrl');

/** Options for a test or suite that needs locks or several connections: `test('...', needsPostgres, ...)`. */
export const needsPostgres = requires('PostgreSQL', serverUrl !== null);

/** The machine's PostgreSQL programs, as `{ bin, major }`, and the options for a test that runs them. */
export const installation = inject('installation');
export const needsPostgresPrograms = requires('PostgreSQL', installation !== null);

/** Whether the server is a Citus coordinator, on which the tests' dimensions are sharded. */
export const sharded = serverUrl !== null && serverUrl === process.env.CITUS_URL;

export const uniqueName = (prefix = 't') => `${prefix}_${randomBytes(5).toString('hex')}`;

export async function runSql(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}

/** An empty database, and the variables that point a service at it. */
export async function createDatabase() {
  if (serverUrl === null) {
    const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
    const env = { DIMKEEPER_EMBEDDED: 'pglite', DIMKEEPER_DATA_DIR: folder };
    return { url: null, env, drop: () => rm(folder, { recursive: true }) };
  }
  const name = uniqueName('test');
  const workers = sharded
    ? await runSql(serverUrl, 'SELECT nodename, nodeport FROM pg_dist_node WHERE groupid > 0')
    : [];
  const servers = [
    serverUrl,
    ...workers.map(
      ({ nodename, nodeport }) => Object.assign(new URL(serverUrl), { host: `${nodename}:${nodeport}` }).href,
    ),
  ];
  const onEach = (statement) => Promise.all(servers.map((server) => runSql(server, statement)));
  await onEach(`CREATE DATABASE ${name}`);
  const url = withDatabase(serverUrl, name);
  if (sharded) {
    for (const server of servers) await runSql(withDatabase(server, name), 'CREATE EXTENSION citus');
    await runSql(
      url,
      `SELECT citus_set_coordinator_host('${new URL(url).hostname}'); ALTER DATABASE ${name} SET citus.shard_count = 4`,
    );
    for (const { nodename, nodeport } of workers)
      await runSql(url, `SELECT citus_add_node('${nodename}', ${nodeport})`);
  }
  const env = { DATABASE_URL: url, DIMKEEPER_DISTRIBUTION: sharded ? 'sharded' : 'local' };
  return { url, env, drop: () => onEach(`DROP DATABASE ${name} WITH (FORCE)`) };
}

export const withDatabase = (url, name) => url.replace(/\/[^/?]*(\?|$)/, `/${name}$1`);
