import type { Definition } from '../../model/definition.js';
import type { Sql } from '../database.js';
import { sqlState } from '../database-errors.js';

/** The definitions of those of the dimensions that are registered. */
export async function definitionsOf(sql: Sql, names: string[]): Promise<Map<string, Definition>> {
  const rows = await sql.query<[string, string]>(
    'SELECT name, definition FROM dimkeeper.dimensions WHERE name = ANY ($1)',
    [names],
  );
  return new Map(rows.map(([name, definition]) => [name, JSON.parse(definition) as Definition]));
}

/** The attributes of other dimensions that hold this one's business key. */
export async function referencesTo(sql: Sql, name: string): Promise<{ dimension: string; attribute: string }[]> {
  const rows = await sql.query<[string, string]>(
    `SELECT name, attribute ->> 'name'
     FROM dimkeeper.dimensions, json_array_elements(definition -> 'attributes') attribute
     WHERE attribute ->> 'references' = $1 AND name <> $1 ORDER BY 1, 2`,
    [name],
  );
  return rows.map(([dimension, attribute]) => ({ dimension, attribute }));
}

/** What PostgreSQL raises for a name that cannot be parsed, has too many parts, or is in another database. */
const UNREADABLE_NAME = ['42602', '42601', '0A000'];

/** Whether the service can draw keys from a sequence. Where it is `missing`, the transaction may be aborted. */
export async function sequenceAccess(sql: Sql, name: string): Promise<'usable' | 'forbidden' | 'missing'> {
  try {
    const [row] = await sql.query<[string]>(
      `SELECT has_sequence_privilege(oid, 'USAGE, UPDATE') FROM pg_class WHERE oid = to_regclass($1) AND relkind = 'S'`,
      [name],
    );
    if (!row) return 'missing';
    return row[0] === 't' ? 'usable' : 'forbidden';
  } catch (error) {
    if (UNREADABLE_NAME.includes(sqlState(error) ?? '')) return 'missing';
    throw error;
  }
}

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
