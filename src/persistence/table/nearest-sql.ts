// The statement of `NearestSearch`. It takes arrays of members and bounds, and gives a row for each pair, in order.
import type { Layout } from './layout.js';
import { positionSql } from './pin-layout.js';

function parts(layout: Layout, columns: readonly number[], whole: boolean) {
  const v = layout.row('v');
  const at = `coalesce(p.bound, ${layout.dimension.definition.history.allowFuture ? layout.now : `'infinity'`})`;
  const fields = [v.surrogateKey, v.durableKey, v.deleted, v.inferred, ...columns.map((column) => v.values[column])];
  if (whole) fields.push(...v.all);
  return { v, at, fields };
}

/** Each probe is one descent of the member index, and a second only for a miss, however long the member's history. */
export function searchSql(layout: Layout, columns: readonly number[], whole: boolean): string {
  const { v, at, fields } = parts(layout, columns, whole);
  const versions = `${fields.join(', ')} FROM ${layout.table} v WHERE ${v.member} = p.member AND ${v.standing}`;
  // The subqueries hide the arrays' lengths. Knowing them, PostgreSQL would plan each call afresh.
  return `SELECT CASE WHEN p.n = 1 THEN (${positionSql(layout)}) END, nearest.*
    FROM unnest((SELECT $1::uuid[]), (SELECT $2::${layout.boundType}[])) WITH ORDINALITY p (member, bound, n)
    LEFT JOIN LATERAL (
      (SELECT CASE WHEN ${v.to} <= ${at} THEN 'before' ELSE 'covers' END, ${versions} AND ${v.from} <= ${at}
        ORDER BY ${v.from} DESC LIMIT 1)
      UNION ALL
      (SELECT 'after', ${versions} ORDER BY ${v.from} LIMIT 1)
      LIMIT 1
    ) nearest ON true
    ORDER BY p.n`;
}

/** Citus has no such lateral join, so the workers sort each member's versions. `ANY` rules out the other shards. */
export function shardedSearchSql(layout: Layout, columns: readonly number[], whole: boolean): string {
  const { v, at, fields } = parts(layout, columns, whole);
  const place = `CASE WHEN ${v.from} > ${at} THEN 'after' WHEN ${v.to} <= ${at} THEN 'before' ELSE 'covers' END`;
  return `WITH nearest AS MATERIALIZED (
      SELECT DISTINCT ON (${v.member}, p.n) ${[place, ...fields].map((field, i) => `${field} AS c${i}`).join(', ')}, p.n
      FROM unnest($1::uuid[], $2::${layout.boundType}[]) WITH ORDINALITY p (member, bound, n)
      JOIN ${layout.table} v ON ${v.member} = p.member
      WHERE ${v.member} = ANY ($1::uuid[]) AND ${v.standing}
      ORDER BY ${v.member}, p.n, CASE WHEN ${v.from} <= ${at} THEN ${v.from} END DESC NULLS LAST, ${v.from})
    SELECT CASE WHEN p.n = 1 THEN (${positionSql(layout)}) END, nearest.*
    FROM generate_series(1, cardinality($1::uuid[])) p (n) LEFT JOIN nearest USING (n)
    ORDER BY p.n`;
}
