import type { Warning } from '../../model/errors.js';
import { memberId } from '../../model/member-id.js';
import { RowWarnings } from '../../model/row-warnings.js';
import type { BusinessKey } from '../../model/value.js';
import type { Admitted, Sent } from '../../processing/admit.js';
import { deletesOthers } from '../../processing/arrival.js';
import { looseKey } from '../../processing/doubts.js';
import { endsLive } from '../../processing/plan.js';
import { MemberIndex } from '../staging/member-index.js';
import type { Load } from './load.js';

const STALE_TIME = {
  code: 'stale_time',
  message:
    "The source changed a value and did not move its time stamp, so the row rewrites the past or is not what the member holds at asOf. Send it with the time of the change, or leave source.effectiveAt out, so that a snapshot's rows take effect at its asOf.",
};
const NO_SUCH_MEMBER = {
  code: 'no_such_member',
  message:
    'The member to delete has no version. The deletion is kept, and counts if an earlier row comes. If the member should be there, check how its key is spelled.',
};
const WAITING = {
  code: 'no_such_member',
  message:
    'The member has no version. The row is kept, and counts once the main source brings the member. If it should be there, check how its key is spelled.',
};
const OVERRIDDEN = {
  code: 'overridden',
  message:
    'A correction hides what the row says. If the source is right, revert that correction, which `corrections` lists. If not, mend the source.',
};
const MERGED_MEMBER = {
  code: 'merged_member',
  message:
    'The member is merged into another, and has no versions from then on. The row is kept, and counts if the merge is reverted. Send the surviving key in its place.',
};
const KEYS_RESPELLED = {
  code: 'keys_respelled',
  message:
    'The key is new, and differs only in case, leading zeros or ".0" from one that the snapshot leaves out. If they are one member, revert the batch and send the keys as before.',
};
const UNKEYED_REJECTS = {
  code: 'unkeyed_rejects',
  message:
    'The row has no key, so it may be that of a member which this snapshot deletes. If so, revert the batch, and send it again with the key.',
};
const HALF_REJECTED = {
  code: 'key_change_split',
  message:
    'The update changes the key, and was rejected for the old or the new one, but applied to the other. Revert the batch, or remove the cause of the reject and send the row again.',
};

// The words of a loose key: the row of a new member that has it, and whether a member that is left out does.
const [NEW_ROW, LEFT_OUT] = [0, 1];

/** Gathers the signs that a load is not what its sender meant. */
export class LoadWarnings {
  private readonly rows = new RowWarnings();
  private readonly unkeyed = new RowWarnings();
  private readonly halfRejected = new Set<number>();
  private readonly looseKeys = new MemberIndex(2);
  private readonly counts = { sealed: 0, sealedLeftOut: 0, skipped: 0, leftOut: 0 };

  constructor(private readonly load: Load) {}

  rejectedWithoutKey(row: number): void {
    this.unkeyed.note(UNKEYED_REJECTS, row);
  }

  repeatsMergedMember(row: number): void {
    this.rows.noteOnce(MERGED_MEMBER, row);
  }

  /** For a row that changes a key. False where it is already rejected for the other. */
  rejectedForOneKey(row: number): boolean {
    if (this.halfRejected.delete(row)) return false;
    this.halfRejected.add(row);
    return true;
  }

  add({ named }: Sent, { plan, screened, doubts, wasLive }: Admitted): void {
    const { rows, counts, load } = this;
    const leftOut = wasLive && !named;
    counts.skipped += screened.skipped;
    if (leftOut) counts.leftOut++;
    const comesOrGoes = leftOut || (plan.outcome === 'new' && named);
    if (comesOrGoes && load.arrival.neighbours && load.dimension.hasMembers && !plan.record.erased?.key) {
      this.matchLoosely(plan.record.key!, leftOut ? LEFT_OUT : NEW_ROW, screened.accepted[0]?.row ?? 1);
    }
    if (plan.record.link?.to) for (const { row } of screened.accepted) rows.noteOnce(MERGED_MEMBER, row);
    if (!doubts) return;
    for (const row of new Set([...doubts.rewriting, doubts.outdated])) if (row) rows.noteOnce(STALE_TIME, row.row);
    for (const { row } of doubts.pointless) rows.noteOnce(NO_SUCH_MEMBER, row);
    for (const { row } of doubts.waiting) rows.noteOnce(WAITING, row);
    for (const { row } of doubts.overridden) rows.noteOnce(OVERRIDDEN, row);
    if (doubts.sealed) counts.sealed++;
    if (doubts.sealed && !named && deletesOthers(load.arrival) && endsLive(plan.spans)) counts.sealedLeftOut++;
  }

  list(): Warning[] {
    const { sealed, sealedLeftOut, skipped, leftOut } = this.counts;
    for (const row of this.halfRejected) this.rows.noteOnce(HALF_REJECTED, row);
    const warnings = this.rows.list();
    if (leftOut > 0 && this.load.rules.history.onDelete !== 'ignore') warnings.push(...this.unkeyed.list());
    if (sealed > 0) {
      const message = `The snapshot is for a time up to which ${counted(sealed, 'member is', 'members are')} sealed, so it changes nothing of them. It leaves out ${counted(sealedLeftOut, 'that is', 'that are')} still current. Send a snapshot with a later asOf, or unseal the dimension and send this one again.`;
      warnings.push({ code: 'sealed_time', message });
    }
    if (skipped > 0) {
      const message = `${skipped === 1 ? 'One row' : `${skipped} rows`} brought what an erasure covers, and that was skipped. Remove it from the source too.`;
      warnings.push({ code: 'erased_values_skipped', message });
    }
    return warnings;
  }

  private matchLoosely(key: BusinessKey, word: number, value: number): void {
    const { looseKeys } = this;
    const slot = looseKeys.add(memberId(this.load.dimension.salt, looseKey(key)));
    if (looseKeys.get(slot, word) !== 0) return;
    looseKeys.set(slot, word, value);
    const row = looseKeys.get(slot, NEW_ROW);
    if (row !== 0 && looseKeys.get(slot, LEFT_OUT) !== 0) this.rows.noteOnce(KEYS_RESPELLED, row);
  }
}

const counted = (count: number, one: string, many: string) =>
  `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
