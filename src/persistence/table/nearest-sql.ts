// The statement of `NearestSearch`. It takes arrays of members and bounds, and gives a row for each pair, in order.
import { routeJoinSql } from '../merges/routes.js';
import { memberText } from '../sql/sql-text.js';
import type { Layout } from './layout.js';
import { positionSql } from './pin-layout.js';

function parts(layout: Layout, columns: readonly number[], whole: boolean) {
  const v = layout.row('v');
  // The present of a past state comes with the probes.
  const at = `coalesce(p.bound, ${layout.dimension.definition.history.allowFuture && !layout.past ? layout.now : `'infinity'`})`;
  const fields = [v.surrogateKey, v.durableKey, v.deleted, v.inferred, ...columns.map((column) => v.values[column])];
  if (whole) fields.push(...v.all);
  return { v, at, fields };
}

/** The probes as `p`, each with the member whose versions answer it. Where that is another, `led` has its id and key. */
function probesSql(layout: Layout, arrays: string, at: string): string {
  const given = `unnest(${arrays}) WITH ORDINALITY p (member, bound, n)`;
  if (!layout.dimension.merged) return given;
  return `(SELECT coalesce(r.target, p.member) AS member, p.bound, p.n, ${memberText('r.target')} || l.key AS led
    FROM ${given} ${routeJoinSql(layout, 'p.member', at)} OFFSET 0) p`;
}

const ledSql = ({ dimension }: Layout) => (dimension.merged ? 'p.led' : 'NULL');

/** Each probe is one descent of the member index, and a second only for a miss, however long the member's history. */
export function searchSql(layout: Layout, columns: readonly number[], whole: boolean): string {
  const { v, at, fields } = parts(layout, columns, whole);
  const versions = `${fields.join(', ')} FROM ${layout.rowsOf('p.member')} v WHERE ${v.member} = p.member AND ${v.standing}`;
  // The subqueries hide the arrays' lengths. Knowing them, PostgreSQL would plan each call afresh.
  return `SELECT CASE WHEN p.n = 1 THEN (${positionSql(layout)}) END, nearest.*, ${ledSql(layout)}
    FROM ${probesSql(layout, `(SELECT $1::uuid[]), (SELECT $2::${layout.boundType}[])`, at)}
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
  const probes = probesSql(layout, `$1::uuid[], $2::${layout.boundType}[]`, at);
  const pruned = layout.dimension.merged ? '' : `${v.member} = ANY ($1::uuid[]) AND`;
  return `WITH nearest AS MATERIALIZED (
      SELECT DISTINCT ON (${v.member}, p.n) ${[place, ...fields].map((field, i) => `${field} AS c${i}`).join(', ')}, p.n
      FROM ${probes}
      JOIN ${layout.table} v ON ${v.member} = p.member
      WHERE ${pruned} ${v.standing}
      ORDER BY ${v.member}, p.n, CASE WHEN ${v.from} <= ${at} THEN ${v.from} END DESC NULLS LAST, ${v.from})
    SELECT CASE WHEN p.n = 1 THEN (${positionSql(layout)}) END, nearest.*, ${ledSql(layout)}
    FROM ${probes} LEFT JOIN nearest USING (n)
    ORDER BY p.n`;
}
