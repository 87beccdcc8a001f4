import type { Definition } from '../../model/definition.js';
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
  const { id, definition } = layout.dimension;
  const v = layout.row('v');
  // Each version gives two steps. Where one ends as the next starts, the start counts.
  const start = `CASE WHEN step.opens THEN ${v.from} ELSE ${v.to} END`;
  const steps = (selected: string) => `ARRAY(
      SELECT DISTINCT ON (${start}) ${selected} FROM ${layout.table} v, (VALUES (true), (false)) step (opens)
      WHERE ${v.member} = r.member AND ${v.standing} AND coalesce(${v.to} > r.valid_from, true)
        AND ${v.from} < coalesce(r.valid_to, 'infinity') AND ${start} < coalesce(r.valid_to, 'infinity')
      ORDER BY ${start}, step.opens DESC)`;
  const { restatements, feed } = layout.stores;
  // Batch by batch, so that a condition on the position spares opening the other batches' blocks.
  const records = layout.sharded
    ? `JOIN ${restatements} r ON r.batch = b.id`
    : `CROSS JOIN LATERAL (
      SELECT batch, n, valid_from, valid_to, old_key, new_key, member FROM ${restatements} WHERE batch = b.id UNION ALL
      SELECT ${restatementFields(layout)}, ${memberWithKey(layout, 'e.key')} FROM ${feed} f, ${RECORDS}
      WHERE f.batch = b.id AND ${IS_RESTATEMENT} OFFSET 0) r`;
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

export function dropRestatementsViewDdl(layout: Layout): string {
  return `DROP VIEW IF EXISTS ${layout.inSchema(restatementsViewName(layout.dimension.definition))}`;
}
