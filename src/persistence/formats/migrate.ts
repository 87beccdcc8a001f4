import { setTimeout as sleep } from 'node:timers/promises';
import { MigrationExecutor, type DataSource, type QueryRunner } from 'typeorm';
import { SettingsError } from '../../config/settings-error.js';
import { DimkeeperError } from '../../model/errors.js';
import type { Log } from '../../monitoring/log.js';
import { readDimension } from '../catalogue/dimension-rows.js';
import { sqlState } from '../connections/database-errors.js';
import type { Database } from '../database.js';
import { BRIEF_LOCK_WAIT, FORMAT } from './upgrades.js';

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
async function migrateCatalogue(dataSource: DataSource): Promise<void> {
  await dataSource.transaction(async (manager) => {
    const runner = manager.queryRunner!;
    await checkServer(runner);
    await runner.query(`SELECT pg_advisory_xact_lock(hashtextextended('dimkeeper migrations', 0))`);
    // IF NOT EXISTS would still need the right to create schemas, which the role may not have.
    const found = (await runner.query(`SELECT FROM pg_namespace WHERE nspname = 'dimkeeper'`)) as unknown[];
    if (found.length === 0) await runner.query('CREATE SCHEMA dimkeeper');
    const executor = new MigrationExecutor(dataSource, runner);
    await refuseNewerCatalogue(executor, dataSource);
    await runner.query(BRIEF_LOCK_WAIT);
    await executor.executePendingMigrations();
  });
}

/** TypeORM wraps the errors of its statements. */
export const causeOf = (error: unknown) =>
  error instanceof Error && 'driverError' in error ? error.driverError : error;

/** Tries again for as long as another session's lock is in the way, and lets readers through in between. */
async function patiently(log: Log, what: string, attempt: () => Promise<unknown>): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return void (await attempt());
    } catch (error) {
      if (!['55P03', '40P01'].includes(sqlState(causeOf(error)) ?? '')) throw error;
      if (tries % 30 === 0) log.announce(`waiting to upgrade ${what}: a backup or a long transaction holds a lock`);
      await sleep(1000);
    }
  }
}

/** Brings the catalogue and every dimension up to date. The newest come first, so that a refusal upgrades none. */
export async function migrate(dataSource: DataSource, database: Database, log: Log): Promise<void> {
  await patiently(log, 'the catalogue', () => migrateCatalogue(dataSource));
  const others = `SELECT name FROM dimkeeper.dimensions WHERE format <> ${FORMAT} ORDER BY format DESC, id`;
  for (const [name] of await database.query<[string]>(others)) {
    await patiently(log, `the dimension ${name}`, () => readDimension(database, name)).catch((error: unknown) => {
      // Another replica may have deleted it meanwhile.
      if (!(error instanceof DimkeeperError && error.code === 'not_found')) throw error;
    });
  }
}
