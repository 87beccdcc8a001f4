import type { KeyedProbe } from '../history/lookup-plan.js';
import type { MemberRecord } from '../model/log.js';
import { memberId } from '../model/member-id.js';
import { standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { unbatchedFeed } from '../persistence/feeds/edits.js';
import { transactionTime } from '../persistence/sql/session.js';
import { findNearest, type LedTo } from '../persistence/table/nearest.js';
import type { MemberChange } from '../processing/admit.js';
import { historyOf } from '../processing/history.js';
import { planOf } from '../processing/plan.js';
import { Snapshots } from '../processing/snapshots.js';
import { fromPostgresTime } from '../time/time.js';
import { applyMembers, wholeMembers } from '../writing/apply-members.js';
import { HistoryWriter } from '../writing/history-writer.js';
import type { Workspace } from '../writing/workspace.js';

/** Makes a placeholder for each of these members, or those that merges lead to, that has no version. An erased key gets none. */
export async function inferMembers(workspace: Workspace, probes: readonly KeyedProbe[]): Promise<void> {
  const { transaction, dimension, layout, rules } = workspace;
  const { led } = dimension.merged ? await findNearest(transaction, layout, probes, []) : { led: [] };
  // The key of a merge's survivor may have been erased, and then nothing says what it was.
  const isNamed = ({ member, key }: LedTo) => memberId(dimension.salt, key) === member;
  const wanted = probes.flatMap((probe, i): Omit<KeyedProbe, 'bound'>[] =>
    led[i] ? [led[i]].filter(isNamed) : [probe],
  );
  const keys = new Map(wanted.flatMap(({ member, key }) => (member ? [[member, key] as const] : [])));
  const now = fromPostgresTime(await transactionTime(transaction));
  const feed = await unbatchedFeed(transaction, dimension);
  const writer = new HistoryWriter(workspace, feed, now);
  const isMissing = ({ versions, erased }: MemberRecord) => !erased?.key && versions.every(({ retired }) => retired);
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  const infer = (missing: MemberRecord): MemberChange => {
    const record = { ...missing, key: keys.get(missing.member)!, inferred: true };
    // Where corrections took all its versions, a first state that now starts earlier may give one again.
    const plan = planOf(record, historyOf(record, snapshots, rules), rules);
    return { plan, edit: { add: [], drop: [] }, checkpoint: null };
  };
  const members = wholeMembers(workspace, [...keys.keys()]);
  await applyMembers(workspace, writer, { ...members, change: (records) => records.filter(isMissing).map(infer) });
  await writer.finish();
  workspace.stampAtCommit(feed);
}
