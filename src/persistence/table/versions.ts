import type { Slice } from '../../model/page.js';
import type { Value } from '../../model/value.js';
import type { MemberId, MemberVersion, SurrogateKey } from '../../model/version.js';
import type { Affected } from '../../processing/shortcut.js';
import type { Bound } from '../../time/time.js';
import type { Sql } from '../database.js';
import { linkedMembers } from '../merges/routes.js';
import { Bindings } from '../sql/bindings.js';
import { fetchRows } from '../sql/cursor.js';
import { hiddenArray, identifier, plainArray } from '../sql/sql-text.js';
import { comparison } from './byte-order.js';
import { isStretchedSql, isSuspectSql } from './first-versions.js';
import { type KeyCursor, keyOrder, pageByKey } from './key-order.js';
import type { Layout } from './layout.js';
import { Search } from './search.js';
import { isAudit } from './write-versions.js';

export const COMPARISONS = { eq: '=', ne: 'IS DISTINCT FROM', lt: '<', lte: '<=', gt: '>', gte: '>=' } as const;

/** A test of one key column or value column, by its name. */
export type ColumnTest = { column: string } & (
  | { test: keyof typeof COMPARISONS; value: string }
  | { test: 'in'; values: string[] }
  | { test: 'contains' | 'startsWith'; value: string }
  | { test: 'isNull'; holds: boolean }
);

export interface VersionFilter {
  at?: Bound | undefined;
  current?: boolean | undefined;
  inferred?: boolean | undefined;
  deleted?: boolean | undefined;
  /** Adds the retired versions. */
  retired?: boolean | undefined;
  /** Leaves out placeholders. Members that were not yet seen at a time are for the caller to leave out. */
  seen?: boolean | undefined;
  /** Those that may have been seen by then. The stretched versions of all others are left out here. */
  maybeSeen?: Affected | undefined;
  search?: string | undefined;
  tests?: ColumnTest[] | undefined;
}

const likeText = (text: string) => text.replace(/[\\%_]/g, '\\$&');

function testSql(layout: Layout, test: ColumnTest, bindings: Bindings): string {
  const column = `v.${identifier(test.column)}`;
  const parameter = (value: unknown) => `$${bindings.values.push(value)}`;
  switch (test.test) {
    case 'isNull':
      return `${column} IS ${test.holds ? '' : 'NOT '}NULL`;
    case 'in':
      return `${column} = ANY (${parameter(test.values)})`;
    case 'contains':
      return `${column} LIKE ${parameter(`%${likeText(test.value)}%`)}`;
    case 'startsWith':
      return `${column} LIKE ${parameter(`${likeText(test.value)}%`)}`;
    default:
      return `${column} ${comparison(layout, test.column, COMPARISONS[test.test])} ${parameter(test.value)}`;
  }
}

function filterSql(layout: Layout, filter: VersionFilter, bindings: Bindings): string {
  const v = layout.row('v');
  const is = (condition: string, wanted: boolean | undefined) =>
    wanted === undefined ? [] : `(${condition}) = ${wanted}`;
  return [
    filter.retired ? v.known : v.standing,
    filter.at === undefined ? [] : v.covers(bindings.bind(filter.at, layout.boundType)),
    is(v.present, filter.current),
    is(v.inferred, filter.inferred),
    is(v.deleted, filter.deleted),
    filter.seen ? `NOT ${v.inferred}` : [],
    filter.maybeSeen
      ? `(NOT ${isStretchedSql(layout, ['v'], bindings)} OR ${isSuspectSql(layout, filter.maybeSeen, bindings)})`
      : [],
    filter.search ? new Search(layout, filter.search, bindings).matches() : [],
    (filter.tests ?? []).map((test) => testSql(layout, test, bindings)),
  ]
    .flat()
    .join(' AND ');
}

/** By business key, and then by time. Of a search, only the matches of one rank. */
export async function listVersions(
  sql: Sql,
  layout: Layout,
  filter: VersionFilter,
  rank: number,
  slice: Slice<KeyCursor>,
) {
  const bindings = new Bindings();
  const ranked = filter.search ? new Search(layout, filter.search, bindings).hasRank(rank) : 'true';
  const select = `SELECT ${layout.row('v').all.join(', ')} FROM ${layout.table} v
    WHERE ${ranked} AND ${filterSql(layout, filter, bindings)}`;
  const rows = await sql.query(pageByKey(layout, select, slice, bindings), bindings.values);
  return rows.map((row) => layout.readVersion(row));
}

/** As `listVersions`, but all of them, each with its audit columns as PostgreSQL prints them. */
export async function* streamVersions(sql: Sql, layout: Layout, filter: VersionFilter) {
  const bindings = new Bindings();
  const audit = layout.columns.filter(isAudit).map(({ name }) => `v.${identifier(name)}`);
  const rank = filter.search ? [new Search(layout, filter.search, bindings).rank()] : [];
  const query = `SELECT ${[...audit, layout.row('v').all].join(', ')} FROM ${layout.table} v
    WHERE ${filterSql(layout, filter, bindings)} ORDER BY ${[...rank, keyOrder(layout)].join(', ')}`;
  for await (const rows of fetchRows(sql, query, bindings.values)) {
    yield rows.map((row) => ({ version: layout.readVersion(row, audit.length), audit: row.slice(0, audit.length) }));
  }
}

export async function versionsByKey(sql: Sql, layout: Layout, keys: readonly SurrogateKey[]): Promise<MemberVersion[]> {
  if (keys.length === 0) return [];
  const v = layout.row('v');
  const wanted = `${v.surrogateKey} = ANY ($1::${layout.keyType}[])`;
  // A past state is rolled back by member.
  const owners = `${v.member} = ANY (ARRAY(SELECT ${v.member} FROM ${layout.storedTable} v WHERE ${wanted}))`;
  const query = `SELECT ${v.all.join(', ')} FROM ${layout.table} v WHERE ${wanted} ${layout.past ? `AND ${owners}` : ''}`;
  return (await sql.query(query, [plainArray(keys)])).map((row) => layout.readVersion(row));
}

export interface HistoryWindow {
  retired: boolean;
  /** A version's start and surrogate key. */
  after: readonly Value[] | null;
  limit: number;
}

/** As `historiesOf`, but each member has the versions of all that merges join with it, by start. */
export async function linkedHistories(sql: Sql, layout: Layout, members: readonly MemberId[], window: HistoryWindow) {
  const histories = new Map<MemberId, MemberVersion[]>();
  for (const member of members) histories.set(member, await linkedHistory(sql, layout, member, window));
  return histories;
}

async function linkedHistory(sql: Sql, layout: Layout, member: MemberId, window: HistoryWindow) {
  const histories = await historiesOf(sql, layout, await linkedMembers(sql, layout, member), window);
  const keyOf = ({ surrogateKey }: MemberVersion) => (layout.keyType === 'uuid' ? surrogateKey : BigInt(surrogateKey));
  const precedes = (a: MemberVersion, b: MemberVersion) => (a.from === b.from ? keyOf(a) < keyOf(b) : a.from < b.from);
  return [...histories.values()]
    .flat()
    .sort((a, b) => (precedes(a, b) ? -1 : 1))
    .slice(0, window.limit);
}

/** Each member's versions in time order, up to `limit` for each. */
export async function historiesOf(sql: Sql, layout: Layout, members: readonly MemberId[], window: HistoryWindow) {
  const v = layout.row('v');
  const [from = null, key = null] = window.after ?? [];
  const start = `coalesce($2::${layout.boundType}, '-infinity')`;
  const where = `${window.retired ? v.known : v.standing} AND ${v.from} >= ${start}
    AND coalesce((${v.from}, ${v.surrogateKey}) > ($2, $3::${layout.keyType}), true)`;
  const order = `ORDER BY ${v.from}, ${v.surrogateKey}`;
  const query =
    members.length === 1
      ? `SELECT ${v.all.join(', ')} FROM ${layout.table} v WHERE ${v.member} = ($1::uuid[])[1] AND ${where} ${order} LIMIT ${window.limit}`
      : `SELECT * FROM (
           SELECT row_number() OVER (PARTITION BY ${v.member} ${order}), ${v.all.join(', ')} FROM ${layout.table} v
           WHERE ${v.member} = ANY (${hiddenArray(1, 'uuid')}::uuid[]) AND ${where}) found (dk_place)
         WHERE found.dk_place <= ${window.limit} ORDER BY 1`;
  const rows = await sql.query(query, [plainArray(members), from, key]);
  const histories = new Map(members.map((member) => [member, [] as MemberVersion[]]));
  for (const row of rows) {
    const version = layout.readVersion(row, members.length === 1 ? 0 : 1);
    histories.get(version.member)!.push(version);
  }
  return histories;
}
