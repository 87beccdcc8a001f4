// SQL that rolls a table's rows back to an edit. Each later record has what its row held before, so the earliest record
// of a column gives its value. These are gathered as the JSON object `dk_was`, beside the row as it is today.
import { MEMBER_COLUMN } from '../../model/definition.js';
import { OPS, tagSql } from '../feeds/blocks.js';
import { identifier, literal } from '../sql/sql-text.js';
import { Layout } from './layout.js';

/** The member of `dk_was` that a row has if it was not there yet. */
const INSERTED = 'dk_later';

/** What a record says of its row, as `was`. */
const beforeSql = (isInsert: string, changed: string) =>
  `json_each((CASE WHEN ${isInsert} THEN '{"${INSERTED}":[true]}' ELSE ${changed} END)::json) was`;

/** The time that an edit `e` which is no batch wrote into audit columns. A batch writes that of its acceptance. */
const UNBATCHED_STAMP = 'coalesce(e.begun_at, e.made_at)';

/** Gathers `dk_written`: when a row had been inserted, and last updated. */
const writtenSql = (isInsert: string, stamp: string, order: string) =>
  `jsonb_object_agg(CASE WHEN ${isInsert} THEN 'inserted' ELSE 'updated' END, ${stamp} ORDER BY ${order})`;

/** One member's rows as `t`, with `dk_was` and `dk_written`. Its blocks are read once, however many rows it has. */
export function blockRowsSql({ dimension, stores, storedTable }: Layout, edit: string, member: string): string {
  const tag = tagSql(member);
  const key = `t.${identifier(dimension.definition.columns.surrogateKey)}::text`;
  const ofFeed = `e.feed = f.batch AND e.dimension_id = ${dimension.id}`;
  const records = `(
      SELECT f.*, (SELECT e.n FROM dimkeeper.edits e WHERE ${ofFeed}) AS edit
      FROM ${stores.feed} f WHERE f.tags @> ARRAY[${tag}] OFFSET 0) f,
    unnest(array_positions(f.tags, ${tag})) place`;
  const op = 'substr(f.ops, place, 1)';
  const was = `SELECT jsonb_object_agg(key, was) FROM (
    SELECT f.keys[place] AS key, jsonb_object_agg(was.key, was.value -> 0 ORDER BY f.edit DESC, f.n DESC, place DESC) AS was
    FROM ${records}, ${beforeSql(`${op} = '${OPS.insert}'`, 'f.details[place]')}
    WHERE f.edit > ${edit} AND ${op} <> '${OPS.restate}' GROUP BY 1) by_row`;
  const written = `SELECT jsonb_object_agg(key, written) FROM (
    SELECT key, ${writtenSql('is_insert', 'stamp', 'edit NULLS FIRST, batch')} AS written FROM (
      SELECT f.keys[place] AS key, ${op} = '${OPS.insert}' AS is_insert, f.edit, f.batch
      FROM ${records} WHERE ${op} <> '${OPS.restate}'
      UNION ALL SELECT surrogate_key, op = 'insert', NULL, batch FROM ${stores.changes} WHERE member = ${member}) f,
      LATERAL (SELECT coalesce((SELECT accepted_at FROM dimkeeper.batches WHERE id = f.batch),
        (SELECT ${UNBATCHED_STAMP} FROM dimkeeper.edits e WHERE ${ofFeed})) AS stamp) stamped
    WHERE coalesce(f.edit, 0) <= ${edit} GROUP BY 1) by_row`;
  return `(SELECT t.*, (${was}) -> ${key} AS dk_was, (${written}) -> ${key} AS dk_written
    FROM ${storedTable} t WHERE t.${MEMBER_COLUMN} = ${member} OFFSET 0) t`;
}

/** The same for all rows of a sharded table. Workers cannot read the journal, so they are sent what they need of it. */
export function shardedRowsSql(layout: Layout, edit: string): string {
  const { dimension, stores, storedTable, columns } = layout;
  const ofRow = `c.member = t.${MEMBER_COLUMN} AND c.surrogate_key = t.${identifier(dimension.definition.columns.surrogateKey)}`;
  const later = `(SELECT jsonb_object_agg(feed, n) FROM dimkeeper.edits
    WHERE dimension_id = ${dimension.id} AND n > ${edit} AND feed IS NOT NULL)`;
  const stamps = `(SELECT jsonb_object_agg(e.feed, jsonb_build_array(e.n, coalesce(b.accepted_at, ${UNBATCHED_STAMP})))
    FROM dimkeeper.edits e LEFT JOIN dimkeeper.batches b ON b.id = e.feed
    WHERE e.dimension_id = ${dimension.id} AND e.n <= ${edit} AND e.feed IS NOT NULL)`;
  const stamp = `${stamps} -> c.batch::text`;
  const written = columns.some(({ role }) => role === 'updatedAt' || role === 'changedAt')
    ? `(SELECT ${writtenSql("c.op = 'insert'", `${stamp} -> 1`, `${stamp} -> 0`)}
        FROM ${stores.changes} c WHERE ${ofRow} AND ${stamps} ? c.batch::text)`
    : 'NULL::jsonb';
  return `(SELECT t.*, later.was AS dk_was, ${written} AS dk_written FROM ${storedTable} t, LATERAL (
    SELECT jsonb_object_agg(was.key, was.value -> 0 ORDER BY ${later} -> c.batch::text DESC, c.n DESC) AS was
    FROM ${stores.changes} c, ${beforeSql("c.op = 'insert'", 'c.changed')}
    WHERE ${ofRow} AND ${later} ? c.batch::text) later) t`;
}

/** Holds for a row `t` that was there. */
export const WAS_THERE = `(t.dk_was ? '${INSERTED}') IS NOT TRUE`;

/** What a record of `t` has under this name, in the form that `read` gives its text, or else `otherwise`. */
export function wasSql(name: string, read: (text: string) => string, otherwise: string): string {
  return `CASE WHEN t.dk_was ? ${literal(name)} THEN ${read(`(t.dk_was ->> ${literal(name)})`)} ELSE ${otherwise} END`;
}
