import { isDeepStrictEqual } from 'node:util';
import type { Warning } from '../model/errors.js';
import type { BatchId, MemberRecord } from '../model/log.js';
import type { Route } from '../model/merge.js';
import type { BusinessKey } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import { type BatchRecord, setStatus, standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { nextEdit } from '../persistence/feeds/edits.js';
import { blankErasedKeys, findMerges, mergesAround, saveLinks } from '../persistence/merges/links.js';
import { replaceRoutes } from '../persistence/merges/routes.js';
import { preferIndexes } from '../persistence/sql/session.js';
import type { MemberChange } from '../processing/admit.js';
import { checkExplained } from '../processing/explained.js';
import { historyOf } from '../processing/history.js';
import { cutTo, Merges } from '../processing/merging.js';
import { planOf } from '../processing/plan.js';
import { Snapshots } from '../processing/snapshots.js';
import { applyMembers, wholeMembers } from '../writing/apply-members.js';
import { HistoryWriter } from '../writing/history-writer.js';
import type { Workspace } from '../writing/workspace.js';

/** The standing merges around some members, before a batch and after it. */
export interface Relinking {
  before: Merges;
  after: Merges;
  /** Of the members that the batch names. */
  keys: ReadonlyMap<MemberId, BusinessKey>;
}

/** Stores the difference, and gives each member the versions that then remain to it. */
export async function relink(workspace: Workspace, batch: BatchRecord, { before, after, keys }: Relinking) {
  const { transaction, dimension, layout, rules } = workspace;
  const members = [...new Set([...before.all, ...after.all].flatMap(({ member, into }) => [member, into]))];
  const differs = (of: (merges: Merges) => unknown) => !isDeepStrictEqual(of(before), of(after));
  const recut = new Set(members.filter((member) => differs((merges) => merges.windowOf(member))));

  const standing = new Map(after.all.map((merge) => [merge.member, merge]));
  const links = [...new Set([...recut, ...keys.keys()])].map((member) => ({
    ...{ member, key: keys.get(member) },
    ...{ merge: standing.get(member), renamedAt: after.windowOf(member).from },
  }));
  await saveLinks(transaction, layout, links);
  await blankErasedKeys(transaction, layout, keys.keys());

  const [oldRoutes, newRoutes] = [new Map<MemberId, Route[]>(), new Map<MemberId, Route[]>()];
  for (const member of members) {
    const [was, is] = [before.routesOf(member), after.routesOf(member)];
    if (isDeepStrictEqual(was, is)) continue;
    oldRoutes.set(member, was);
    newRoutes.set(member, is);
  }
  await replaceRoutes(transaction, layout, newRoutes, await nextEdit(transaction, dimension));

  const writer = new HistoryWriter(workspace, batch.id, batch.acceptedAt);
  writer.linked.reroute(oldRoutes);
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  const change = (record: MemberRecord): MemberChange => {
    const uncut = historyOf({ ...record, link: null }, snapshots, rules);
    checkExplained(record, cutTo(before.windowOf(record.member), uncut));
    const plan = planOf(record, cutTo(record.link, uncut), rules);
    batch.counts.members[plan.outcome]++;
    return { plan, edit: { add: [], drop: [] }, checkpoint: null };
  };
  const hasSurvivorKey = dimension.definition.columns.survivorKey !== null;
  const affected = members.filter(
    (member) => recut.has(member) || (hasSurvivorKey && differs((merges) => merges.survivorOf(member))),
  );
  await preferIndexes(transaction);
  await applyMembers(workspace, writer, {
    ...wholeMembers(workspace, affected),
    change: (records) => records.map(change),
  });
  await writer.finish();
  return writer;
}

const SHARED_KEYS: Warning = {
  code: 'shared_keys',
  message:
    "The facts of merged keys hold one surrogate key, and only some must now move. Repair them with a sync, or match each restatement by the fact's business key too.",
};

/** The work of a revert of a batch of merges. */
export async function unmerge(workspace: Workspace, target: BatchId, batch: BatchRecord): Promise<HistoryWriter> {
  const { transaction, layout } = workspace;
  const undone = await findMerges(transaction, layout, { batch: target });
  const around = await mergesAround(transaction, layout, undone);
  const [before, after] = [new Merges(around), new Merges(around.filter((merge) => merge.batch !== target))];
  const writer = await relink(workspace, batch, { before, after, keys: new Map() });
  batch.warnings.push(SHARED_KEYS);
  await setStatus(transaction, target, 'reverted');
  return writer;
}
