import { Injectable } from '@nestjs/common';
import type { BatchSummary, Precondition } from '../model/batch.js';
import { DimkeeperError } from '../model/errors.js';
import type { MemberRecord } from '../model/log.js';
import {
  batchNamed,
  type BatchRecord,
  setStatus,
  standingSnapshots,
  takeTicketBriefly,
} from '../persistence/catalogue/batch-rows.js';
import { isMarkedSealed } from '../persistence/catalogue/sealed-batches.js';
import { Database } from '../persistence/database.js';
import { affectedMembers } from '../persistence/log/affected.js';
import { forgetMemo } from '../persistence/log/memos.js';
import { dropStamps } from '../persistence/log/stamps.js';
import { preferIndexes } from '../persistence/sql/session.js';
import type { MemberChange } from '../processing/admit.js';
import { checkExplained } from '../processing/explained.js';
import { historyOf } from '../processing/history.js';
import { edited, withdraw } from '../processing/listings.js';
import { planOf } from '../processing/plan.js';
import { outlivesFixed } from '../processing/screen.js';
import { affectedBy } from '../processing/shortcut.js';
import { Snapshots } from '../processing/snapshots.js';
import { earliestTime } from '../processing/stamps.js';
import { applyMembers, wholeMembers } from '../writing/apply-members.js';
import { HistoryWriter } from '../writing/history-writer.js';
import { checkPrecondition } from '../writing/precondition.js';
import { newBatch, runBatch, summaryOf } from '../writing/run-batch.js';
import { stampWaker } from '../writing/wake-stamps.js';
import type { Workspace } from '../writing/workspace.js';
import { Writing } from '../writing/writing.service.js';
import { unmerge } from './relink.js';

export interface RevertOptions extends Precondition {
  dryRun?: boolean | undefined;
  label?: string | undefined;
  sentBy: string | null;
}

@Injectable()
export class RevertsService {
  constructor(
    private readonly database: Database,
    private readonly writing: Writing,
  ) {}

  /** Gives the history that the other batches give. The revert is a batch of its own. */
  async revert(id: string, { dryRun, label, sentBy, ifLastBatch }: RevertOptions): Promise<BatchSummary> {
    const { dimension: name } = await batchNamed(this.database, id);
    return this.writing.run(name, { dryRun }, async (workspace) => {
      const { transaction, dimension } = workspace;
      await checkPrecondition(workspace, { ifLastBatch });
      const target = await batchNamed(transaction, id);
      checkRevertible(target, target.id <= dimension.sealedThrough || (await isMarkedSealed(transaction, target.id)));
      const ticket = await takeTicketBriefly(transaction, dimension);
      const batch = newBatch(ticket, 'revert', { reverts: target.id, label: label ?? null, sentBy });
      const apply = () =>
        target.mode === 'merge' ? unmerge(workspace, target.id, batch) : undo(workspace, target, batch);
      return summaryOf(await runBatch(workspace, batch, { apply }));
    });
  }
}

function checkRevertible({ id, status, mode }: BatchRecord, sealed: boolean): void {
  const refusal = (code: 'already_reverted' | 'not_revertible' | 'sealed', detail: string, hint: string) =>
    new DimkeeperError(code, { detail, hint, batch: String(id) });
  if (status === 'reverted') {
    throw refusal('already_reverted', `Batch ${id} has been reverted.`, 'To have its rows back, load them again.');
  }
  if (mode === 'revert') {
    throw refusal('not_revertible', `Batch ${id} is itself a revert.`, 'Load the reverted batch again, with its asOf.');
  }
  if (mode === 'rebuild') {
    const hint = 'Undo it by another: send the earlier definition with rebuild=true.';
    throw refusal('not_revertible', `Batch ${id} is a rebuild.`, hint);
  }
  if (mode === 'unseal') {
    const hint = 'To freeze the history again, use POST /v1/dimensions/{name}/seal.';
    throw refusal('not_revertible', `Batch ${id} is an unseal.`, hint);
  }
  if (status !== 'applied') {
    const hint =
      status === 'queued' || status === 'running'
        ? `Cancel it with POST /v1/batches/${id}/cancel.`
        : 'There is nothing to undo.';
    throw refusal('not_revertible', `Batch ${id} is ${status}, and has changed nothing.`, hint);
  }
  if (sealed && mode !== 'merge') {
    const cause = mode === 'import' ? 'is an import, which seals what it brings' : 'is part of the sealed history';
    const hint =
      'Load a correction over it, with mode=correction. If its time is still sealed, first open that with POST /v1/dimensions/{name}/unseal.';
    throw refusal('sealed', `Batch ${id} ${cause}.`, hint);
  }
}

async function undo(workspace: Workspace, target: BatchRecord, batch: BatchRecord): Promise<HistoryWriter> {
  const { transaction, dimension, layout, rules } = workspace;
  const standing = new Snapshots(await standingSnapshots(transaction, dimension));
  const others = standing.without(target.id);
  const snapshot = standing.all.find(({ id }) => id === target.id);
  const neighbours = snapshot && standing.around(snapshot);
  const affected = neighbours ? affectedBy(neighbours, others, true, rules) : { entries: [{ batch: target.id }] };
  const change = (stored: MemberRecord): MemberChange => {
    checkExplained(stored, historyOf(stored, standing, rules));
    const edit = withdraw(stored, target.id, neighbours);
    const record = edited(stored, edit);
    const plan = planOf(record, historyOf(record, others, rules), rules);
    if (plan.outcome !== 'unchanged' || edit.drop.length > 0) batch.counts.members[plan.outcome]++;
    return { plan, edit, checkpoint: null, watched: outlivesFixed(plan, rules) };
  };

  const wake = stampWaker(workspace, standing);
  const since = ({ entries }: MemberRecord) =>
    earliestTime(entries.find((entry) => entry.batch === target.id)?.rows ?? [], target.asOf, true);

  const writer = new HistoryWriter(workspace, batch.id, batch.acceptedAt);
  if (!neighbours) await preferIndexes(transaction);
  for await (const members of affectedMembers(transaction, layout, affected)) {
    await preferIndexes(transaction);
    const { count, read } = wholeMembers(workspace, members);
    await applyMembers(workspace, writer, {
      count,
      read: async (from, to) => {
        const records = await read(from, to);
        return wake(records, (place) => since(records[place]!));
      },
      change: (records) => records.map(change),
    });
  }
  await writer.finish();
  await forgetMemo(transaction, dimension);
  await dropStamps(transaction, dimension, target.id);
  await setStatus(transaction, target.id, 'reverted');
  return writer;
}
