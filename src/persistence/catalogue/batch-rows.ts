import type { BatchCounts, BatchMode, BatchStatus, BatchSummary, Progress, PullRecord } from '../../model/batch.js';
import type { Dimension } from '../../model/definition.js';
import { DimkeeperError, type Warning } from '../../model/errors.js';
import type { BatchId, Scope, Snapshot } from '../../model/log.js';
import type { Slice } from '../../model/page.js';
import { fromPostgresTime, type Instant } from '../../time/time.js';
import { quoted } from '../../values/cells.js';
import type { Sql, TextRow } from '../database.js';
import { stampSql } from '../feeds/edits.js';
import type { DimensionState } from './dimension-rows.js';

/** A batch as the catalogue has it. */
export interface BatchRecord {
  id: BatchId;
  status: BatchStatus;
  mode: BatchMode;
  source: string | null;
  asOf: Instant;
  acceptedAt: Instant;
  /** From when it is known. */
  appliedAt?: Instant | null;
  label: string | null;
  scope: Scope | null;
  chain: number | null;
  sentBy: string | null;
  reverts: BatchId | null;
  revertedBy?: BatchId | null;
  idempotencyKey: string | null;
  fingerprint: string | null;
  /** Stands for a load's body. It is saved when the batch is first recorded, and then only searched for. Null clears it. */
  inputDigest?: string | null | undefined;
  counts: BatchCounts;
  warnings: Warning[];
  error: BatchSummary['error'];
  progress?: Progress | null;
  pulled?: PullRecord | null;
}

export interface FoundBatch extends BatchRecord {
  dimension: string;
  /** Its place in the feed, once it is applied. */
  position: number | null;
}

/** SQL for the batches that bring rows. The others do not wait in the queue, and only rework what those have brought. */
export const BRINGS_ROWS = "mode NOT IN ('revert', 'rebuild', 'unseal', 'merge')";

/** How long an idempotency key lasts. */
export const KEY_LIFE = "interval '7 days'";

const SELECT_BATCHES = `SELECT b.as_of, b.accepted_at, CASE WHEN b.position IS NOT NULL THEN coalesce(
    (SELECT made_at FROM dimkeeper.edits WHERE feed = b.id AND dimension_id = d.id), b.ended_at) END, json_build_object(
    'id', b.id, 'dimension', d.name, 'status', CASE WHEN q.seen_at IS NULL THEN b.status ELSE 'running' END,
    'mode', b.mode, 'label', b.label, 'scope', b.scope, 'chain', b.chain, 'sentBy', b.sent_by, 'reverts', b.reverts,
    'revertedBy', (SELECT r.id FROM dimkeeper.batches r WHERE b.status = 'reverted' AND r.reverts = b.id LIMIT 1),
    'idempotencyKey', b.idempotency_key, 'fingerprint', b.fingerprint, 'counts', b.counts, 'warnings', b.warnings,
    'source', b.source, 'pulled', b.pulled, 'error', b.error, 'progress', q.progress,
    'cause', (SELECT message FROM dimkeeper.rejects WHERE b.error IS NOT NULL AND batch_id = b.id ORDER BY "row" LIMIT 1), 'position', b.position)
  FROM dimkeeper.batches b JOIN dimkeeper.dimensions d ON d.id = b.dimension_id
  LEFT JOIN dimkeeper.queue q ON q.batch_id = b.id`;

/** The first reject's message may quote a value, so it is kept only with the rejects, where an erasure finds it. */
export function storedError({ code, details: { detail, hint, errors, batch } }: DimkeeperError): BatchRecord['error'] {
  const cause = errors?.[0]?.message;
  const stored = cause && detail.endsWith(`: ${cause}`) ? detail.slice(0, -cause.length) : detail;
  return { code, detail: stored, hint, batch };
}

function readBatch([asOf, acceptedAt, appliedAt, rest]: TextRow): FoundBatch {
  const { cause, ...batch } = JSON.parse(rest!) as FoundBatch & { cause: string | null };
  if (batch.error?.detail.endsWith(': ')) batch.error.detail += cause ?? '';
  return {
    ...batch,
    asOf: fromPostgresTime(asOf!),
    acceptedAt: fromPostgresTime(acceptedAt!),
    appliedAt: appliedAt ? fromPostgresTime(appliedAt) : null,
  };
}

export async function findBatches(sql: Sql, ids: readonly BatchId[]): Promise<FoundBatch[]> {
  return (await sql.query(`${SELECT_BATCHES} WHERE b.id = ANY ($1::bigint[])`, [ids])).map(readBatch);
}

export interface BatchFilter {
  label?: string | undefined;
  status?: BatchStatus | undefined;
}

/** Newest first. */
export async function listBatches(sql: Sql, { id }: Dimension, filter: BatchFilter, { after, limit }: Slice<string>) {
  const rows = await sql.query(
    `${SELECT_BATCHES}
     WHERE b.dimension_id = $1 AND ($2::bigint IS NULL OR b.id < $2) AND ($3::text IS NULL OR b.label = $3)
       AND ($4::text IS NULL OR CASE WHEN q.seen_at IS NULL THEN b.status ELSE 'running' END = $4)
     ORDER BY b.id DESC LIMIT $5`,
    [id, after, filter.label ?? null, filter.status ?? null, limit],
  );
  return rows.map(readBatch);
}

/** Waits for any other request under the key, and holds later ones off until the transaction ends. */
export async function lockIdempotencyKey(sql: Sql, dimension: string, key: string): Promise<void> {
  await sql.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 1))', [`${dimension} ${key}`]);
}

/** The batches that hold the key, but for those that have failed, were undone or are over a week old. */
export async function findByKey(sql: Sql, { id }: Dimension, key: string): Promise<FoundBatch[]> {
  const rows = await sql.query(
    `${SELECT_BATCHES} WHERE b.dimension_id = $1 AND b.idempotency_key = $2
       AND b.status IN ('queued', 'applied') AND b.accepted_at > now() - ${KEY_LIFE} ORDER BY b.id`,
    [id, key],
  );
  return rows.map(readBatch);
}

/** The newest batch of the same source and body that is applied, running or queued. */
export async function findSameInput(sql: Sql, { id }: Dimension, batch: BatchRecord): Promise<string | null> {
  const [row] = await sql.query(
    `SELECT max(id + 0) FROM dimkeeper.batches
     WHERE dimension_id = $1 AND input_digest = $2 AND source IS NOT DISTINCT FROM $3 AND status IN ('queued', 'applied')`,
    [id, batch.inputDigest ?? null, batch.source],
  );
  return row?.[0] ?? null;
}

/** A digest would confirm a guess at an erased value, and does not say whose rows its file had. */
export async function forgetInputs(sql: Sql, { id }: Dimension): Promise<void> {
  await sql.query(
    'UPDATE dimkeeper.batches SET input_digest = NULL WHERE dimension_id = $1 AND input_digest IS NOT NULL',
    [id],
  );
}

export interface Ticket {
  id: BatchId;
  /** Later than that of every batch before it, even if the clock was set back. */
  acceptedAt: Instant;
  /** How many batches of the dimension are waiting before it. */
  queued: number;
}

/** A place in the order. Others wait for theirs until the transaction ends, so none can slip in before this one. */
export async function takeTicket(sql: Sql, { id }: Dimension): Promise<Ticket> {
  const [row] = await sql.query<[string, string, string]>(`
    SELECT pg_advisory_xact_lock(hashtext('dimkeeper.tickets'), ${id});
    SELECT nextval('dimkeeper.batch_ids'),
      greatest(clock_timestamp(), (SELECT accepted_at + interval '1 microsecond' FROM dimkeeper.batches
        WHERE (dimension_id, id) < (${id + 1}, 0) AND dimension_id >= ${id} ORDER BY dimension_id DESC, id DESC LIMIT 1)),
      (SELECT count(*) FROM dimkeeper.queue WHERE dimension_id = ${id})`);
  return { id: Number(row![0]), acceptedAt: fromPostgresTime(row![1]), queued: Number(row![2]) };
}

/** For a writer that holds the dimension: it runs for long, and batches may be queued behind it meanwhile. */
export async function takeTicketBriefly(sql: Sql, dimension: Dimension): Promise<Ticket> {
  await sql.query('SAVEPOINT ticket');
  const ticket = await takeTicket(sql, dimension);
  await sql.query('ROLLBACK TO ticket; RELEASE ticket');
  return ticket;
}

export async function saveBatch(sql: Sql, dimension: Dimension, batch: BatchRecord): Promise<void> {
  const json = (value: object | null) => value && JSON.stringify(value);
  await sql.query(
    `INSERT INTO dimkeeper.batches (id, dimension_id, status, mode, as_of, accepted_at, label, scope, chain, sent_by,
       reverts, idempotency_key, fingerprint, counts, warnings, error, source, pulled, input_digest, ended_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19,
       CASE WHEN $3 <> 'queued' THEN clock_timestamp() END)
     ON CONFLICT (id) DO UPDATE SET status = $3, as_of = $5, scope = $8, chain = $9, counts = $14, warnings = $15, error = $16,
       ended_at = excluded.ended_at, input_digest = CASE WHEN $20::boolean THEN batches.input_digest END`,
    [
      ...[
        batch.id,
        dimension.id,
        batch.status,
        batch.mode,
        batch.asOf,
        batch.acceptedAt,
        batch.label,
        json(batch.scope),
      ],
      ...[batch.chain, batch.sentBy, batch.reverts, batch.idempotencyKey, batch.fingerprint],
      ...[batch.counts, batch.warnings, batch.error].map(json),
      batch.source,
      json(batch.pulled ?? null),
      batch.inputDigest ?? null,
      batch.inputDigest !== null,
    ],
  );
}

export async function setStatus(sql: Sql, id: BatchId, status: BatchStatus, error: BatchRecord['error'] = null) {
  await sql.query(
    `UPDATE dimkeeper.batches
     SET status = $2, error = $3, ended_at = CASE WHEN $2 = 'failed' THEN clock_timestamp() ELSE ended_at END WHERE id = $1`,
    [id, status, error && JSON.stringify(error)],
  );
}

/** The last step before the commit, which gives `appliedAt`. The lock makes it and positions follow commit order, across all dimensions. */
export async function publish(sql: Sql, dimension: Dimension, batch: BatchId): Promise<Instant> {
  const [row] = await sql.query<[string]>(`
    SELECT pg_advisory_xact_lock(hashtext('dimkeeper.feed'));
    WITH placed AS (
      UPDATE dimkeeper.batches SET position = nextval('dimkeeper.feed_positions') WHERE id = ${batch} RETURNING position)
    UPDATE dimkeeper.dimensions SET position = placed.position FROM placed WHERE id = ${dimension.id};
    ${stampSql(dimension, batch)}`);
  return fromPostgresTime(row![0]);
}

export async function standingSnapshots(sql: Sql, { id, sealedThrough }: DimensionState): Promise<Snapshot[]> {
  const rows = await sql.query<[string, string, string, string | null, string | null]>(
    `SELECT id, as_of, chain, scope, source FROM dimkeeper.batches
     WHERE dimension_id = $1 AND mode = 'snapshot' AND status = 'applied' AND id + 0 > $2`,
    [id, sealedThrough],
  );
  return rows.map(([batch, asOf, chain, scope, source]) => ({
    id: Number(batch),
    asOf: fromPostgresTime(asOf),
    chain: Number(chain),
    scope: JSON.parse(scope ?? 'null') as Scope | null,
    source: source ?? undefined,
  }));
}

/** The batch that was applied last, or `0`. That may not be the highest id, since a revert passes the queue. */
export async function lastApplied(sql: Sql, { id }: Dimension): Promise<string> {
  const [row] = await sql.query<[string]>(
    'SELECT id FROM dimkeeper.batches WHERE dimension_id = $1 AND position IS NOT NULL ORDER BY position DESC LIMIT 1',
    [id],
  );
  return row?.[0] ?? '0';
}

/** The last load that was applied. Every queued one comes after it. */
export async function lastLoad(sql: Sql, { id, sealedThrough }: DimensionState): Promise<BatchId> {
  const [row] = await sql.query(
    `SELECT max(id) FROM dimkeeper.batches WHERE dimension_id = $1 AND ${BRINGS_ROWS} AND status IN ('applied', 'reverted')`,
    [id],
  );
  return Math.max(Number(row?.[0]), sealedThrough);
}

export async function rewriteScopes(sql: Sql, { id }: Dimension, rewrite: (scope: Scope) => Scope): Promise<void> {
  const rows = await sql.query<[string, string]>(
    'SELECT id, scope FROM dimkeeper.batches WHERE dimension_id = $1 AND scope IS NOT NULL',
    [id],
  );
  await sql.query(
    'UPDATE dimkeeper.batches b SET scope = u.scope FROM unnest($1::bigint[], $2::json[]) u (id, scope) WHERE b.id = u.id',
    [rows.map(([batch]) => batch), rows.map(([, scope]) => JSON.stringify(rewrite(JSON.parse(scope) as Scope)))],
  );
}

export async function batchNamed(sql: Sql, id: string): Promise<FoundBatch> {
  const [batch] = /^\d{1,15}$/.test(id) ? await findBatches(sql, [Number(id)]) : [];
  if (batch) return batch;
  throw new DimkeeperError('not_found', {
    detail: `There is no batch ${quoted(id)}.`,
    hint: "List a dimension's batches with GET /v1/dimensions/{name}/batches.",
  });
}
