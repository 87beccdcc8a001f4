import { accessSync, constants } from 'node:fs';
import { tmpdir } from 'node:os';
import { parseApiKeys } from './api-keys.js';
import type { Limits } from './limits.js';
import { isLoopback } from './loopback.js';
import { SettingsError } from './settings-error.js';
import { ENGINES, LOG_LEVELS, Settings } from './settings.js';
import { parseTablePatterns } from './table-patterns.js';

/** The variable that sets a limit: `jsonDepth` is `DIMKEEPER_MAX_JSON_DEPTH`. */
export function limitVariable(limit: keyof Limits): string {
  return `DIMKEEPER_MAX_${limit.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** Checks the environment, and names the first variable that is wrong. An empty variable counts as not set. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const text = (name: string) => env[name]?.trim() || undefined;

  function integer(name: string, min = 1, max = Number.MAX_SAFE_INTEGER): number | undefined {
    const value = text(name);
    if (value === undefined) return undefined;
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new SettingsError(`${name} is "${value}", and must be a whole number ${range}.`);
  }

  function choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const value = text(name);
    if (value === undefined || choices.includes(value as T)) return value as T | undefined;
    throw new SettingsError(`${name} is "${value}", and must be one of: ${choices.join(', ')}.`);
  }

  const settings = new Settings();
  const { connections, limits } = settings;
  const keys = text('DIMKEEPER_API_KEYS');
  settings.host = text('HOST') ?? settings.host;
  settings.port = integer('PORT', 0, 65535) ?? settings.port;
  settings.databaseUrl = text('DATABASE_URL') ?? null;
  settings.readUrls = text('DATABASE_READ_URLS')?.split(/\s*,\s*/) ?? [];
  settings.dataDir = text('DIMKEEPER_DATA_DIR') ?? settings.dataDir;
  settings.embedded = choice('DIMKEEPER_EMBEDDED', ENGINES) ?? null;
  settings.distribution = choice('DIMKEEPER_DISTRIBUTION', ['local', 'sharded'] as const) ?? settings.distribution;
  settings.apiKeys = keys ? parseApiKeys(keys) : [];
  const tables = text('DIMKEEPER_TABLES');
  settings.tables = tables ? parseTablePatterns(tables) : keys ? [] : settings.tables;
  for (const variable of Object.keys(env)) {
    const [name, url] = [/^DIMKEEPER_CONNECTION_(.+)/.exec(variable)?.[1], text(variable)];
    if (name && url) settings.sources[name.toLowerCase()] = checkSourceUrl(variable, url);
  }
  settings.logLevel = choice('DIMKEEPER_LOG_LEVEL', LOG_LEVELS) ?? settings.logLevel;
  settings.stallSeconds = integer('DIMKEEPER_STALL_SECONDS', 1, 86_400) ?? settings.stallSeconds;
  settings.silenceSeconds = integer('DIMKEEPER_DATABASE_SILENCE_SECONDS', 1, 86_400) ?? settings.silenceSeconds;
  settings.drainSeconds = integer('DIMKEEPER_DRAIN_SECONDS', 0, 86_400) ?? settings.drainSeconds;
  connections.lookups = integer('DIMKEEPER_LOOKUP_CONNECTIONS') ?? connections.lookups;
  connections.reads = integer('DIMKEEPER_READ_CONNECTIONS') ?? connections.reads;
  connections.writes = integer('DIMKEEPER_WRITE_CONNECTIONS', 2) ?? connections.writes;

  const limitNames = Object.keys(limits) as (keyof Limits)[];
  for (const limit of limitNames) limits[limit] = integer(limitVariable(limit)) ?? limits[limit];
  const variables = limitNames.map(limitVariable);
  const stray = Object.keys(env).find((name) => name.startsWith('DIMKEEPER_MAX_') && !variables.includes(name));
  if (stray) throw new SettingsError(`${stray} is not a limit. The limits are: ${variables.join(', ')}.`);

  checkTogether(settings);
  return settings;
}

function checkTogether({ host, apiKeys, databaseUrl, readUrls }: Settings): void {
  if (apiKeys.length === 0 && !isLoopback(host)) {
    throw new SettingsError(
      `HOST is "${host}", but without API keys the service listens on loopback only. Set DIMKEEPER_API_KEYS.`,
    );
  }
  if (databaseUrl !== null) checkUrl('DATABASE_URL', databaseUrl);
  for (const url of readUrls) checkUrl('Each of DATABASE_READ_URLS', url);
  if (readUrls.length > 0 && databaseUrl === null) {
    throw new SettingsError('DATABASE_READ_URLS names standbys, so DATABASE_URL must name their primary.');
  }
  try {
    accessSync(`${tmpdir()}/`, constants.W_OK);
  } catch {
    throw new SettingsError(`Cannot write to ${tmpdir()}. Set TMPDIR to a folder for temporary files.`);
  }
}

function checkSourceUrl(name: string, url: string): string {
  if (/^(postgres|postgresql|mysql):\/\//.test(url)) return url;
  throw new SettingsError(`${name} must look like postgres://user:password@host/database, or the same with mysql://.`);
}

/** The URL is not quoted, since it may hold a password. */
function checkUrl(name: string, url: string): void {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SettingsError(`${name} must look like postgres://user:password@host:5432/database.`);
  }
}
