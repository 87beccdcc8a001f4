import type { Dimension } from '../../model/definition.js';
import { stepFor } from '../../time/periods.js';
import { BRINGS_ROWS } from '../catalogue/batch-rows.js';
import type { Sql } from '../database.js';
import type { Layout } from './layout.js';

export async function countRows(sql: Sql, layout: Layout) {
  const v = layout.row('v');
  const conditions = {
    members: `${v.standing} AND ${v.number} = 1`,
    live: `${v.present} AND NOT ${v.deleted} AND NOT ${v.inferred}`,
    inferred: `${v.standing} AND ${v.inferred}`,
    versions: v.standing,
    retired: `${v.known} AND NOT ${v.standing}`,
  };
  const counts = Object.values(conditions).map((condition) => `count(*) FILTER (WHERE ${condition})`);
  const [row] = await sql.query(`SELECT ${counts.join(', ')} FROM ${layout.table} v`);
  const named = Object.keys(conditions).map((name, i) => [name, Number(row?.[i])]);
  return Object.fromEntries(named) as Record<keyof typeof conditions, number>;
}

/** What the standing batches did, by the day, month or year of their `asOf`, whichever fits a chart. */
export async function countChanges(sql: Sql, { id, definition }: Dimension) {
  const standing = `FROM dimkeeper.batches WHERE dimension_id = $1 AND status = 'applied' AND ${BRINGS_ROWS}`;
  const [span] = await sql.query(`SELECT max(as_of)::date - min(as_of)::date ${standing}`, [id]);
  const step = stepFor(Number(span?.[0]));
  const sum = (outcome: string) => `sum((counts -> 'members' ->> '${outcome}')::bigint)`;
  const rows = await sql.query<[string, string, string, string, string]>(
    `SELECT date_trunc($2, as_of AT TIME ZONE $3)::date, count(*), ${sum('new')},
       ${sum('versioned')} + ${sum('overwritten')}, ${sum('deleted')} ${standing} GROUP BY 1 ORDER BY 1`,
    [id, step, definition.history.timeZone],
  );
  const changes = rows.map(([from, ...counts]) => {
    const [batches = 0, added = 0, changed = 0, deleted = 0] = counts.map(Number);
    return { from, batches, added, changed, deleted };
  });
  return { batches: changes.reduce((total, { batches }) => total + batches, 0), step, changes };
}
