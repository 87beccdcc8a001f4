import type { MemberVersion, SurrogateKey } from '../../model/version.js';
import type { Sql } from '../database.js';
import { tagSql } from '../feeds/blocks.js';
import { identifier, literal } from '../sql/sql-text.js';
import type { Layout } from './layout.js';

/** It comes before the snapshot, since a table that is rewritten for a new definition looks empty to an older one. */
export async function holdForVerifying(sql: Sql, { table }: Layout): Promise<void> {
  await sql.query(`LOCK ${table} IN ACCESS SHARE MODE`);
}

/** The rows whose columns disagree with each other, or that spell a flag or an open end in another style. */
export async function rowsWithWrongFlags(sql: Sql, layout: Layout, limit: number): Promise<[string, MemberVersion][]> {
  const v = layout.row('v');
  const { columns, history } = layout.dimension.definition;
  const [yes, no] = history.flags.map((flag) => literal(String(flag)));
  const flag = (name: string | null, holds: string) => {
    if (name === null) return [];
    const column = `v.${identifier(name)}`;
    return [[name, `CASE WHEN ${holds} THEN ${column} = ${yes} ELSE ${column} = ${no} END`] as const];
  };
  const open = history.openEnd === null ? 'true' : `v.${identifier(columns.validTo)} IS NOT NULL`;
  const checks = [
    ...flag(columns.current, `${v.to} IS NULL`),
    ...flag(columns.retired, `${v.known} AND NOT ${v.standing}`),
    ...flag(columns.deleted, v.deleted),
    ...flag(columns.inferred, v.inferred),
    [columns.validTo, open] as const,
    ...(columns.version === null ? [] : [[columns.version, `(${v.number} IS NOT NULL) = ${v.standing}`] as const]),
  ];
  const firstWrong = `CASE ${checks.map(([, holds], i) => `WHEN (${holds}) IS NOT TRUE THEN ${i}`).join(' ')} END`;
  const rows = await sql.query(
    `SELECT ${firstWrong}, ${v.all.join(', ')} FROM ${layout.table} v WHERE ${firstWrong} IS NOT NULL LIMIT ${limit}`,
  );
  return rows.map((row) => [checks[Number(row[0])]![0], layout.readVersion(row, 1)]);
}

/** Keys that a batch wrote, and that the table no longer has. */
export async function lostKeys(sql: Sql, layout: Layout, limit: number): Promise<SurrogateKey[]> {
  const v = layout.row('v');
  const inBlocks = `UNION SELECT e.key FROM ${layout.stores.feed} f, unnest(f.tags, f.keys) e (tag, key) WHERE NOT EXISTS (
    SELECT FROM ${layout.table} v WHERE ${v.surrogateKey} = e.key AND ${tagSql(v.member)} = e.tag)`;
  const rows = await sql.query<[string]>(
    `SELECT DISTINCT c.surrogate_key FROM ${layout.stores.changes} c WHERE NOT EXISTS (
       SELECT FROM ${layout.table} v WHERE ${v.member} = c.member AND ${v.surrogateKey} = c.surrogate_key)
     ${layout.sharded ? '' : inBlocks} LIMIT ${limit}`,
  );
  return rows.map(([key]) => key);
}

/** Only a sharded table, or one that has lost its primary key, can have any. */
export async function repeatedKeys(sql: Sql, layout: Layout, limit: number): Promise<SurrogateKey[]> {
  const { surrogateKey } = layout.row('v');
  const rows = await sql.query<[string]>(
    `SELECT ${surrogateKey} FROM ${layout.table} v GROUP BY 1 HAVING count(*) > 1 LIMIT ${limit}`,
  );
  return rows.map(([key]) => key);
}

export async function unknownRows(sql: Sql, layout: Layout): Promise<MemberVersion[]> {
  const v = layout.row('v');
  return (await sql.query(`SELECT ${v.all.join(', ')} FROM ${layout.table} v WHERE NOT ${v.known} LIMIT 10`)).map(
    (row) => layout.readVersion(row),
  );
}
