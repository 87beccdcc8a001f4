import type { KeyedProbe } from '../history/lookup-plan.js';
import type { MemberRecord } from '../model/log.js';
import { transactionTime } from '../persistence/sql/session.js';
import type { MemberChange } from '../processing/admit.js';
import { placeholder } from '../processing/history.js';
import { planOf } from '../processing/plan.js';
import { fromPostgresTime } from '../time/time.js';
import { applyMembers, wholeMembers } from '../writing/apply-members.js';
import { HistoryWriter, NO_BATCH } from '../writing/history-writer.js';
import type { Workspace } from '../writing/workspace.js';

/** Makes a placeholder for each of these members that has no version. An erased key gets none. */
export async function inferMembers(workspace: Workspace, probes: readonly KeyedProbe[]): Promise<void> {
  const { transaction, rules } = workspace;
  const keys = new Map(probes.flatMap(({ member, key }) => (member ? [[member, key] as const] : [])));
  const writer = new HistoryWriter(workspace, NO_BATCH, fromPostgresTime(await transactionTime(transaction)));
  const isMissing = ({ versions, erased }: MemberRecord) => !erased?.key && versions.every(({ retired }) => retired);
  const infer = (record: MemberRecord): MemberChange => ({
    plan: planOf({ ...record, key: keys.get(record.member)!, inferred: true }, [placeholder(rules)], rules),
    edit: { add: [], drop: [] },
    checkpoint: null,
  });
  const members = wholeMembers(workspace, [...keys.keys()]);
  await applyMembers(workspace, writer, { ...members, change: (records) => records.filter(isMissing).map(infer) });
  await writer.finish();
}
