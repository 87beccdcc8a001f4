// The `feed` store keeps about a hundred records to a row, as parallel arrays that PostgreSQL compresses. A record's
// number is its block's `n` plus its place, counted from 0. A batch has all its records here, or all in the stores with
// a row for each: those of a sharded dimension, which must stay with their member, and those that are older than this store.
// The restatements of members that merges link come last, and always have a row each, which names their member.
import type { Layout } from '../table/layout.js';

/** The letters in `ops`. */
export const OPS = { insert: 'i', update: 'u', retire: 'r', restate: 's' } as const;

/** One member's changes are read with the rest of their block, so a block stays small. */
export const BLOCK_RECORDS = 128;

/** A step between formats, so never changed. */
export function blocksDdl({ stores: { feed }, keyType, dimension: { id } }: Layout): string[] {
  const inline = ['ops', 'tags', 'keys', 'details'].map((column) => `ALTER ${column} SET STORAGE MAIN`);
  return [
    `CREATE TABLE IF NOT EXISTS ${feed} (
      batch bigint NOT NULL, n bigint NOT NULL, ops text NOT NULL,
      tags integer[] NOT NULL, keys ${keyType}[] NOT NULL, details text[] NOT NULL) WITH (toast_tuple_target = 128)`,
    `ALTER TABLE ${feed} REPLICA IDENTITY FULL, ${inline.join(', ')}`,
    `CREATE INDEX IF NOT EXISTS d${id}_feed_batch ON ${feed} (batch, n)`,
    // Every search would have to read a list of pending entries.
    `CREATE INDEX IF NOT EXISTS d${id}_feed_tags ON ${feed} USING gin (tags) WITH (fastupdate = off)`,
  ];
}

/** A member's tag is the first 32 bits of its id. A few members share one, and surrogate keys tell them apart. */
export const tagSql = (member: string): string => `('x' || left(${member}::text, 8))::bit(32)::integer`;

/** The records of the block `f`, as `e`. Places count from 1. */
export const RECORDS =
  'unnest(string_to_array(f.ops, NULL), f.tags, f.keys, f.details) WITH ORDINALITY e (op, tag, key, detail, place)';

/** Conditions on `e`. The planner takes an equality to hold for hardly any record. */
export const IS_CHANGE = `e.op <> '${OPS.restate}'`;
export const IS_RESTATEMENT = `e.op NOT IN ('${OPS.insert}', '${OPS.update}', '${OPS.retire}')`;

export const RECORD_NUMBER = 'f.n + e.place - 1';

/** The columns of the `changes` store, for a record that is a change. Its detail is `changed`. */
export const CHANGE_FIELDS = `${RECORD_NUMBER} AS n,
  CASE e.op WHEN '${OPS.insert}' THEN 'insert' WHEN '${OPS.update}' THEN 'update' ELSE 'retire' END AS op,
  e.key AS surrogate_key, e.detail AS changed`;

/** The columns of the `restatements` store, for a record that is one. Its detail is `from,to,new key`. */
export function restatementFields({ boundType, keyType }: Layout): string {
  const part = (place: number, type: string) => `nullif(split_part(e.detail, ',', ${place}), '')::${type}`;
  return `f.batch, ${RECORD_NUMBER} AS n, ${part(1, boundType)} AS valid_from, ${part(2, boundType)} AS valid_to,
    e.key AS old_key, ${part(3, keyType)} AS new_key`;
}

/** The member whose version has this surrogate key. */
export function memberWithKey(layout: Layout, key: string): string {
  const owner = layout.row('owner');
  return `(SELECT ${owner.member} FROM ${layout.table} owner WHERE ${owner.surrogateKey} = ${key} LIMIT 1)`;
}

/**
 * The rest of a statement that selects a batch's next changes, or restatements, after a record's number. It opens
 * blocks only until it has enough.
 */
export function pageOfBlocks(
  { stores: { feed } }: Layout,
  kind: 'changes' | 'restatements',
  { batch, after, limit }: Record<'batch' | 'after' | 'limit', string>,
): string {
  const start = `coalesce((SELECT max(n) FROM ${feed} WHERE batch = ${batch} AND n <= ${after}), 0)`;
  const others = `length(replace(ops, '${OPS.restate}', ''))`;
  const [count, wanted] = kind === 'changes' ? [others, IS_CHANGE] : [`length(ops) - ${others}`, IS_RESTATEMENT];
  // The page may start at the very end of the first block.
  return `FROM (
      SELECT *, sum(${count}) OVER (ORDER BY n) - (${count}) AS earlier FROM (
        SELECT * FROM ${feed} WHERE batch = ${batch} AND n >= ${start} AND ${count} > 0
        ORDER BY n LIMIT ${limit}::bigint + 1) f) f, ${RECORDS}
    WHERE f.earlier < ${limit}::bigint + ${BLOCK_RECORDS} AND ${wanted} AND ${RECORD_NUMBER} > ${after}
    ORDER BY f.n, e.place LIMIT ${limit}`;
}
