import type { BatchId, Entry, Scope, Snapshot } from '../model/log.js';
import type { Instant } from '../time/time.js';

/** The standing snapshots of one scope, in the order of `asOf` and then id. */
export class Chain {
  /** By index, the nearest earlier index with a higher id, or -1. */
  private readonly earlierAndHigher: number[] = [];

  constructor(
    readonly id: number,
    readonly scope: Scope | null,
    readonly snapshots: readonly Snapshot[],
  ) {
    snapshots.forEach(({ id }, index) => {
      let earlier = index - 1;
      while (earlier >= 0 && snapshots[earlier]!.id < id) earlier = this.earlierAndHigher[earlier]!;
      this.earlierAndHigher.push(earlier);
    });
  }

  get source(): string | undefined {
    return this.snapshots[0]!.source;
  }

  /** The first index at or after a time and, within that time, at or after a batch. */
  indexFrom(time: Instant, batch: BatchId = 0): number {
    let low = 0;
    for (let high = this.snapshots.length; low < high;) {
      const middle = (low + high) >>> 1;
      const { asOf, id } = this.snapshots[middle]!;
      if (asOf < time || (asOf === time && id < batch)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  indexAfter(time: Instant): number {
    return this.indexFrom(time, Infinity);
  }

  indexOf({ time, batch }: Entry): number {
    return this.indexFrom(time, batch);
  }

  /** The id of the last to arrive among the indexes from `from` up to, but without, `to`. */
  highestId(from: number, to: number): BatchId {
    let index = to - 1;
    while (this.earlierAndHigher[index]! >= from) index = this.earlierAndHigher[index]!;
    return this.snapshots[index]!.id;
  }
}
