import type { MemberRecord, Seal } from '../model/log.js';
import type { MemberId } from '../model/version.js';
import { lastLoad, standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { saveState } from '../persistence/catalogue/dimension-rows.js';
import { allChunks } from '../persistence/log/all-members.js';
import { emptyLog } from '../persistence/log/write-log.js';
import { addSeals, saveSeals } from '../persistence/log/write-members.js';
import { sealOf } from '../processing/sealing.js';
import { Snapshots } from '../processing/snapshots.js';
import type { WriteJob } from '../writing/threads/job.js';
import type { Workspace } from '../writing/workspace.js';

export interface SealSummary {
  dimension: string;
  members: number;
  /** The last batch that can no longer be reverted. */
  sealedThrough: string | null;
}

export const job: WriteJob<unknown, SealSummary> = {
  url: import.meta.url,
  async write(_, workspace) {
    const members = await sealAll(workspace);
    const { name, sealedThrough } = workspace.dimension;
    return { dimension: name, members, sealedThrough: sealedThrough > 0 ? String(sealedThrough) : null };
  },
};

/** Seals members against every load so far. */
export async function sealer({ transaction, dimension, rules }: Workspace) {
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  const through = await lastLoad(transaction, dimension);
  return { through, seal: (record: MemberRecord) => sealOf(record, snapshots, rules, through) };
}

/** Freezes every member, and drops the log. It gives how many members are sealed. */
export async function sealAll(workspace: Workspace): Promise<number> {
  const { transaction, dimension, layout } = workspace;
  const { through, seal } = await sealer(workspace);
  let sealed = 0;
  let writing: Promise<unknown> = Promise.resolve();
  for await (const { records, noted } of allChunks(transaction, layout)) {
    const moved: [MemberId, Seal][] = [];
    const added: [MemberId, Seal][] = [];
    for (const record of records) {
      const frozen = seal(record);
      if (frozen) sealed++;
      // A seal that nothing has followed still holds, since no earlier batch is left to speak.
      if (frozen && frozen.time !== record.seal?.time)
        (noted.has(record.member) ? moved : added).push([record.member, frozen]);
    }
    await writing;
    writing = Promise.all([saveSeals(transaction, layout, moved), addSeals(transaction, layout, added)]);
    // They run while the next chunk is folded, and a failure is reported then.
    writing.catch(() => undefined);
  }
  await writing;
  await emptyLog(transaction, layout);
  dimension.sealedThrough = through;
  await saveState(transaction, dimension);
  return sealed;
}
