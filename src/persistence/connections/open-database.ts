import type { Settings } from '../../config/settings.js';
import { SettingsError } from '../../config/settings-error.js';
import { DimkeeperError } from '../../model/errors.js';
import type { Log } from '../../monitoring/log.js';
import { openEmbedded } from '../embedded/open-embedded.js';
import { causeOf, migrate } from '../formats/migrate.js';
import { createDataSource } from './data-source.js';
import { PostgresDatabase } from './postgres-database.js';

/** The database that the settings name, with its catalogue and stores up to date. */
export async function openDatabase(settings: Settings, log: Log) {
  const { databaseUrl: url, connections, silenceSeconds } = settings;
  const database = url === null ? await openEmbedded(settings) : new PostgresDatabase({ url, silenceSeconds }, connections);
  try {
    const dataSource = await createDataSource(database.pools.lookups).initialize();
    await migrate(dataSource, database, log);
    return { database, dataSource };
  } catch (error) {
    await database.close();
    throw explain(error);
  }
}

function explain(error: unknown): unknown {
  const source = causeOf(error);
  if (!(source instanceof DimkeeperError)) return error;
  if (!source.cause) return new SettingsError(`${source.details.detail} ${source.details.hint}`);
  const { message, code } = source.cause as NodeJS.ErrnoException;
  const hint =
    source.code === 'unavailable' ? 'Check DATABASE_URL, and that the server is running.' : source.details.hint;
  return new SettingsError(`Cannot use the database: ${message || code}. ${hint}`);
}
