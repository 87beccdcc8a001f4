import type { Limits } from '../config/limits.js';
import type { BatchSummary } from '../model/batch.js';
import { DimkeeperError, type ErrorCode, type ErrorDetails } from '../model/errors.js';
import type { BatchId } from '../model/log.js';
import {
  findBatches,
  findByKey,
  lockIdempotencyKey,
  takeTicketBriefly,
  type BatchRecord,
} from '../persistence/catalogue/batch-rows.js';
import { lockDimension } from '../persistence/catalogue/dimension-rows.js';
import { dequeue } from '../persistence/catalogue/queue-rows.js';
import type { Database } from '../persistence/database.js';
import { recordApplied, recordFailure } from '../writing/batch-record.js';
import { writeOrRehearse } from '../writing/rehearse.js';
import { Rejects } from '../writing/rejects.js';
import type { Job, Reporter } from '../writing/threads/job.js';
import { workspaceOf, type Workspace } from '../writing/workspace.js';
import { applyLoad, type AcceptedLoad } from './applying/apply-load.js';
import { acceptAs, checkIsRetry, readAsOfAndScope, withDefaults, type LoadRequest } from './load-request.js';

/** It is plain data, so it can be handed to another thread. */
export type LoadResult =
  | { kind: 'done'; summary: BatchSummary }
  /** The batch is recorded as failed. */
  | { kind: 'failed'; code: ErrorCode; details: ErrorDetails }
  /** It is this batch already, which may not have ended yet. */
  | { kind: 'known'; batch: BatchId }
  /** Batches that were accepted before it are still in the queue. */
  | { kind: 'behind' };

/** Rolls back the work on a queued batch that was cancelled meanwhile. */
class Withdrawn extends Error {}

type LoadTask = LoadRequest & { limits: Limits };

/** One batch, in one transaction. */
export const job: Job<LoadTask, LoadResult> = { url: import.meta.url, run: runLoad };

async function runLoad(database: Database, { limits, ...request }: LoadTask, report: Reporter): Promise<LoadResult> {
  const settings = withDefaults(request.parameters);
  const key = settings.dryRun ? undefined : request.idempotencyKey;
  try {
    return await writeOrRehearse(database, settings.dryRun, async (transaction) => {
      if (key !== undefined) await lockIdempotencyKey(transaction, request.dimension, key);
      const workspace = workspaceOf(transaction, await lockDimension(transaction, request.dimension), settings.dryRun);
      const batch = await accept(workspace, request, key);
      if ('kind' in batch) return batch;
      const rejects = new Rejects(batch.id, settings.maxRejects);
      return attempt({ ...workspace, batch, settings, rejects, report }, request, limits);
    });
  } catch (error) {
    if (error instanceof Withdrawn) return { kind: 'known', batch: request.queuedAs! };
    throw error;
  }
}

async function accept(
  workspace: Workspace,
  request: LoadRequest,
  key: string | undefined,
): Promise<BatchRecord | LoadResult> {
  const { transaction, dimension, dryRun } = workspace;
  if (request.queuedAs !== undefined) {
    const [batch] = await findBatches(transaction, [request.queuedAs]);
    return batch?.status === 'running' || batch?.status === 'queued'
      ? batch
      : { kind: 'known', batch: request.queuedAs };
  }
  const first = key === undefined ? undefined : await findByKey(transaction, dimension, key);
  if (first) {
    checkIsRetry(request, first);
    return { kind: 'known', batch: first.id };
  }
  const ticket = await takeTicketBriefly(transaction, dimension);
  return ticket.queued > 0 && !dryRun ? { kind: 'behind' } : acceptAs(ticket, request, dimension.definition);
}

async function attempt(load: AcceptedLoad, request: LoadRequest, limits: Limits): Promise<LoadResult> {
  const { transaction, dimension, batch, rejects } = load;
  const queued = request.queuedAs !== undefined;
  const leaveQueue = async () => {
    if (queued && !(await dequeue(transaction, batch.id))) throw new Withdrawn();
  };
  await transaction.query('SAVEPOINT batch');
  try {
    // The definition may have changed while it waited.
    if (queued) Object.assign(batch, readAsOfAndScope(request.parameters, dimension.definition, batch.acceptedAt));
    const sample = await applyLoad(load, request.body, limits);
    batch.counts.rows.rejected = rejects.count;
    await leaveQueue();
    return { kind: 'done', summary: await recordApplied(load, batch, sample) };
  } catch (error) {
    if (load.dryRun || !(error instanceof DimkeeperError) || !isRecorded(error, queued)) throw error;
    await transaction.query('ROLLBACK TO batch');
    await leaveQueue();
    return { kind: 'failed', code: error.code, details: await recordFailure(load, batch, rejects, error) };
  }
}

/** A request that cannot be read is no batch, unless it has been acknowledged as one. */
function isRecorded({ status }: DimkeeperError, queued: boolean): boolean {
  return status === 409 || status === 422 || (queued && status < 500);
}
