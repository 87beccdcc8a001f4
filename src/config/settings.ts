import type { ApiKey } from './api-keys.js';
import { Limits } from './limits.js';
import { ALL_TABLES, type TablePattern } from './table-patterns.js';

export const LOG_LEVELS = ['silent', 'error', 'warn', 'info', 'debug'] as const;
export const ENGINES = ['postgres', 'pglite'] as const;

/** How the service runs. It is plain data, read once by `readSettings`; these are the defaults. */
export class Settings {
  host = '127.0.0.1';
  port = 3000;
  /** Null for the embedded database. */
  databaseUrl: string | null = null;
  /** Standbys of `databaseUrl` that may answer lookups. */
  readUrls: string[] = [];
  /** Where the embedded database keeps its files. */
  dataDir = '.dimkeeper';
  /** The engine of the embedded database. Null leaves it to the data folder, and then to what is installed. */
  embedded: (typeof ENGINES)[number] | null = null;
  /** Where a dimension lives if its definition does not say. */
  distribution: 'local' | 'sharded' = 'local';
  apiKeys: ApiKey[] = [];
  /** The tables that definitions and requests may name. With API keys the default is none. */
  tables: TablePattern[] = [ALL_TABLES];
  /** The URLs of the databases that may be pulled from, by their names in lower case. They are never shown. */
  sources: Record<string, string> = {};
  logLevel: (typeof LOG_LEVELS)[number] = 'info';
  /** The most connections of each kind. */
  connections = { lookups: 10, reads: 5, writes: 8 };
  /** How long the database may answer nothing at all before its callers get 503. */
  silenceSeconds = 20;
  /** How long a client may neither send nor take a byte in the middle of a request. */
  stallSeconds = 60;
  /** How long requests in flight get to finish after SIGTERM. */
  drainSeconds = 25;
  limits = new Limits();
}
