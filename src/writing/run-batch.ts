import { noCounts, type BatchMode, type BatchSummary } from '../model/batch.js';
import type { Dimension } from '../model/definition.js';
import { DimkeeperError, type ErrorCode, type ErrorDetails } from '../model/errors.js';
import type { BatchId } from '../model/log.js';
import {
  lastApplied,
  publish,
  saveBatch,
  storedError,
  type BatchRecord,
  type Ticket,
} from '../persistence/catalogue/batch-rows.js';
import { saveRejects } from '../persistence/catalogue/reject-rows.js';
import { showTime } from '../time/time.js';
import { showValue } from '../values/show-value.js';
import type { HistoryWriter } from './history-writer.js';
import type { Rejects } from './rejects.js';
import type { Workspace } from './workspace.js';

export function newBatch({ id, acceptedAt }: Ticket, mode: BatchMode, parts: Partial<BatchRecord>): BatchRecord {
  const none = { source: null, label: null, scope: null, chain: null, sentBy: null, reverts: null, error: null };
  const unkeyed = { idempotencyKey: null, fingerprint: null };
  return {
    id,
    status: 'queued',
    mode,
    asOf: acceptedAt,
    acceptedAt,
    counts: noCounts(),
    warnings: [],
    ...none,
    ...unkeyed,
    ...parts,
  };
}

/** It is plain data, so it can be handed to another thread. A failed batch is recorded, so its write commits. */
export type BatchResult =
  { kind: 'done'; summary: BatchSummary } | { kind: 'failed'; code: ErrorCode; details: ErrorDetails };

export function summaryOf(result: BatchResult): BatchSummary {
  if (result.kind === 'failed') throw new DimkeeperError(result.code, result.details);
  return result.summary;
}

/** The batch that a failed one's problem names: itself, unless it was stale. */
export function subjectOf({ code, batch }: NonNullable<BatchSummary['error']>, failed: BatchId): string | undefined {
  return code === 'stale' ? batch : String(failed);
}

export interface BatchWork {
  /** Gives the writer that it has finished with. */
  apply: () => Promise<HistoryWriter>;
  rejects?: Rejects;
  /** Whether an error leaves a failed batch behind. Any other leaves nothing. */
  records?: (error: DimkeeperError) => boolean;
  /** Runs before the batch is recorded, however it ended. */
  beforeRecording?: () => Promise<void>;
}

/** Applies a batch of any kind whole or not at all, and records it. */
export async function runBatch(workspace: Workspace, batch: BatchRecord, work: BatchWork): Promise<BatchResult> {
  const { transaction, dimension, dryRun } = workspace;
  const rejected = () => work.rejects?.count ?? 0;
  await transaction.query('SAVEPOINT batch');
  let writer;
  try {
    writer = await work.apply();
  } catch (error) {
    if (dryRun || !(error instanceof DimkeeperError) || !work.records?.(error)) throw error;
    await transaction.query('ROLLBACK TO batch');
    await work.beforeRecording?.();
    const { code, details } = error;
    const counts = noCounts();
    Object.assign(counts.rows, { received: batch.counts.rows.received, rejected: rejected() });
    const failure = storedError(error);
    const ending = { counts, warnings: [], error: failure, inputDigest: null };
    await saveBatch(transaction, dimension, { ...batch, status: 'failed', ...ending });
    await saveRejects(transaction, batch.id, work.rejects?.first ?? []);
    return { kind: 'failed', code, details: { ...details, batch: subjectOf(failure!, batch.id) } };
  }

  await work.beforeRecording?.();
  batch.status = 'applied';
  batch.counts.versions = writer.counts;
  batch.counts.rows.rejected = rejected();
  // A file's field names may be data, which no erasure would find here.
  if (!dryRun) batch.warnings = batch.warnings.map(({ fields: _, ...warning }) => warning);
  const summary = showBatch(batch, dimension);
  if (dryRun) {
    const preview = { ...writer.previews!.lists, rejected: (await work.rejects?.preview(transaction)) ?? [] };
    const rehearsed = { sample: writer.sample, preview, lastBatch: await lastApplied(transaction, dimension) };
    return { kind: 'done', summary: { ...summary, id: null, status: 'dryRun', ...rehearsed } };
  }
  await saveBatch(transaction, dimension, batch);
  const appliedAt = await publish(transaction, dimension, batch.id);
  return { kind: 'done', summary: { ...summary, appliedAt: showTime(appliedAt) } };
}

export function showBatch(batch: BatchRecord, { name, definition }: Dimension): BatchSummary {
  const columns = [...definition.businessKey, ...definition.attributes];
  const scope = Object.entries(batch.scope ?? {}).map(([column, value]) => {
    const type = columns.find((each) => each.name === column);
    return [column, type ? showValue(type, value) : value] as const;
  });
  return {
    id: String(batch.id),
    dimension: name,
    status: batch.status,
    mode: batch.mode,
    source: batch.source,
    asOf: showTime(batch.asOf),
    acceptedAt: showTime(batch.acceptedAt),
    appliedAt: showTime(batch.appliedAt ?? null),
    label: batch.label,
    scope: batch.scope && Object.fromEntries(scope),
    sentBy: batch.sentBy,
    reverts: batch.reverts?.toString() ?? null,
    revertedBy: batch.revertedBy?.toString() ?? null,
    ...batch.counts,
    warnings: batch.warnings,
    error: batch.error,
    progress: batch.status === 'running' ? (batch.progress ?? null) : null,
    ...(batch.pulled && { pulled: { from: batch.pulled.from, to: batch.pulled.to } }),
  };
}
