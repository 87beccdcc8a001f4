import { findPostgres } from '../../src/persistence/embedded/installations.js';
import { startCluster } from './cluster.js';

const DISPOSABLE = { fsync: 'off', full_page_writes: 'off', max_connections: '300' };

/** Gives the tests a PostgreSQL server to make their databases in: TEST_DATABASE_URL, CITUS_URL or one of their own. */
export default async function setup(project) {
  const { CITUS_URL, TEST_DATABASE_URL = CITUS_URL, DIMKEEPER_EMBEDDED } = process.env;
  const installation = DIMKEEPER_EMBEDDED === 'pglite' ? undefined : await findPostgres();
  const cluster = installation && !TEST_DATABASE_URL ? await startCluster(installation, DISPOSABLE) : undefined;
  project.provide('installation', installation ?? null);
  project.provide('serverUrl', TEST_DATABASE_URL || (cluster?.url ?? null));
  return cluster?.remove;
}
