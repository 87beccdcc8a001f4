import { valueColumns } from '../../model/definition.js';
import type { Slice } from '../../model/page.js';
import type { MemberVersion } from '../../model/version.js';
import type { Affected } from '../../processing/shortcut.js';
import type { Bound } from '../../time/time.js';
import type { Sql, TextRow } from '../database.js';
import { Bindings } from '../sql/bindings.js';
import { fetchRows } from '../sql/cursor.js';
import { isStretchedSql, isSuspectSql } from './first-versions.js';
import { keyOrder, pageByKey, type KeyCursor } from './key-order.js';
import type { Layout } from './layout.js';

export interface Difference {
  /** The one by which the list is sorted. */
  anchor: MemberVersion;
  before: MemberVersion | null;
  after: MemberVersion | null;
  /** Whether there are two versions, and their values differ. */
  changed: boolean;
}

export interface Moments {
  from: Bound;
  /** Null for the current versions. */
  to: Bound | null;
  /** Whether a version that is marked deleted stands for no member. */
  skipsDeleted: boolean;
  /** Leaves out placeholders, and adds the members that may not yet have been seen, for the caller to judge. */
  seen: boolean;
  /** Of those that have one version at both times, the only ones that may have been first seen in between. */
  newcomers?: Affected | undefined;
}

function differencesSql(layout: Layout, moments: Moments, bindings: Bindings): string {
  const { definition } = layout.dimension;
  const [v, o] = [layout.row('v'), layout.row('o')];
  const [from, to] = [moments.from, moments.to].map((bound) => bound && bindings.bind(bound, layout.boundType));
  const holds = (row: typeof v, bound: string | null | undefined) => {
    const marks = [...(moments.skipsDeleted ? [row.deleted] : []), ...(moments.seen ? [row.inferred] : [])];
    return `(${[bound ? row.covers(bound) : row.present, ...marks].join(' AND NOT ')})`;
  };
  const own = valueColumns(definition).flatMap(({ role }, i) => (role === 'own' ? i : []));
  const differs = own.map((i) => `${v.values[i]} IS DISTINCT FROM ${o.values[i]}`).join(' OR ') || 'false';
  const changed = `(${o.member} IS NOT NULL AND (${differs}))`;
  const reasons = [`(${o.member} IS NULL AND ${holds(v, from)} <> ${holds(v, to)})`, changed];
  if (moments.seen) {
    const mayDiffer = `(${o.member} IS NOT NULL OR ${isSuspectSql(layout, moments.newcomers, bindings)})`;
    reasons.push(`(${isStretchedSql(layout, ['v', 'o'], bindings)} AND ${mayDiffer})`);
  }
  // Each member is anchored on its later version or, where it has none, on its earlier one.
  const anchors = moments.seen ? `(${holds(v, from)} OR ${holds(v, to)})` : `${holds(v, from)} <> ${holds(v, to)}`;
  // Left to itself, the planner would roll the whole table back for one page.
  const others = layout.past && !layout.sharded ? `LATERAL ${layout.rowsOf(v.member)}` : layout.table;
  return `SELECT ${v.all.join(', ')}, ${o.all.join(', ')}, ${holds(v, from)}, ${holds(v, to)}, ${changed}
    FROM ${layout.table} v
    LEFT JOIN ${others} o ON ${o.member} = ${v.member} AND ${o.surrogateKey} <> ${v.surrogateKey}
      AND (${holds(o, from)} OR ${holds(o, to)})
    WHERE ${anchors} AND (${o.member} IS NULL OR ${holds(v, to)}) AND (${reasons.join(' OR ')})`;
}

function readDifference(layout: Layout, row: TextRow): Difference {
  const [isBefore, isAfter, changed = false] = row.slice(-3).map((flag) => flag === 't');
  const width = (row.length - 3) / 2;
  const anchor = layout.readVersion(row);
  const other = row[width] === null ? null : layout.readVersion(row, width);
  return { anchor, before: isBefore ? anchor : other, after: isAfter ? anchor : null, changed };
}

/** The members that are there at only one of two times, or with other values, by business key. */
export async function listDifferences(sql: Sql, layout: Layout, moments: Moments, slice: Slice<KeyCursor>) {
  const bindings = new Bindings();
  // The planner cannot tell how many rows of the past will pass, and would roll them all back in order to sort them.
  if (layout.past && !layout.sharded) await sql.query('SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off');
  const query = pageByKey(layout, differencesSql(layout, moments, bindings), slice, bindings);
  return (await sql.query(query, bindings.values)).map((row) => readDifference(layout, row));
}

/** As `listDifferences`, but all of them. */
export async function* streamDifferences(sql: Sql, layout: Layout, moments: Moments) {
  const bindings = new Bindings();
  const query = `${differencesSql(layout, moments, bindings)} ORDER BY ${keyOrder(layout)}`;
  for await (const rows of fetchRows(sql, query, bindings.values)) yield rows.map((row) => readDifference(layout, row));
}
