import type { Limits } from '../config/limits.js';
import type { BatchId } from '../model/log.js';
import {
  type BatchRecord,
  findBatches,
  findSameInput,
  takeTicketBriefly,
} from '../persistence/catalogue/batch-rows.js';
import { followsOwnCopy } from '../persistence/catalogue/pull-rows.js';
import { dequeue } from '../persistence/catalogue/queue-rows.js';
import { checkPrecondition } from '../writing/precondition.js';
import { Rejects } from '../writing/rejects.js';
import { type BatchResult, runBatch } from '../writing/run-batch.js';
import type { WriteJob } from '../writing/threads/job.js';
import type { Workspace } from '../writing/workspace.js';
import { applyLoad } from './applying/apply-load.js';
import {
  acceptAs,
  firstAttempt,
  type LoadRequest,
  readAsOfAndScope,
  underDefaults,
  wasCancelled,
  withDefaults,
} from './load-request.js';
import { checkClaim } from './pulling/pull-claim.js';

export type LoadResult =
  | BatchResult
  /** It is this batch already, which may not have ended yet. */
  | { kind: 'known'; batch: BatchId }
  /** Batches that were accepted before it are still in the queue. */
  | { kind: 'behind' };

type LoadTask = LoadRequest & { limits: Limits };

export const job: WriteJob<LoadTask, LoadResult> = { url: import.meta.url, write: runLoad };

async function runLoad({ limits, ...sent }: LoadTask, workspace: Workspace): Promise<LoadResult> {
  const { transaction, dimension } = workspace;
  const queued = sent.queuedAs !== undefined;
  // A queued batch keeps the defaults under which it was accepted.
  const request = queued ? sent : underDefaults(sent, dimension.definition);
  const batch = await accept(workspace, request);
  if ('kind' in batch) return batch;
  const settings = withDefaults(request.parameters);
  const rejects = new Rejects(batch.id, settings.maxRejects);
  const result = await runBatch(workspace, batch, {
    rejects,
    async apply() {
      const isMet = batch.pulled && (await followsOwnCopy(transaction, dimension, batch.pulled));
      if (!isMet) await checkPrecondition(workspace, settings);
      // The definition may have changed while it waited.
      if (queued) Object.assign(batch, readAsOfAndScope(request.parameters, dimension.definition, batch.acceptedAt));
      return applyLoad({ ...workspace, batch, settings, rejects }, request.body, limits);
    },
    // A request that is stale or cannot be read is no batch, unless it has been acknowledged as one.
    records: ({ status, code }) => (queued ? status < 500 : (status === 409 || status === 422) && code !== 'stale'),
    async beforeRecording() {
      if (queued && !(await dequeue(transaction, batch.id))) throw wasCancelled(batch.id);
      // A digest would confirm a guess at the erased values that the file had.
      const wasSkipped = batch.warnings.some(({ code }) => code === 'erased_values_skipped');
      if (wasSkipped || (await rejects.erasedMembers(transaction)).size > 0) batch.inputDigest = null;
    },
  });
  if (workspace.dryRun && result.kind === 'done')
    result.summary.sameInputAs = await findSameInput(transaction, dimension, batch);
  return result;
}

async function accept(workspace: Workspace, request: LoadRequest): Promise<BatchRecord | LoadResult> {
  const { transaction, dimension, dryRun } = workspace;
  if (request.queuedAs !== undefined) {
    const [batch] = await findBatches(transaction, [request.queuedAs]);
    return batch?.status === 'running' || batch?.status === 'queued'
      ? batch
      : { kind: 'known', batch: request.queuedAs };
  }
  const first = dryRun ? undefined : await firstAttempt(transaction, dimension, request);
  if (first !== undefined) return { kind: 'known', batch: first };
  if (request.pull && !dryRun) await checkClaim(transaction, dimension, request.parameters.source, request.pull);
  const ticket = await takeTicketBriefly(transaction, dimension);
  return ticket.queued > 0 && !dryRun ? { kind: 'behind' } : acceptAs(ticket, request, dimension);
}
