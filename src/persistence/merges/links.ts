// The store `links` has a row for each member that a merge has ever named: its business key, since it may have no version,
// the merge that stands from it, and the time of the rename that stands to it.
import type { BatchId, MemberRecord } from '../../model/log.js';
import type { Merge } from '../../model/merge.js';
import type { BusinessKey } from '../../model/value.js';
import type { MemberId, SurrogateKey } from '../../model/version.js';
import type { Bound } from '../../time/time.js';
import type { Sql, TextRow } from '../database.js';
import { hiddenArray, memberText, plainArray, quotedArray } from '../sql/sql-text.js';
import { Layout } from '../table/layout.js';
import { standingRoutesSql } from './routes.js';

const MERGE_FIELDS = `${memberText('member')}, ${memberText('into_member')}, merged_at, is_rename, batch, n`;

function readMerge(layout: Layout, [member, into, at, rename, batch, n]: TextRow): Merge {
  return {
    member: member!,
    into: into!,
    at: layout.readBound(at!),
    rename: rename === 't',
    batch: Number(batch),
    n: Number(n),
  };
}

/**
 * The standing merges that matter to these, which come or go: those that lead to a member that is merged away, and all
 * that a lookup may follow from there. A survivor's other duplicates matter only to a rename.
 */
export async function mergesAround(sql: Sql, layout: Layout, merges: readonly Merge[]): Promise<Merge[]> {
  const found = new Map<MemberId, Merge>();
  /** By member: whether all that is merged into it is wanted. */
  const reached = new Map<MemberId, boolean>();
  let next: MemberId[] = [];
  const reach = (member: MemberId, whole: boolean) => {
    if (reached.has(member) && (reached.get(member) || !whole)) return;
    reached.set(member, whole);
    next.push(member);
  };
  const renames = merges.some(({ rename }) => rename);
  for (const { member } of merges) reach(member, true);
  for (const { into } of merges) reach(into, renames);
  while (next.length > 0) {
    const rows = await sql.query(
      `SELECT ${MERGE_FIELDS} FROM ${layout.stores.links} WHERE into_member IS NOT NULL
         AND (member = ANY ($1::uuid[]) OR (is_rename AND into_member = ANY ($1::uuid[])) OR into_member = ANY ($2::uuid[]))`,
      [plainArray(next), plainArray(next.filter((member) => reached.get(member)))],
    );
    next = [];
    for (const merge of rows.map((row) => readMerge(layout, row))) {
      found.set(merge.member, merge);
      reach(merge.member, reached.get(merge.into) ?? renames);
      reach(merge.into, renames);
    }
  }
  return [...found.values()];
}

export interface MergeFilter {
  batch?: BatchId;
  /** On either side. */
  member?: MemberId | undefined;
  after?: [batch: string, n: string] | undefined;
  limit?: number;
}

/** Those that stand, in the order in which they were made. */
export async function findMerges(sql: Sql, layout: Layout, { batch, member, after, limit }: MergeFilter) {
  if (!layout.dimension.merged) return [];
  const rows = await sql.query(
    `SELECT ${MERGE_FIELDS} FROM ${layout.stores.links}
     WHERE into_member IS NOT NULL AND ($1::bigint IS NULL OR batch = $1)
       AND ($2::uuid IS NULL OR member = $2 OR into_member = $2) AND (batch, n) > ($3::bigint, $4::bigint)
     ORDER BY batch, n LIMIT $5`,
    [batch ?? null, member ?? null, ...(after ?? [0, 0]), limit ?? null],
  );
  return rows.map((row) => readMerge(layout, row));
}

/** A member that is new to the store must come with its key. */
export async function saveLinks(
  sql: Sql,
  { stores, boundType }: Layout,
  links: { member: MemberId; key: BusinessKey | undefined; merge: Merge | undefined; renamedAt: Bound | null }[],
): Promise<void> {
  const column = (of: (link: (typeof links)[number]) => { toString(): string } | null | undefined) =>
    quotedArray(links.map((link) => of(link)?.toString() ?? null));
  await sql.query(
    `INSERT INTO ${stores.links} AS l
     SELECT * FROM unnest($1::uuid[], $2::text[], $3::uuid[], $4::${boundType}[], $5::boolean[], $6::bigint[], $7::integer[], $8::${boundType}[])
     ON CONFLICT (member) DO UPDATE SET (key, into_member, merged_at, is_rename, batch, n, renamed_at) = (
       coalesce(excluded.key, l.key), excluded.into_member, excluded.merged_at, excluded.is_rename, excluded.batch,
       excluded.n, excluded.renamed_at)`,
    [
      column(({ member }) => member),
      column(({ key }) => key && JSON.stringify(key)),
      ...(['into', 'at', 'rename', 'batch', 'n'] as const).map((field) => column(({ merge }) => merge?.[field])),
      column(({ renamedAt }) => renamedAt),
    ],
  );
}

export async function linkedKeys(sql: Sql, { stores, dimension }: Layout, members: Iterable<MemberId>) {
  const query = `SELECT ${memberText('member')}, key FROM ${stores.links} WHERE member = ANY ($1::uuid[])`;
  const rows = dimension.merged ? await sql.query<[MemberId, string]>(query, [plainArray([...members])]) : [];
  return new Map(rows.map(([member, key]) => [member, JSON.parse(key) as BusinessKey]));
}

const blankKey = ({ dimension }: Layout) => JSON.stringify(dimension.definition.businessKey.map(() => null));

/** For members whose rows have a key again, after their erasure was lifted. */
export async function restoreKeys(sql: Sql, layout: Layout, keys: ReadonlyMap<MemberId, BusinessKey>): Promise<void> {
  await sql.query(
    `UPDATE ${layout.stores.links} l SET key = u.key FROM unnest($1::uuid[], $2::text[]) u (member, key)
     WHERE l.member = u.member AND l.key = $3 AND u.key <> $3`,
    [plainArray([...keys.keys()]), quotedArray([...keys.values()].map((key) => JSON.stringify(key))), blankKey(layout)],
  );
}

/** Of these members, those whose key is erased keep none in the store. */
export async function blankErasedKeys(sql: Sql, layout: Layout, members: Iterable<MemberId>): Promise<void> {
  const { stores, dimension } = layout;
  if (!dimension.merged) return;
  const erased = await sql.query<[string]>(
    `SELECT member FROM ${stores.members} WHERE member = ANY ($1::uuid[]) AND (erased::json ->> 'key')::boolean`,
    [plainArray([...members])],
  );
  await sql.query(`UPDATE ${stores.links} SET key = $2 WHERE member = ANY ($1::uuid[])`, [
    plainArray(erased.flat()),
    blankKey(layout),
  ]);
}

export async function membersMergedAway(sql: Sql, { stores }: Layout): Promise<MemberId[]> {
  return (
    await sql.query<[MemberId]>(`SELECT ${memberText('member')} FROM ${stores.links} WHERE into_member IS NOT NULL`)
  ).flat();
}

/** Gives each of these complete records its `link`, if it has one. */
export async function readLinks(sql: Sql, layout: Layout, records: readonly MemberRecord[]): Promise<void> {
  const { stores, dimension } = layout;
  if (!dimension.merged) return;
  const rows = await sql.query<[MemberId, string | null, string | null, MemberId | null, string]>(
    `SELECT ${memberText('l.member')}, renamed_at, merged_at, ${memberText('r.target')}, l.key FROM ${stores.links} l
     LEFT JOIN ${standingRoutesSql(layout)} r ON r.member = l.member AND r.valid_to IS NULL
     WHERE l.member = ANY (${hiddenArray(1, 'uuid')}::uuid[])`,
    [plainArray(records.map(({ member }) => member))],
  );
  if (rows.length === 0) return;
  const survivors = dimension.definition.columns.survivorKey === null ? [] : rows.flatMap((row) => row[3] ?? []);
  const durableKeys = await durableKeysOf(sql, layout, survivors);
  const byMember = new Map(records.map((record) => [record.member, record]));
  for (const [member, from, to, survivor, key] of rows) {
    const record = byMember.get(member)!;
    // A member whose versions were all cut off before they were written may have its key nowhere else.
    record.key ??= JSON.parse(key) as BusinessKey;
    record.link = {
      from: from && layout.readBound(from),
      to: to && layout.readBound(to),
      survivorKey: durableKeys.get(survivor ?? '') ?? null,
    };
  }
}

async function durableKeysOf(sql: Sql, layout: Layout, members: MemberId[]): Promise<Map<MemberId, SurrogateKey>> {
  if (members.length === 0) return new Map();
  const v = layout.row('v');
  // While the column is being added it is still empty, and the first version's key is about to fill it.
  const rows = await sql.query<[MemberId, SurrogateKey]>(
    `SELECT DISTINCT ON (${v.member}) ${memberText(v.member)}, coalesce(${v.durableKey}, ${v.surrogateKey}) FROM ${layout.table} v
     WHERE ${v.member} = ANY ($1::uuid[]) ORDER BY ${v.member}, ${v.standing} DESC, ${v.from}`,
    [plainArray([...new Set(members)])],
  );
  return new Map(rows);
}
