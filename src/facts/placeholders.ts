import type { KeyedProbe } from '../history/lookup-plan.js';
import type { MemberRecord } from '../model/log.js';
import { readMembers } from '../persistence/log/read-members.js';
import { markInferred } from '../persistence/log/write-members.js';
import { transactionTime } from '../persistence/sql/session.js';
import { placeholder } from '../processing/history.js';
import { planOf } from '../processing/plan.js';
import { fromPostgresTime } from '../time/time.js';
import { inChunks } from '../writing/chunks.js';
import { HistoryWriter, NO_BATCH } from '../writing/history-writer.js';
import type { Workspace } from '../writing/workspace.js';

/** Makes a placeholder for each of these members that has no version. An erased key gets none. */
export async function inferMembers(workspace: Workspace, probes: readonly KeyedProbe[]): Promise<void> {
  const { transaction, layout, rules } = workspace;
  const keys = new Map(probes.flatMap(({ member, key }) => (member ? [[member, key] as const] : [])));
  const members = [...keys.keys()];
  const writer = new HistoryWriter(workspace, NO_BATCH, fromPostgresTime(await transactionTime(transaction)));
  const isMissing = ({ versions, erased }: MemberRecord) => !erased?.key && versions.every(({ retired }) => retired);
  const read = (from: number, to: number) => readMembers(transaction, layout, members.slice(from, to));
  for await (const records of inChunks(members.length, read)) {
    const missing = records
      .filter(isMissing)
      .map((record) => ({ ...record, key: keys.get(record.member)!, inferred: true }));
    const plans = missing.map((record) => planOf(record, [placeholder(rules)], rules));
    await writer.add(plans.map((plan) => ({ plan, edit: { add: [], drop: [] }, checkpoint: null })));
    await writer.flush(
      markInferred(
        transaction,
        layout,
        missing.map(({ member }) => member),
      ),
    );
  }
  await writer.finish();
}
