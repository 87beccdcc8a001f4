import type { BatchSummary } from '../model/batch.js';
import type { Definition } from '../model/definition.js';
import type { MemberRecord } from '../model/log.js';
import { standingSnapshots, takeTicketBriefly } from '../persistence/catalogue/batch-rows.js';
import type { MemberChange } from '../processing/admit.js';
import { checkExplained } from '../processing/explained.js';
import { historyOf } from '../processing/history.js';
import { NEVER, planOf } from '../processing/plan.js';
import { outlivesFixed } from '../processing/screen.js';
import { Snapshots } from '../processing/snapshots.js';
import { applyToAll } from '../writing/apply-members.js';
import { HistoryWriter } from '../writing/history-writer.js';
import { newBatch, runBatch, summaryOf } from '../writing/run-batch.js';
import { stampWaker } from '../writing/wake-stamps.js';
import type { Workspace } from '../writing/workspace.js';
import { withRulesOf } from './differences.js';

/**
 * Folds all that is not sealed again under the rules of `definition`, as a batch. The table keeps its columns meanwhile,
 * so lookups go on. `finish` may then alter it, before the batch takes its place in the feed.
 */
export async function rebuild(
  old: Workspace,
  definition: Definition,
  sentBy: string | null,
  finish: () => Promise<unknown>,
): Promise<BatchSummary> {
  const { transaction, dimension } = old;
  const { rules } = old.redefined(withRulesOf(dimension.definition, definition));
  const workspace = { ...old, rules };
  const batch = newBatch(await takeTicketBriefly(transaction, dimension), 'rebuild', { sentBy });
  const apply = async () => {
    const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
    const writer = new HistoryWriter(workspace, batch.id, batch.acceptedAt);
    const change = (record: MemberRecord): MemberChange | null => {
      const plan = planOf(record, historyOf(record, snapshots, rules), rules);
      if (plan.old.length + plan.spans.length > 0) batch.counts.members[plan.outcome]++;
      const watched = outlivesFixed(plan, rules);
      if (plan.outcome === 'unchanged' && !watched) return null;
      checkExplained(record, historyOf(record, snapshots, old.rules));
      return { plan, edit: { add: [], drop: [] }, checkpoint: null, watched };
    };
    const wake = stampWaker(workspace, snapshots);
    // Only a row after the seal gives the sealed versions their shared values, and that row may be a stamp.
    const since = ({ seal }: MemberRecord) => (seal && rules.lastEverywhere.length > 0 ? seal.time : NEVER);
    await applyToAll(workspace, writer, change, (records) => wake(records, (place) => since(records[place]!)));
    await writer.finish();
    await finish();
    return writer;
  };
  return summaryOf(await runBatch(workspace, batch, { apply }));
}
