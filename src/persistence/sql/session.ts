import type { Sql } from '../database.js';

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

/** For reading whole tables in the order of an index, which would visit their pages at random, once for each row. */
export async function preferSorting(sql: Sql): Promise<void> {
  await allowScans(sql);
  await sql.query("SET LOCAL enable_indexscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL work_mem = '32MB'");
}

export async function allowIndexes(sql: Sql): Promise<void> {
  await sql.query('SET LOCAL enable_indexscan = on; SET LOCAL enable_bitmapscan = on');
}
