import { type DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { SettingsError } from '../../config/settings-error.js';

export const OLDEST_SERVER = 15;

async function checkServer(runner: QueryRunner): Promise<void> {
  const [server] = (await runner.query(`
    SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding
  `)) as [{ major: number; encoding: string }];
  if (server.major < OLDEST_SERVER) {
    throw new SettingsError(`The database is PostgreSQL ${server.major}. Dimkeeper needs ${OLDEST_SERVER} or later.`);
  }
  if (server.encoding !== 'UTF8') {
    throw new SettingsError(
      `The database's encoding is ${server.encoding}. Use one made by CREATE DATABASE ... ENCODING 'UTF8' TEMPLATE template0.`,
    );
  }
}

async function refuseNewerCatalogue(executor: MigrationExecutor, dataSource: DataSource): Promise<void> {
  const known = dataSource.migrations.map((migration) => migration.name ?? migration.constructor.name);
  const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.includes(name));
  if (unknown) {
    throw new SettingsError(
      `The database was written by a newer release of Dimkeeper (migration ${unknown.name}). Run that release or a later one.`,
    );
  }
}

/** Brings the catalogue up to date in one transaction. Replicas that start together take turns. */
export async function migrate(dataSource: DataSource): Promise<void> {
  await dataSource.transaction(async (manager) => {
    const runner = manager.queryRunner!;
    await checkServer(runner);
    await runner.query(`SELECT pg_advisory_xact_lock(hashtextextended('dimkeeper migrations', 0))`);
    // IF NOT EXISTS would still need the right to create schemas, which the role may not have.
    const found = (await runner.query(`SELECT FROM pg_namespace WHERE nspname = 'dimkeeper'`)) as unknown[];
    if (found.length === 0) await runner.query('CREATE SCHEMA dimkeeper');
    const executor = new MigrationExecutor(dataSource, runner);
    await refuseNewerCatalogue(executor, dataSource);
    await executor.executePendingMigrations();
  });
}
