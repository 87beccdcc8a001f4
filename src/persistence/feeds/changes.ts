import type { Change } from '../../model/batch.js';
import type { BatchId } from '../../model/log.js';
import type { BusinessKey, Value } from '../../model/value.js';
import type { MemberId, SurrogateKey } from '../../model/version.js';
import type { Sql } from '../database.js';
import type { Layout } from '../table/layout.js';
import { splitKeys, withBusinessKey } from './record-keys.js';

export interface StoredChange {
  /** What the batch's changes are sorted by. */
  sortKey: string;
  op: Change['op'];
  surrogateKey: SurrogateKey;
  key: BusinessKey;
  /** By column, as the table holds them. */
  changed: Record<string, [before: Value, after: Value]> | null;
}

type ChangeRow = [sortKey: string, op: Change['op'], surrogateKey: string, changed: string | null];

export async function readChanges(sql: Sql, layout: Layout, batch: string, after: string | null, limit: number) {
  const page = `SELECT n, op, surrogate_key, changed, member FROM ${layout.stores.changes}
    WHERE batch = $1 AND n > coalesce($2::bigint, -1) ORDER BY n LIMIT $3`;
  const rows = await sql.query(withBusinessKey(layout, page, 'surrogate_key', 'page.n'), [batch, after, limit]);
  return splitKeys<ChangeRow>(layout, rows).map(toChange);
}

/** The batch that filled the empty table keeps no records: it inserted the rows that nothing else did. */
export async function readFirstBatchChanges(sql: Sql, layout: Layout, after: SurrogateKey | null, limit: number) {
  const v = layout.row('v');
  const rows = await sql.query(
    `SELECT ${v.key.join(', ')}, ${v.surrogateKey} AS sort_key, 'insert', ${v.surrogateKey}, NULL FROM ${layout.table} v
     WHERE ${v.known} AND ($1::${layout.keyType} IS NULL OR ${v.surrogateKey} > $1) AND NOT EXISTS (
       SELECT FROM ${layout.stores.changes} c
       WHERE c.member = ${v.member} AND c.surrogate_key = ${v.surrogateKey} AND c.op = 'insert')
     ORDER BY ${v.surrogateKey} LIMIT $2`,
    [after, limit],
  );
  return splitKeys<ChangeRow>(layout, rows).map(toChange);
}

function toChange([key, [sortKey, op, surrogateKey, changed]]: [BusinessKey, ChangeRow]): StoredChange {
  return { sortKey, op, surrogateKey, key, changed: JSON.parse(changed ?? 'null') as StoredChange['changed'] };
}

export interface MemberChangeRecord extends Omit<StoredChange, 'key'> {
  batch: BatchId;
}

/** A member's records in the order in which they were written; with `keys`, only those of these versions. */
export async function changesOfMember(sql: Sql, layout: Layout, member: MemberId, keys: SurrogateKey[] | null) {
  const rows = await sql.query<[...ChangeRow, batch: string]>(
    `SELECT n, op, surrogate_key, changed, batch FROM ${layout.stores.changes}
     WHERE member = $1 AND coalesce(surrogate_key = ANY ($2::${layout.keyType}[]), true)`,
    [member, keys],
  );
  return rows
    .map(([n, op, key, changed, batch]): MemberChangeRecord => ({
      ...toChange([[], [n, op, key, changed]]),
      batch: Number(batch),
    }))
    .sort((a, b) => a.batch - b.batch);
}

export async function rewriteChanges(sql: Sql, { stores }: Layout, member: MemberId, records: MemberChangeRecord[]) {
  await sql.query(
    `UPDATE ${stores.changes} c SET changed = u.changed FROM unnest($2::bigint[], $3::bigint[], $4::text[]) u (batch, n, changed)
     WHERE c.member = $1 AND c.batch = u.batch AND c.n = u.n`,
    [
      member,
      records.map(({ batch }) => batch),
      records.map(({ sortKey }) => sortKey),
      records.map(({ changed }) => JSON.stringify(changed)),
    ],
  );
}

/** Past changes go by the columns' new names, so that an erasure finds them. */
export async function renameInChanges(sql: Sql, { stores }: Layout, renames: ReadonlyMap<string, string>) {
  if (renames.size === 0) return;
  await sql.query(
    `UPDATE ${stores.changes} SET changed = (
       SELECT json_object_agg(coalesce($1::jsonb ->> key, key), value)::text FROM json_each(changed::json))
     WHERE changed::jsonb ?| $2::text[]`,
    [JSON.stringify(Object.fromEntries(renames)), [...renames.keys()]],
  );
}
