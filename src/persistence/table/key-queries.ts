import { sqlState } from '../connections/database-errors.js';
import type { Sql } from '../database.js';
import type { Layout } from './layout.js';

/** The lowest keys in the table from this one on. */
export async function keysFrom(sql: Sql, layout: Layout, first: bigint, limit: number): Promise<bigint[]> {
  const { surrogateKey } = layout.row('v');
  const rows = await sql.query<[string]>(
    `SELECT ${surrogateKey} FROM ${layout.table} v WHERE ${surrogateKey} >= $1 ORDER BY 1 LIMIT $2`,
    [first.toString(), limit],
  );
  return rows.map(([key]) => BigInt(key));
}

export async function highestKey(sql: Sql, layout: Layout): Promise<bigint> {
  const [row] = await sql.query(`SELECT max(${layout.row('v').surrogateKey}) FROM ${layout.table} v`);
  return BigInt(row?.[0] ?? 0);
}

export async function drawFromSequence(sql: Sql, sequence: string, count: number): Promise<string[]> {
  const rows = await sql.query<[string]>('SELECT nextval($1::regclass) FROM generate_series(1, $2)', [sequence, count]);
  return rows.map(([key]) => key);
}

/** Moves a sequence past a key, and never back. */
export async function advanceSequence(sql: Sql, sequence: string, key: bigint): Promise<void> {
  await sql.query('SELECT setval($1::regclass, $2) WHERE nextval($1::regclass) < $2::bigint', [
    sequence,
    key.toString(),
  ]);
}

/** What PostgreSQL raises for a name that cannot be parsed, has too many parts, or is in another database. */
const UNREADABLE_NAME = ['42602', '42601', '0A000'];

/** Whether the service can draw keys from a sequence. Where it is `missing`, the transaction may be aborted. */
export async function sequenceAccess(sql: Sql, name: string): Promise<'usable' | 'forbidden' | 'missing'> {
  try {
    const [row] = await sql.query<[string]>(
      `SELECT has_sequence_privilege(oid, 'USAGE, UPDATE') FROM pg_class WHERE oid = to_regclass($1) AND relkind = 'S'
       AND relnamespace <> 'dimkeeper'::regnamespace`,
      [name],
    );
    if (!row) return 'missing';
    return row[0] === 't' ? 'usable' : 'forbidden';
  } catch (error) {
    if (UNREADABLE_NAME.includes(sqlState(error) ?? '')) return 'missing';
    throw error;
  }
}
