import type { Sql } from '../database.js';
import { FORMAT } from '../formats/upgrades.js';
import type { Layout } from './layout.js';

/** A read was made for a dimension that has since been changed, upgraded or removed, so its answer is void. */
export class OutdatedLayout extends Error {}

/** Selects the dimension's feed position, or nothing where the layout is out of date. */
export function positionSql({ dimension: { id, revision, merged } }: Layout): string {
  return `SELECT position FROM dimkeeper.dimensions WHERE id = ${id} AND revision = ${revision} AND merged = ${merged} AND format <= ${FORMAT}`;
}

/** The dimension's feed position. Revisions only rise, so this also vouches for the reads that came before it. */
export async function confirmLayout(sql: Sql, layout: Layout): Promise<string> {
  const [row] = await sql.query<[string]>(positionSql(layout));
  if (!row) throw new OutdatedLayout();
  return row[0];
}

/**
 * Starts a transaction's snapshot, and gives the feed position that it holds for all these dimensions. The lock comes
 * first, since a table that is rewritten for a new definition looks empty to an older snapshot.
 */
export async function pinLayouts(sql: Sql, layouts: readonly Layout[]): Promise<string> {
  await sql.query(`LOCK ${layouts.map(({ storedTable }) => storedTable).join(', ')} IN ACCESS SHARE MODE`);
  let position = 0;
  for (const layout of layouts) position = Math.max(position, Number(await confirmLayout(sql, layout)));
  return String(position);
}

/** How many writes to the dimension a server has, or -1 where it does not have this revision of it. */
export async function writesOn(sql: Sql, { dimension: { id, revision, salt } }: Layout): Promise<number> {
  const text = 'SELECT writes FROM dimkeeper.dimensions WHERE id = $1 AND revision = $2 AND salt = $3';
  const [row] = await sql.query({ name: 'writes', text }, [id, revision, salt]);
  return Number(row?.[0] ?? -1);
}
