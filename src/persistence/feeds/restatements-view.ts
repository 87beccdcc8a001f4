import type { Definition } from '../../model/definition.js';
import { linkedKeySql } from '../merges/keys-view.js';
import { ledAnswersSql } from '../merges/routes.js';
import type { Layout } from '../table/layout.js';
import { IS_RESTATEMENT, memberWithKey, RECORDS, restatementFields } from './blocks.js';

/** Unquoted, in the schema of the dimension table. */
export function restatementsViewName({ table }: Definition): string {
  return `${table.name}_restatements`;
}

/**
 * The restatement feed for SQL tools, row for row. The business key is one JSON column, so that no name of a key
 * column can clash with the others. `starts_now` and `keys_now` say what lookups find in the interval today, a null
 * key being a gap. With them a repair skips the batches in between, whatever the table's house style.
 */
export function restatementsViewDdl(layout: Layout): string {
  const { id, definition, merged } = layout.dimension;
  if (merged) return mergedViewDdl(layout);
  const v = layout.row('v');
  // Each version gives two steps. Where one ends as the next starts, the start counts.
  const start = `CASE WHEN step.opens THEN ${v.from} ELSE ${v.to} END`;
  const steps = (selected: string) => `ARRAY(
      SELECT DISTINCT ON (${start}) ${selected} FROM ${layout.table} v, (VALUES (true), (false)) step (opens)
      WHERE ${v.member} = r.member AND ${v.standing} AND coalesce(${v.to} > r.valid_from, true)
        AND ${v.from} < coalesce(r.valid_to, 'infinity') AND ${start} < coalesce(r.valid_to, 'infinity')
      ORDER BY ${start}, step.opens DESC)`;
  const records = recordsSql(layout);
  return `CREATE OR REPLACE VIEW ${layout.inSchema(restatementsViewName(definition))} AS
  SELECT b.position, r.batch,
    (SELECT to_jsonb(k.*) FROM (
      SELECT ${v.key.join(', ')} FROM ${layout.table} v
      WHERE ${v.member} = r.member AND ${v.surrogateKey} = r.old_key) k) AS business_key,
    r.valid_from, r.valid_to, r.old_key, r.new_key,
    ${steps(start)} AS starts_now,
    ${steps(`CASE WHEN step.opens THEN ${v.surrogateKey} END`)} AS keys_now
  FROM dimkeeper.batches b ${records}
  WHERE b.dimension_id = ${id} AND b.position IS NOT NULL`;
}

/** Joins the restatements `r` to the batch `b`. */
function recordsSql(layout: Layout): string {
  const { restatements, feed } = layout.stores;
  // Batch by batch, so that a condition on the position spares opening the other batches' blocks.
  return layout.sharded
    ? `JOIN ${restatements} r ON r.batch = b.id`
    : `CROSS JOIN LATERAL (
      SELECT batch, n, valid_from, valid_to, old_key, new_key, member FROM ${restatements} WHERE batch = b.id UNION ALL
      SELECT ${restatementFields(layout)}, ${memberWithKey(layout, 'e.key')} FROM ${feed} f, ${RECORDS}
      WHERE f.batch = b.id AND ${IS_RESTATEMENT} OFFSET 0) r`;
}

/** The same where lookups may be led on. Citus has no correlated subquery across shards, so this joins and groups. */
function mergedViewDdl(layout: Layout): string {
  const { id, definition } = layout.dimension;
  const v = layout.row('v');
  const apart = layout.sharded ? 'OFFSET 0' : '';
  const answers = `SELECT ${v.member} AS member, ${v.from} AS valid_from, ${v.to} AS valid_to, ${v.surrogateKey} AS surrogate_key
    FROM ${layout.table} v WHERE ${v.standing} UNION ALL ${ledAnswersSql(layout)}`;
  const ofMember = layout.sharded
    ? `(${answers} OFFSET 0) a`
    : `LATERAL (SELECT * FROM (${answers}) every WHERE every.member = r.member OFFSET 0) a`;
  const end = `coalesce(r.valid_to, 'infinity')`;
  const start = 'CASE WHEN step.opens THEN a.valid_from ELSE a.valid_to END';
  const steps = (selected: string) =>
    `coalesce(array_agg(${selected} ORDER BY start) FILTER (WHERE start < coalesce(valid_to, 'infinity')), '{}')`;
  return `CREATE OR REPLACE VIEW ${layout.inSchema(restatementsViewName(definition))} AS
  SELECT position, batch, business_key, valid_from, valid_to, old_key, new_key,
    ${steps('start')} AS starts_now, ${steps('key_now')} AS keys_now
  FROM (
    SELECT DISTINCT ON (r.position, r.n, ${start})
      r.position, r.n, r.batch, r.valid_from, r.valid_to, r.old_key, r.new_key,
      CASE WHEN l.member IS NULL THEN r.own_key ELSE (SELECT to_jsonb(k.*) FROM (SELECT ${linkedKeySql(layout).join(', ')}) k) END AS business_key,
      ${start} AS start, CASE WHEN step.opens THEN a.surrogate_key END AS key_now
    FROM (
      SELECT b.position, r.*, (SELECT to_jsonb(k.*) FROM (
        SELECT ${v.key.join(', ')} FROM ${layout.table} v WHERE ${v.member} = r.member AND ${v.surrogateKey} = r.old_key) k) AS own_key
      FROM dimkeeper.batches b ${recordsSql(layout)}
      WHERE b.dimension_id = ${id} AND b.position IS NOT NULL ${apart}) r
    LEFT JOIN ${layout.stores.links} l ON l.member = r.member
    LEFT JOIN ${ofMember} ON a.member = r.member AND a.valid_from < ${end} AND coalesce(a.valid_to > r.valid_from, true)
    CROSS JOIN (VALUES (true), (false)) step (opens)
    ORDER BY r.position, r.n, ${start}, step.opens DESC) steps
  GROUP BY position, n, batch, business_key, valid_from, valid_to, old_key, new_key`;
}

export function dropRestatementsViewDdl(layout: Layout): string {
  return `DROP VIEW IF EXISTS ${layout.inSchema(restatementsViewName(layout.dimension.definition))}`;
}
