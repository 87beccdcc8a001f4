// Finds a dimension's past states in the journal.
import type { Dimension } from '../../model/definition.js';
import type { Past } from '../../model/known.js';
import type { BatchId } from '../../model/log.js';
import { fromPostgresTime, type Instant } from '../../time/time.js';
import { noSuchDimension } from '../catalogue/dimension-rows.js';
import type { Sql } from '../database.js';
import { storedDefinition } from '../formats/stored-definition.js';

export interface AppliedBatch {
  dimension: string;
  /** Null where its release kept no journal. */
  edit: number | null;
  appliedAt: Instant | null;
}

/** Null where there is no such batch, or it was never applied. */
export async function findApplied(sql: Sql, id: string): Promise<AppliedBatch | null> {
  if (!/^\d{1,15}$/.test(id)) return null;
  const text = `SELECT d.name, e.n, e.made_at
    FROM dimkeeper.batches b JOIN dimkeeper.dimensions d ON d.id = b.dimension_id
    LEFT JOIN dimkeeper.edits e ON e.feed = b.id AND e.dimension_id = d.id
    WHERE b.id = $1 AND b.status IN ('applied', 'reverted')`;
  const [row] = await sql.query<[string, string | null, string | null]>({ name: 'applied', text }, [id]);
  if (!row) return null;
  const [dimension, edit, time] = row;
  return { dimension, edit: edit === null ? null : Number(edit), appliedAt: time && fromPostgresTime(time) };
}

/** An edit `e` of an earlier release, which kept too little of the rows and rules that it changed. */
const IS_UNRECORDED = 'e.begun_at IS NULL';

const PAST = `
  SELECT k.n, least($2::timestamptz, now()), coalesce(CASE WHEN next.position IS NULL THEN d.position ELSE (
      SELECT max(position) FROM dimkeeper.batches WHERE dimension_id = d.id AND position < next.position) END, 0),
    NOT d.founded OR later.fills OR $2 < (SELECT created_at FROM dimkeeper.revisions WHERE dimension_id = d.id AND revision = 1),
    (SELECT definition FROM dimkeeper.revisions
      WHERE dimension_id = d.id AND coalesce(edit, 0) <= k.n ORDER BY revision DESC LIMIT 1),
    to_json(ARRAY(SELECT unnest(added) FROM dimkeeper.revisions WHERE dimension_id = d.id AND edit > k.n)),
    later.recorded = d.writes - k.n, d.writes > k.n
  FROM dimkeeper.dimensions d
  CROSS JOIN LATERAL (SELECT greatest($3::bigint, (
    SELECT n FROM dimkeeper.edits WHERE dimension_id = d.id AND made_at <= $2 ORDER BY made_at DESC, n DESC LIMIT 1)) AS n OFFSET 0) k
  CROSS JOIN LATERAL (
    SELECT count(*) FILTER (WHERE NOT (${IS_UNRECORDED})) AS recorded, coalesce(bool_or(e.whole AND e.feed > 0), false) AS fills
    FROM dimkeeper.edits e WHERE e.dimension_id = d.id AND e.n > k.n) later
  LEFT JOIN LATERAL (
    SELECT b.position FROM dimkeeper.edits e JOIN dimkeeper.batches b ON b.id = e.feed
    WHERE e.dimension_id = d.id AND e.n > k.n ORDER BY e.n LIMIT 1) next ON true
  WHERE d.id = $1`;

export interface FoundPast extends Past {
  /** Whether an edit has followed it, so that none can still join it. */
  isClosed: boolean;
}

/** The state at a time, and at the least after edit `least`. Null where some later write cannot be taken back. */
export async function findPast(sql: Sql, { id, name }: Dimension, time: Instant, least = 0): Promise<FoundPast | null> {
  type Row = [string, string, string, string, string, string, string, string];
  const [row] = await sql.query<Row>({ name: 'past', text: PAST }, [id, time, least]);
  if (!row) throw noSuchDimension(name);
  const [edit, present, position, isEmpty, definition, addedLater, isRecorded, isClosed] = row;
  if (isRecorded !== 't' && isEmpty !== 't') return null;
  return {
    edit: Number(edit),
    present: fromPostgresTime(present),
    position: isRecorded === 't' ? position : '0',
    isEmpty: isEmpty === 't',
    history: storedDefinition(JSON.parse(definition)).history,
    addedLater: JSON.parse(addedLater) as string[],
    isClosed: isClosed === 't',
  };
}

/** The time from which every write is recorded. Null where the last one is missing from the journal. */
export async function recordedSince(sql: Sql, { id }: Dimension): Promise<Instant | null> {
  const [row] = await sql.query<[string]>(
    `SELECT made_at FROM (
       SELECT e.made_at, e.n, d.writes - e.n AS later, count(*) FILTER (WHERE NOT (${IS_UNRECORDED}))
         OVER (ORDER BY e.n DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS recorded
       FROM dimkeeper.edits e JOIN dimkeeper.dimensions d ON d.id = e.dimension_id WHERE d.id = $1) each_edit
     WHERE recorded = later ORDER BY n LIMIT 1`,
    [id],
  );
  return row ? fromPostgresTime(row[0]) : null;
}

/** Of these batches, those that came after a state, and those that were reverted after it. */
export async function batchesAfter(sql: Sql, { id }: Dimension, { edit }: Past, batches: readonly BatchId[]) {
  const rows = await sql.query<[string, string | null]>(
    `SELECT e.feed, b.reverts FROM dimkeeper.edits e LEFT JOIN dimkeeper.batches b ON b.id = e.feed
     WHERE e.dimension_id = $1 AND e.n > $2 AND (e.feed = ANY ($3::bigint[]) OR b.reverts = ANY ($3::bigint[]))`,
    [id, edit, batches],
  );
  return {
    applied: new Set(rows.map(([feed]) => Number(feed))),
    reverted: new Set(rows.map(([, reverts]) => Number(reverts))),
  };
}

/** Each of these batches with each column that was added after it. */
export async function columnsAddedAfter(sql: Sql, { id }: Dimension, batches: readonly BatchId[]) {
  const rows = await sql.query<[string, string]>(
    `SELECT e.feed, unnest(r.added) FROM dimkeeper.edits e
     JOIN dimkeeper.revisions r ON r.dimension_id = e.dimension_id AND r.edit > e.n
     WHERE e.dimension_id = $1 AND e.feed = ANY ($2::bigint[])`,
    [id, batches],
  );
  return rows.map(([batch, column]) => ({ batch: Number(batch), column }));
}
