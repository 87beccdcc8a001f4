import type { Sql } from '../database.js';
import { indexesDdl } from './ddl.js';
import type { Layout } from './layout.js';

export async function createIndexes(sql: Sql, layout: Layout): Promise<void> {
  await sql.query("SET LOCAL maintenance_work_mem = '256MB'");
  for (const statement of indexesDdl(layout)) await sql.query(statement);
}

/** Fewer new rows than this cannot make a plan slow. */
const NOTICEABLE_ROWS = 1000;

/** Autovacuum takes a minute to notice a table that has doubled, and lookups cannot wait that long for a good plan. */
export async function analyzeIfGrown(sql: Sql, layout: Layout, inserted: number, wasEmpty: boolean): Promise<void> {
  if (inserted < NOTICEABLE_ROWS) return;
  const [row] = await sql.query('SELECT reltuples FROM pg_class WHERE oid = $1::regclass', [layout.table]);
  if (!wasEmpty && (layout.sharded || inserted < Number(row?.[0]))) return;
  await sql.query(
    `SET LOCAL default_statistics_target = 10; ANALYZE (SKIP_LOCKED) ${layout.table}, ${layout.stores.log}`,
  );
}

/** Members whose last version is open, real and not marked deleted. */
export async function countLive(sql: Sql, layout: Layout): Promise<number> {
  const v = layout.row('v');
  const [row] = await sql.query(
    `SELECT count(*) FROM ${layout.table} v WHERE ${v.to} IS NULL AND NOT ${v.deleted} AND NOT ${v.inferred}`,
  );
  return Number(row?.[0]);
}

/** Those of the members that have a version. */
export async function membersWithVersions(sql: Sql, layout: Layout, members: string): Promise<Set<string>> {
  const v = layout.row('v');
  const rows = await sql.query<[string]>(
    `SELECT encode(string_agg(uuid_send(member), ''), 'hex') FROM (
       SELECT DISTINCT ${v.member} AS member FROM ${layout.table} v WHERE ${v.member} = ANY ($1::uuid[]) AND ${v.standing}) found`,
    [members],
  );
  return new Set(rows[0]?.[0]?.match(/.{32}/g));
}

/** About how large a dimension is, by its statistics. It takes no lock, and a table that is missing counts as empty. */
export async function storedBytes(sql: Sql, { table, stores }: Layout): Promise<number> {
  const [row] = await sql.query(
    `SELECT sum(relpages) * current_setting('block_size')::integer FROM pg_class WHERE oid IN (to_regclass($1), to_regclass($2))`,
    [table, stores.log],
  );
  return Number(row?.[0]);
}
