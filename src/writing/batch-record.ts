import { noCounts, type BatchMode, type BatchSummary, type Change } from '../model/batch.js';
import type { Dimension } from '../model/definition.js';
import type { DimkeeperError } from '../model/errors.js';
import { publish, saveBatch, type BatchRecord, type Ticket } from '../persistence/catalogue/batch-rows.js';
import { saveRejects } from '../persistence/catalogue/reject-rows.js';
import { showTime } from '../time/time.js';
import { showValue } from '../values/show-value.js';
import type { Rejects } from './rejects.js';
import type { Workspace } from './workspace.js';

export function newBatch({ id, acceptedAt }: Ticket, mode: BatchMode, parts: Partial<BatchRecord>): BatchRecord {
  const none = { label: null, scope: null, chain: null, sentBy: null, reverts: null, error: null };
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

/** The last step of every batch. */
export async function recordApplied(
  { transaction, dimension, dryRun }: Workspace,
  batch: BatchRecord,
  sample: Change[],
) {
  batch.status = 'applied';
  if (dryRun) return { ...showBatch(batch, dimension), id: null, status: 'dryRun', sample } satisfies BatchSummary;
  await saveBatch(transaction, dimension, batch);
  await publish(transaction, dimension, batch.id);
  return showBatch(batch, dimension);
}

/** For a batch whose work has been rolled back. It gives the error's details, with the batch's id. */
export async function recordFailure(
  workspace: Workspace,
  batch: BatchRecord,
  rejects: Rejects,
  { code, details }: DimkeeperError,
) {
  const counts = noCounts();
  Object.assign(counts.rows, { received: batch.counts.rows.received, rejected: rejects.count });
  const error = { code, detail: details.detail, hint: details.hint };
  await saveBatch(workspace.transaction, workspace.dimension, {
    ...batch,
    status: 'failed',
    counts,
    warnings: [],
    error,
  });
  await saveRejects(workspace.transaction, batch.id, rejects.first);
  return { ...details, batch: String(batch.id) };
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
    asOf: showTime(batch.asOf),
    acceptedAt: showTime(batch.acceptedAt),
    label: batch.label,
    scope: batch.scope && Object.fromEntries(scope),
    sentBy: batch.sentBy,
    reverts: batch.reverts?.toString() ?? null,
    ...batch.counts,
    warnings: batch.warnings,
    error: batch.error,
    progress: batch.status === 'running' ? (batch.progress ?? null) : null,
  };
}
