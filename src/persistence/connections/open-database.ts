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
  const database =
    url === null ? await openEmbedded(settings) : new PostgresDatabase({ url, silenceSeconds }, connections);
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
  const hint = source.code === 'unavailable' ? connectionHint(message) : source.details.hint;
  return new SettingsError(`Cannot use the database: ${message || code}. ${hint}`);
}

/** `psql` takes URLs that are refused here, so a refusal over TLS says how the two differ. */
function connectionHint(message: string): string {
  if (message.includes('does not support SSL')) {
    return 'Unlike in psql, sslmode=prefer never falls back to plain text. Turn on TLS in the server, or put sslmode=disable in DATABASE_URL.';
  }
  if (!message.includes('certificate')) return 'Check DATABASE_URL, and that the server is running.';
  return (
    'Unlike in psql, sslmode=prefer, require and verify-ca check the certificate and the host name, as verify-full does. ' +
    "Add sslrootcert=/path/ca.pem to DATABASE_URL to trust the server, or uselibpqcompat=true for libpq's weaker meaning."
  );
}
