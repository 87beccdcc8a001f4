import type { Sql } from '../database.js';

/** Lookups queue behind a statement that waits for a table's lock, so it must not wait for long. */
export async function limitLockWait(sql: Sql): Promise<void> {
  await sql.query("SET LOCAL lock_timeout = '15s'");
}

/** The database's clock, which stands still for a transaction. */
export async function transactionTime(sql: Sql): Promise<string> {
  const [row] = await sql.query<[string]>('SELECT now()');
  return row?.[0] ?? '';
}

export async function runAll(sql: Sql, statements: readonly string[]): Promise<void> {
  for (const statement of statements) await sql.query(statement);
}

/** From here on the transaction reaches members by index, even in a table that has outgrown its statistics. */
export async function preferIndexes(sql: Sql): Promise<void> {
  await sql.query('SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off');
}

export async function allowScans(sql: Sql): Promise<void> {
  await sql.query('SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on; SET LOCAL enable_mergejoin = on');
}
