import type pg from 'pg';

/** What the service relies on, whatever the defaults of the server, the database or the role. */
const SETTINGS = {
  // A large load takes as long as it needs. A statement that must not wait for a lock sets a limit of its own.
  statement_timeout: '0',
  lock_timeout: '0',
  idle_in_transaction_session_timeout: '0',
  // Values are read and written as text.
  client_encoding: 'UTF8',
  TimeZone: 'UTC',
  DateStyle: 'ISO, YMD',
  IntervalStyle: 'postgres',
  extra_float_digits: '1',
  bytea_output: 'hex',
  standard_conforming_strings: 'on',
  array_nulls: 'on',
  quote_all_identifiers: 'off',
  jit: 'off',
};

/** These mean nothing within a transaction, or would describe a pooler's connection. */
const DIRECT_SETTINGS = {
  default_transaction_isolation: 'read committed',
  idle_session_timeout: '0',
};

/** The server notices a service that has died or hung up, even in mid-statement, and releases its locks. */
const KEEPALIVES = { tcp_keepalives_idle: '30', tcp_keepalives_interval: '10', tcp_keepalives_count: '3' };
const CONNECTION_CHECK = { client_connection_check_interval: '500ms' };

// Statements that are sent together are one transaction, so this leaves nothing behind in a pooler's connection.
const SURVEY = `SET LOCAL statement_timeout = 0; SELECT pg_backend_pid() AS pid,
  current_setting('transaction_timeout', true) AS timeout, current_setting('synchronous_commit') AS commits`;

interface Survey {
  pid: number;
  /** Null before PostgreSQL 17. */
  timeout: string | null;
  commits: string;
}

/** `SET` takes no snapshot, unlike `set_config`, so a read can still lock its tables first. */
const setting = (scope: 'SESSION' | 'LOCAL', settings: Record<string, string>) =>
  Object.entries(settings)
    .map(([name, value]) => `SET ${scope} ${name} = '${value}'`)
    .join('; ');

/**
 * Gives a new connection the service's settings, and answers null. Through a pooler each transaction may meet another
 * session, which others use too, so there it changes nothing, and answers with what every transaction must run first.
 */
export async function setUpSession(client: pg.ClientBase): Promise<string | null> {
  const results = (await client.query(SURVEY)) as unknown as pg.QueryResult<Survey>[];
  const { pid, timeout, commits } = results.at(-1)!.rows[0]!;
  // A pooler makes up the process id that it announces. The trial database announces none, and has no socket.
  const { processID } = client as unknown as { processID: number | null };
  const checks = processID !== null && (await accepts(client, CONNECTION_CHECK));
  const settings = {
    ...SETTINGS,
    ...(timeout !== null && { transaction_timeout: '0' }),
    // An acknowledged batch must outlive a crash. A stricter setting stays.
    ...(commits === 'off' && { synchronous_commit: 'on' }),
    ...(checks && CONNECTION_CHECK),
  };
  if (processID !== null && processID !== pid) return setting('LOCAL', settings);
  await client.query(setting('SESSION', { ...settings, ...DIRECT_SETTINGS, ...(processID !== null && KEEPALIVES) }));
  return null;
}

/** A server on Windows cannot check its connections. */
function accepts(client: pg.ClientBase, settings: Record<string, string>): Promise<boolean> {
  return client.query(setting('LOCAL', { statement_timeout: '0', ...settings })).then(
    () => true,
    () => false,
  );
}
