import { emptyRecord, type MemberRecord } from '../../model/log.js';
import { readMembers } from '../../persistence/log/read-members.js';
import { preferIndexes } from '../../persistence/sql/session.js';
import { plainArray } from '../../persistence/sql/sql-text.js';
import { countLive, membersWithVersions } from '../../persistence/table/upkeep.js';
import { admit, type Admitted, type MemberChange, type Sent } from '../../processing/admit.js';
import { deletesOthers } from '../../processing/arrival.js';
import { endsLive, reachesBack } from '../../processing/plan.js';
import { countRepeats, isRepeat, mayBeNew } from '../../processing/shortcut.js';
import { earliestTime } from '../../processing/stamps.js';
import { applyMembers, GROUP_SIZE } from '../../writing/apply-members.js';
import { HistoryWriter } from '../../writing/history-writer.js';
import { stampWaker, type StampWaker } from '../../writing/wake-stamps.js';
import { guardChanges, guardDeletes } from '../guards.js';
import type { Stage } from '../staging/stage.js';
import type { Load } from './load.js';
import type { LoadWarnings } from './load-warnings.js';

const PROBED_MEMBERS = 20_000;

/** Takes the staged members that may change through the engine, and writes what it decides. */
export class StagedMembers {
  /** The rows that the engine rejected. Filled only for `return=rows`. */
  readonly screenedOut = new Set<number>();
  /** Of the members that were live before the batch: how many, and how many it leaves out and changes. */
  private readonly live = { before: 0, leftOut: 0, changed: 0 };
  private readonly wake: StampWaker;
  /** By slot, the rows of members that have been read and not yet folded. */
  private readonly waiting = new Map<number, Sent>();

  constructor(
    private readonly load: Load,
    private readonly stage: Stage,
    private readonly warnings: LoadWarnings,
  ) {
    this.wake = stampWaker(load, load.arrival.before);
  }

  async apply(): Promise<HistoryWriter> {
    const { transaction, layout, arrival, settings, rejects, batch } = this.load;
    if (!deletesOthers(arrival) && settings.maxChangeRatio < 1) this.live.before = await countLive(transaction, layout);
    await preferIndexes(transaction);
    const slots = await this.newMembersFirst(this.candidates());
    const writer = new HistoryWriter(this.load, batch.id, batch.acceptedAt);
    await applyMembers(this.load, writer, {
      count: slots.length,
      read: (from, to) => this.read(slots.subarray(from, to)),
      change: (records, first) => this.fold(records, slots.subarray(first, first + records.length)),
      alongside: () => rejects.save(transaction),
    });
    this.check();
    return writer;
  }

  /** Counts the members that a snapshot only repeats, and gives the slots of the others. */
  private candidates(): Uint32Array {
    const { stage, load, live } = this;
    const [slots, repeats] = [new Uint32Array(stage.size), new Uint8Array(stage.size)];
    let count = 0;
    for (let slot = 0; slot < stage.size; slot++) {
      const marks = stage.marksOf(slot);
      if (isRepeat(marks)) repeats[slot] = marks;
      else slots[count++] = slot;
    }
    const counted = countRepeats(repeats, stage.recognised, load.arrival.neighbours, load.reader.timed);
    load.batch.counts.members.unchanged += counted.unchanged;
    load.batch.counts.rows.late += counted.late;
    if (deletesOthers(load.arrival)) live.before += counted.live;
    return slots.subarray(0, count);
  }

  /** The writer gives new members their keys first within a group. This makes it so across them. */
  private async newMembersFirst(slots: Uint32Array): Promise<Uint32Array> {
    const { transaction, layout, dimension } = this.load;
    if (!dimension.hasMembers || slots.length <= GROUP_SIZE || layout.keyType === 'uuid') return slots;
    const others = new Uint32Array(slots.length);
    let [news, olds] = [0, 0];
    for (let from = 0; from < slots.length; from += PROBED_MEMBERS) {
      const part = Array.from(slots.subarray(from, from + PROBED_MEMBERS));
      const members = part.map((slot) => (mayBeNew(this.stage.marksOf(slot)) ? this.stage.memberAt(slot) : null));
      const known = await membersWithVersions(transaction, layout, plainArray(members.filter((id) => id !== null)));
      part.forEach((slot, i) => {
        if (members[i] && !known.has(members[i])) slots[news++] = slot;
        else others[olds++] = slot;
      });
    }
    slots.set(others.subarray(0, olds), news);
    return slots;
  }

  private async read(slots: Uint32Array): Promise<MemberRecord[]> {
    const { transaction, layout, dimension, arrival } = this.load;
    const members = Array.from(slots, this.stage.memberAt);
    if (!dimension.hasMembers) return members.map(emptyRecord);
    const earliest = (place: number) =>
      earliestTime(this.sentTo(slots[place]!).rows, arrival.asOf, arrival.neighbours !== null);
    // A checkpoint has no room for these, and no stamp can take them back.
    if (this.load.batch.mode === 'correction' || arrival.source !== undefined) {
      const whole = await readMembers(transaction, layout, members);
      // In closed books a correction is late if any row comes after it.
      const isJudged = arrival.source === undefined && this.load.rules.history.onLate === 'reject';
      return isJudged ? this.wake(whole, earliest) : whole;
    }
    const records = await readMembers(transaction, layout, members, arrival.neighbours ? undefined : earliest);
    return this.wake(records, this.load.reader.timed ? earliest : () => arrival.asOf);
  }

  private sentTo(slot: number): Sent {
    let sent = this.waiting.get(slot);
    if (!sent) this.waiting.set(slot, (sent = this.stage.sent(slot)));
    return sent;
  }

  private async fold(records: MemberRecord[], slots: Uint32Array): Promise<MemberChange[]> {
    const { rejects } = this.load;
    const sent = Array.from(slots, (slot) => this.sentTo(slot));
    for (const slot of slots) this.waiting.delete(slot);
    const admitted = await this.admitAll(records, sent);
    admitted.forEach((member, i) => this.count(slots[i]!, sent[i]!, member));
    if (rejects.hopeless) throw rejects.failure();
    return rejects.tooMany ? [] : admitted;
  }

  private async admitAll(records: MemberRecord[], sent: Sent[]): Promise<Admitted[]> {
    const { transaction, layout, rules, arrival } = this.load;
    const admitted = records.map((record, i) => admit(record, sent[i]!, arrival, rules));
    const deep = admitted.flatMap(({ plan }, i) => (reachesBack(plan, rules) ? i : []));
    if (deep.length === 0) return admitted;
    const whole = await readMembers(
      transaction,
      layout,
      deep.map((i) => records[i]!.member),
    );
    deep.forEach((place, i) => (admitted[place] = admit(whole[i]!, sent[place]!, arrival, rules)));
    return admitted;
  }

  private count(slot: number, sent: Sent, admitted: Admitted): void {
    const { plan, screened, wasLive } = admitted;
    const { live, load } = this;
    const { rows, members } = load.batch.counts;
    for (const reject of screened.rejects) {
      if (this.stage.changesKey(reject.row) && !this.warnings.rejectedForOneKey(reject.row)) continue;
      load.rejects.add(reject, plan.record.member);
      if (load.settings.return === 'rows') this.screenedOut.add(reject.row);
    }
    rows.duplicate += screened.duplicate;
    rows.late += screened.late;
    rows.corrected += screened.replacing.length;
    this.warnings.add(sent, admitted);
    const changes = plan.outcome !== 'unchanged';
    if (changes || screened.accepted.length > 0) members[plan.outcome]++;
    this.stage.setOutcome(slot, plan.outcome);
    this.stage.remember(slot, admitted, load.arrival.asOf);
    if (wasLive) live.before++;
    if (wasLive && !sent.named) live.leftOut++;
    if (changes && (deletesOthers(load.arrival) ? wasLive : endsLive(plan.old))) live.changed++;
  }

  private check(): void {
    const { live } = this;
    const { rejects, batch, settings, rules } = this.load;
    if (rejects.tooMany) throw rejects.failure();
    if (rules.history.onDelete !== 'ignore' && deletesOthers(this.load.arrival)) {
      guardDeletes(
        live.leftOut,
        live.before,
        batch.counts.rows.received > rejects.count + this.stage.ignored.length,
        settings.maxDeleteRatio,
      );
    }
    if (settings.maxChangeRatio < 1) guardChanges(live.changed, live.before, settings.maxChangeRatio);
    batch.warnings.push(...this.warnings.list());
  }
}
