import type { SourceRecord } from '../../files/records.js';
import type { Picking } from '../../files/row-reader.js';
import type { Print } from '../../model/rows.js';
import { LONGEST_LEAD, saveStamps } from '../../persistence/log/stamps.js';
import { isRestamp } from '../../processing/stamps.js';
import { microsecondsBetween } from '../../time/time.js';
import type { Load } from '../applying/load.js';
import type { Memo } from './memo.js';
import { RESTAMPABLE, TIME_HIGH, TIME_LOW } from './memo-entries.js';

/** Tells the rows of a snapshot that repeat the memo, or only restamp it, without reading them. */
export class Repeats {
  /** By position: how long a stamp comes before the snapshot, plus one. Only where the file restamps its rows. */
  private leads: Float64Array | undefined;
  private mayRestamp: boolean;
  private last = { timeHigh: 0, timeLow: 0, lead: 0 };

  /** `followsMemo` says that the memo is of the snapshot just before this one. */
  constructor(
    private readonly load: Load,
    readonly memo: Memo,
    followsMemo: boolean,
  ) {
    this.mayRestamp = followsMemo && load.reader.timed;
  }

  readonly knows = (print: Print): boolean => this.memo.find(print) >= 0;

  readonly pick: Required<Picking>['pick'] = (records, prints) => {
    if (this.mayRestamp) this.decideOnStamps(records, prints);
    const unknown: number[] = [];
    for (let i = 0; i < records.length; i++) if (!this.recognises(records[i]!, prints[i])) unknown.push(i);
    return unknown;
  };

  isRestamped(position: number): boolean {
    return this.leads !== undefined && this.leads[position] !== 0 && this.memo.rowOf(position) > 0;
  }

  async saveStamps(): Promise<void> {
    const { leads, memo, load } = this;
    if (!leads) return;
    const positions = new Int32Array(memo.size).map((_, i) => i).filter((position) => this.isRestamped(position));
    await saveStamps(load.transaction, load.dimension, load.batch.id, {
      count: positions.length,
      idWord: (stamp, word) => memo.word(positions[stamp]!, word),
      lead: (stamp) => leads[positions[stamp]!]! - 1,
    });
  }

  /** Stamps make late snapshots slow, so they are only for a file whose first rows are mostly restamped. */
  private decideOnStamps(records: readonly SourceRecord[], prints: readonly (Print | undefined)[]): void {
    const restamped = prints.filter((print, i) => {
      const position = print ? this.memo.find(print) : -1;
      return position >= 0 && !this.hasTime(position, print!) && this.leadOf(position, records[i]!, print!) > 0;
    });
    if (2 * restamped.length > records.length) this.leads = new Float64Array(this.memo.size);
    this.mayRestamp = false;
  }

  private recognises(record: SourceRecord, print: Print | undefined): boolean {
    const position = print ? this.memo.find(print) : -1;
    if (position < 0) return false;
    if (this.load.reader.timed && !this.hasTime(position, print!)) {
      if (!this.leads || (this.leads[position] = this.leadOf(position, record, print!)) === 0) return false;
    }
    this.memo.repeat(position, record.row);
    return true;
  }

  private hasTime(position: number, { timeHigh, timeLow }: Print): boolean {
    const { memo } = this;
    return (
      memo.word(position, TIME_HIGH) === timeHigh && ((memo.word(position, TIME_LOW) ^ timeLow) & ~RESTAMPABLE) === 0
    );
  }

  /** As in `leads`, or 0 where the row is no restamp. */
  private leadOf(position: number, record: SourceRecord, { timeHigh, timeLow }: Print): number {
    if (!(this.memo.word(position, TIME_LOW) & RESTAMPABLE)) return 0;
    if (timeHigh !== this.last.timeHigh || timeLow !== this.last.timeLow) {
      const { reader, arrival } = this.load;
      const time = reader.plainTimeOf(record);
      const lead = time && isRestamp(time, arrival.neighbours!) ? microsecondsBetween(time, arrival.asOf) : Infinity;
      this.last = { timeHigh, timeLow, lead: lead <= LONGEST_LEAD ? lead + 1 : 0 };
    }
    return this.last.lead;
  }
}
