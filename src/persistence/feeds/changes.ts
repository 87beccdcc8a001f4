import type { Change } from '../../model/batch.js';
import type { BatchId } from '../../model/log.js';
import { wordAt } from '../../model/member-id.js';
import type { BusinessKey, Value } from '../../model/value.js';
import type { MemberId, SurrogateKey } from '../../model/version.js';
import type { Sql } from '../database.js';
import { fetchRows } from '../sql/cursor.js';
import { quotedArray } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';
import {
  CHANGE_FIELDS,
  IS_CHANGE,
  memberWithKey,
  OPS,
  pageOfBlocks,
  RECORD_NUMBER,
  RECORDS,
  tagSql,
} from './blocks.js';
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

/** The names under which `changed` has the marks that the table has no column for. */
export const MARK_NAMES = { number: 'dk_number', deleted: 'dk_deleted', inferred: 'dk_inferred' } as const;

export function recordedMarks({ dimension: { definition } }: Layout): [name: string, mark: keyof typeof MARK_NAMES][] {
  const marks = (['number', 'deleted', 'inferred'] as const).filter(
    (mark) => definition.columns[mark === 'number' ? 'version' : mark] === null,
  );
  return marks.map((mark) => [MARK_NAMES[mark], mark]);
}

/** What users see of a record. The rest is kept only to read history as it was known. */
export function shownChanges({ op, changed }: Pick<StoredChange, 'op' | 'changed'>): [string, [Value, Value]][] {
  const hidden: string[] = Object.values(MARK_NAMES);
  return op === 'update' ? Object.entries(changed ?? {}).filter(([name]) => !hidden.includes(name)) : [];
}

type ChangeRow = [sortKey: string, op: Change['op'], surrogateKey: string, changed: string | null];

export async function readChanges(sql: Sql, layout: Layout, batch: string, after: string | null, limit: number) {
  const last = 'coalesce($2::bigint, -1)';
  const inRows = `SELECT n, op, surrogate_key, changed, member FROM ${layout.stores.changes}
    WHERE batch = $1 AND n > ${last} ORDER BY n LIMIT $3`;
  const inBlocks = pageOfBlocks(layout, 'changes', { batch: '$1', after: last, limit: '$3' });
  const page = layout.sharded ? inRows : `(${inRows}) UNION ALL (SELECT ${CHANGE_FIELDS}, NULL::uuid ${inBlocks})`;
  const rows = await sql.query(withBusinessKey(layout, page, 'surrogate_key', 'page.n'), [batch, after, limit]);
  return splitKeys<ChangeRow>(layout, rows).map(toChange);
}

/** The batch that filled the empty table keeps no records: it inserted the rows that nothing else did. */
export async function readFirstBatchChanges(sql: Sql, layout: Layout, after: SurrogateKey | null, limit: number) {
  const v = layout.row('v');
  // A count is always planned as a search of the index.
  const inNoBlock = `AND 0 = (SELECT count(*) FROM ${layout.stores.feed} f, unnest(array_positions(f.keys, ${v.surrogateKey})) place
    WHERE f.tags @> ARRAY[${tagSql(v.member)}] AND substr(f.ops, place, 1) = '${OPS.insert}')`;
  const rows = await sql.query(
    `SELECT ${v.key.join(', ')}, ${v.surrogateKey} AS sort_key, 'insert', ${v.surrogateKey}, NULL FROM ${layout.table} v
     WHERE ${v.known} AND ($1::${layout.keyType} IS NULL OR ${v.surrogateKey} > $1) AND NOT EXISTS (
       SELECT FROM ${layout.stores.changes} c
       WHERE c.member = ${v.member} AND c.surrogate_key = ${v.surrogateKey} AND c.op = 'insert')
       ${layout.sharded ? '' : inNoBlock}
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
  const wanted = (key: string) => `coalesce(${key} = ANY ($2::${layout.keyType}[]), true)`;
  // A record whose version the table has lost goes by its tag alone, so that an erasure still reaches it.
  const inBlocks = `UNION ALL SELECT ${CHANGE_FIELDS}, f.batch FROM ${layout.stores.feed} f, ${RECORDS}
    WHERE f.tags @> ARRAY[$3::integer] AND e.tag = $3 AND ${IS_CHANGE} AND ${wanted('e.key')}
      AND coalesce(${memberWithKey(layout, 'e.key')} = $1, true)`;
  const rows = await sql.query<[...ChangeRow, batch: string]>(
    `SELECT n, op, surrogate_key, changed, batch FROM ${layout.stores.changes}
     WHERE member = $1 AND ${wanted('surrogate_key')} ${layout.sharded ? '' : inBlocks}`,
    layout.sharded ? [member, keys] : [member, keys, wordAt(member, 0)],
  );
  return rows
    .map(([n, op, key, changed, batch]): MemberChangeRecord => ({
      ...toChange([[], [n, op, key, changed]]),
      batch: Number(batch),
    }))
    .sort((a, b) => a.batch - b.batch || Number(a.sortKey) - Number(b.sortKey));
}

export async function rewriteChanges(sql: Sql, layout: Layout, member: MemberId, records: MemberChangeRecord[]) {
  const { stores, keyType } = layout;
  const given = `unnest($2::bigint[], $3::bigint[], $4::${keyType}[], $5::text[]) u (batch, n, key, changed)`;
  const values = [
    records.map(({ batch }) => batch),
    records.map(({ sortKey }) => sortKey),
    records.map(({ surrogateKey }) => surrogateKey),
    records.map(({ changed }) => JSON.stringify(changed)),
  ];
  await sql.query(
    `UPDATE ${stores.changes} c SET changed = u.changed FROM ${given}
     WHERE c.member = $1 AND c.batch = u.batch AND c.n = u.n`,
    [member, ...values],
  );
  if (layout.sharded) return;
  await sql.query(
    `WITH u AS MATERIALIZED (
       SELECT jsonb_object_agg(concat_ws(' ', batch, n, key), changed) AS changed FROM ${given})
     UPDATE ${stores.feed} f SET details = ARRAY(
       SELECT coalesce((SELECT changed FROM u) ->> concat_ws(' ', f.batch, ${RECORD_NUMBER}, e.key), e.detail)
       FROM ${RECORDS} ORDER BY e.place)
     WHERE f.tags @> ARRAY[$1::integer]`,
    [wordAt(member, 0), ...values],
  );
}

/** Past changes go by the columns' new names, so that an erasure finds them. */
export async function renameInChanges(sql: Sql, { stores }: Layout, renames: ReadonlyMap<string, string>) {
  if (renames.size === 0) return;
  const values = [JSON.stringify(Object.fromEntries(renames)), [...renames.keys()]];
  const renamed = (changed: string) =>
    `(SELECT json_object_agg(coalesce($1::jsonb ->> c.key, c.key), c.value)::text FROM json_each(${changed}::json) c)`;
  await sql.query(
    `UPDATE ${stores.changes} SET changed = ${renamed('changed')} WHERE changed::jsonb ?| $2::text[]`,
    values,
  );
  const affected = `CASE WHEN e.op IN ('${OPS.update}', '${OPS.retire}') THEN e.detail::jsonb ?| $2::text[] END`;
  await sql.query(
    `UPDATE ${stores.feed} f SET details = ARRAY(
       SELECT CASE WHEN ${affected} THEN ${renamed('e.detail')} ELSE e.detail END FROM ${RECORDS} ORDER BY e.place)
     WHERE EXISTS (SELECT FROM ${RECORDS} WHERE ${affected})`,
    values,
  );
}

type Changed = NonNullable<StoredChange['changed']>;

/** Rewrites the past changes of these columns, so that they stay values of the columns' types. */
export async function convertInChanges(
  sql: Sql,
  { stores }: Layout,
  converts: ReadonlyMap<string, (value: string) => string>,
) {
  if (converts.size === 0) return;
  const converted = (text: string) => {
    const columns = Object.entries(JSON.parse(text) as Changed).map(([name, values]) => [
      name,
      values.map((value) => (value === null ? null : (converts.get(name)?.(value) ?? value))),
    ]);
    return JSON.stringify(Object.fromEntries(columns));
  };
  const names = [[...converts.keys()]];
  const inRows = `SELECT batch, n, changed FROM ${stores.changes} WHERE changed::jsonb ?| $1::text[] ORDER BY batch, n`;
  for await (const rows of fetchRows<[string, string, string]>(sql, inRows, names)) {
    await sql.query(
      `UPDATE ${stores.changes} c SET changed = u.changed
       FROM unnest($1::bigint[], $2::bigint[], $3::text[]) u (batch, n, changed) WHERE c.batch = u.batch AND c.n = u.n`,
      [rows.map(([batch]) => batch), rows.map(([, n]) => n), rows.map(([, , changed]) => converted(changed))],
    );
  }
  const inBlocks = `SELECT batch, n, ops, to_json(details) FROM ${stores.feed} f WHERE EXISTS (
    SELECT FROM ${RECORDS} WHERE CASE WHEN e.op = '${OPS.update}' THEN e.detail::jsonb ?| $1::text[] END)`;
  for await (const blocks of fetchRows<[string, string, string, string]>(sql, inBlocks, names)) {
    const details = blocks.map(([, , ops, texts]) =>
      quotedArray(
        (JSON.parse(texts) as Value[]).map((text, i) => (text && ops[i] === OPS.update ? converted(text) : text)),
      ),
    );
    await sql.query(
      `UPDATE ${stores.feed} f SET details = u.details::text[]
       FROM unnest($1::bigint[], $2::bigint[], $3::text[]) u (batch, n, details) WHERE f.batch = u.batch AND f.n = u.n`,
      [blocks.map(([batch]) => batch), blocks.map(([, n]) => n), details],
    );
  }
}
