import type { Sql } from '../database.js';
import { identifier } from '../sql/sql-text.js';

/** Those of the names that a table, view or type in the schema already has. */
export async function takenNames(sql: Sql, schema: string, names: string[]): Promise<string[]> {
  const rows = await sql.query<[string]>(
    `SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = $1 AND relname = ANY ($2)
     UNION
     SELECT typname FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace
     WHERE nspname = $1 AND typname = ANY ($2) AND typelem = 0`,
    [schema, names],
  );
  return rows.map(([name]) => name);
}

/** The statement that makes the schema, where it is missing. Even `IF NOT EXISTS` needs the right to make schemas. */
export async function schemaDdl(sql: Sql, schema: string): Promise<string[]> {
  const found = await sql.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  return found.length > 0 ? [] : [`CREATE SCHEMA ${identifier(schema)}`];
}

export async function hasCitus(sql: Sql): Promise<boolean> {
  return (await sql.query("SELECT FROM pg_extension WHERE extname = 'citus'")).length > 0;
}

/** Takes turns with other registrations, which may want the same schema or table. */
export async function lockRegistration(sql: Sql): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('dimkeeper.registration'))");
}

/** Citus refuses to change a view in a transaction that has worked on several shards at once. */
export async function visitShardsInTurn(sql: Sql): Promise<void> {
  await sql.query("SET LOCAL citus.multi_shard_modify_mode = 'sequential'");
}
