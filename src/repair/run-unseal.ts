import type { BatchSummary, Precondition } from '../model/batch.js';
import type { MemberId } from '../model/version.js';
import {
  lastLoad,
  standingSnapshots,
  takeTicketBriefly,
  type BatchRecord,
} from '../persistence/catalogue/batch-rows.js';
import { forgetMemo } from '../persistence/log/memos.js';
import { dropSeals } from '../persistence/log/write-members.js';
import { checkExplained } from '../processing/explained.js';
import { historyOf } from '../processing/history.js';
import { edited } from '../processing/listings.js';
import { planOf } from '../processing/plan.js';
import { Snapshots } from '../processing/snapshots.js';
import { unsealing } from '../processing/unseal.js';
import { applyToAll } from '../writing/apply-members.js';
import { HistoryWriter } from '../writing/history-writer.js';
import { checkPrecondition } from '../writing/precondition.js';
import { newBatch, runBatch, summaryOf } from '../writing/run-batch.js';
import type { WriteJob } from '../writing/threads/job.js';
import type { Workspace } from '../writing/workspace.js';

export interface UnsealRequest extends Precondition {
  label: string | null;
  sentBy: string | null;
}

export const job: WriteJob<UnsealRequest, BatchSummary> = {
  url: import.meta.url,
  async write({ label, sentBy, ifLastBatch }, workspace) {
    await checkPrecondition(workspace, { ifLastBatch });
    const ticket = await takeTicketBriefly(workspace.transaction, workspace.dimension);
    const batch = newBatch(ticket, 'unseal', { label, sentBy });
    return summaryOf(await runBatch(workspace, batch, { apply: () => unsealAll(workspace, batch) }));
  },
};

/** Puts what each seal stands for into the log, under this batch. */
async function unsealAll(workspace: Workspace, batch: BatchRecord): Promise<HistoryWriter> {
  const { transaction, dimension, layout, rules } = workspace;
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  const through = await lastLoad(transaction, dimension);
  const writer = new HistoryWriter(workspace, batch.id, batch.acceptedAt);
  const kept: MemberId[] = [];
  await applyToAll(workspace, writer, (stored) => {
    const edit = unsealing(stored, batch.id, rules, through);
    if (!edit && stored.seal && !stored.erased) kept.push(stored.member);
    if (!edit) return null;
    const record = { ...edited(stored, edit), seal: null };
    const plan = planOf(record, historyOf(record, snapshots, rules), rules);
    if (plan.outcome !== 'unchanged') checkExplained(stored, historyOf(stored, snapshots, rules));
    batch.counts.members[plan.outcome]++;
    return { plan, edit, checkpoint: null };
  });
  await writer.finish();
  await dropSeals(transaction, layout, kept);
  if (kept.length > 0) {
    const subject = kept.length === 1 ? '1 member stays' : `${kept.length.toLocaleString('en-US')} members stay`;
    const message = `${subject} sealed, since an unseal would lose their values of a discontinued attribute. To open them too, take back its \`discontinued\`, and unseal again.`;
    batch.warnings.push({ code: 'still_sealed', message });
  }
  await forgetMemo(transaction, dimension);
  return writer;
}
