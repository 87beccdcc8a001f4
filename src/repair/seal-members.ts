import { BASE, type MemberRecord, type Seal } from '../model/log.js';
import type { MemberId } from '../model/version.js';
import { lastLoad, standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { saveState } from '../persistence/catalogue/dimension-rows.js';
import { markSealed } from '../persistence/catalogue/sealed-batches.js';
import { allChunks } from '../persistence/log/all-members.js';
import { forgetMemo } from '../persistence/log/memos.js';
import { dropStamps } from '../persistence/log/stamps.js';
import { emptyLog, LogWriter } from '../persistence/log/write-log.js';
import { addSeals, saveSeals } from '../persistence/log/write-members.js';
import { sealBefore, sealCut } from '../processing/seal-before.js';
import { sealOf } from '../processing/sealing.js';
import { Snapshots } from '../processing/snapshots.js';
import type { Instant } from '../time/time.js';
import { stampWaker } from '../writing/wake-stamps.js';
import type { Workspace } from '../writing/workspace.js';

/** Seals members against every load so far. */
export async function sealer({ transaction, dimension, rules }: Workspace, freeze = sealOf) {
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  const through = await lastLoad(transaction, dimension);
  return { through, seal: (record: MemberRecord) => freeze(record, snapshots, rules, through) };
}

/** Freezes every member, and drops the log. It gives how many members are sealed. */
export async function sealAll(workspace: Workspace, freeze = sealOf): Promise<number> {
  const { transaction, dimension, layout } = workspace;
  const { through, seal } = await sealer(workspace, freeze);
  let sealed = 0;
  let writing: Promise<unknown> = Promise.resolve();
  for await (const { records, noted } of allChunks(transaction, layout)) {
    const seals: [MemberId, Seal][] = [];
    for (const record of records) {
      const frozen = seal(record);
      if (frozen) sealed++;
      // A seal that nothing has followed still holds, since no earlier batch is left to speak. A correction moves no time.
      if (frozen && (frozen.time !== record.seal?.time || record.entries.length > 0))
        seals.push([record.member, frozen]);
    }
    await writing;
    writing = writeSeals(workspace, seals, noted);
    // They run while the next chunk is folded, and a failure is reported then.
    writing.catch(() => undefined);
  }
  await writing;
  await emptyLog(transaction, layout);
  dimension.sealedThrough = through;
  await saveState(transaction, dimension);
  return sealed;
}

/**
 * Freezes every member up to its last observation before a time, and drops that part of the log. The snapshots stay
 * standing, since later ones inherit their entries. It gives how many members are sealed.
 */
export async function sealAllBefore(workspace: Workspace, time: Instant): Promise<number> {
  const { transaction, dimension, layout, rules } = workspace;
  const cut = sealCut(time, rules);
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  const earlier = snapshots.all.filter(({ asOf }) => asOf < cut);
  // A stamp comes after the snapshot before its own, so of the later snapshots only these may have any before the cut.
  const straddling = snapshots.all.filter(
    (each) => each.asOf >= cut && (snapshots.around(each).before?.asOf ?? cut) < cut,
  );
  const wake = stampWaker(workspace, new Snapshots(straddling), cut);
  const wakeEarlier = stampWaker(workspace, new Snapshots(earlier));
  const reached = new Set(earlier.map(({ id }) => id));
  const log = new LogWriter(layout);
  let sealed = 0;
  let writing: Promise<unknown> = Promise.resolve();
  for await (const { records, noted } of allChunks(transaction, layout)) {
    const seals: [MemberId, Seal][] = [];
    const leftOpen: MemberRecord[] = [];
    for (const record of await wake(records, () => cut)) {
      for (const entry of record.entries) {
        const owner = entry.batch === BASE.batch ? snapshots.first : { id: entry.batch, asOf: entry.time };
        if (owner && entry.rows?.some((row) => (row.time ?? owner.asOf) < cut)) reached.add(owner.id);
      }
      const done = sealBefore(record, snapshots, rules, time);
      if (done || record.seal) sealed++;
      if (!done && record.entries.some((entry) => entry.time < cut)) leftOpen.push(record);
      if (!done) continue;
      seals.push([record.member, done.seal]);
      for (const entry of done.edit.drop) log.drop(record.member, entry);
      for (const entry of done.edit.add) log.add(record.member, record.key, entry);
    }
    // The stamps that are about to be dropped still count for these.
    await wakeEarlier(leftOpen, () => '');
    await writing;
    writing = Promise.all([writeSeals(workspace, seals, noted), log.flush(transaction)]);
    writing.catch(() => undefined);
  }
  await writing;
  await forgetMemo(transaction, dimension);
  for (const { id } of earlier) await dropStamps(transaction, dimension, id);
  await markSealed(transaction, [...reached]);
  await saveState(transaction, dimension);
  return sealed;
}

function writeSeals({ transaction, layout }: Workspace, seals: [MemberId, Seal][], noted: ReadonlySet<MemberId>) {
  return Promise.all([
    saveSeals(
      transaction,
      layout,
      seals.filter(([member]) => noted.has(member)),
    ),
    addSeals(
      transaction,
      layout,
      seals.filter(([member]) => !noted.has(member)),
    ),
  ]);
}
