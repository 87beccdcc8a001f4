import type { BatchId, Entry, Scope, Snapshot } from '../model/log.js';
import type { Instant } from '../time/time.js';

/** The standing snapshots of one scope, in the order of `asOf` and then id. A "place" is an index into them. */
export class Chain {
  /** By place, the nearest earlier place with a higher id, or -1. */
  private readonly earlierAndHigher: number[] = [];

  constructor(
    readonly id: number,
    readonly scope: Scope | null,
    readonly snapshots: readonly Snapshot[],
  ) {
    snapshots.forEach(({ id }, place) => {
      let earlier = place - 1;
      while (earlier >= 0 && snapshots[earlier]!.id < id) earlier = this.earlierAndHigher[earlier]!;
      this.earlierAndHigher.push(earlier);
    });
  }

  /** The first place at or after a time and, within that time, at or after a batch. */
  placeFrom(time: Instant, batch: BatchId = 0): number {
    let low = 0;
    for (let high = this.snapshots.length; low < high;) {
      const middle = (low + high) >>> 1;
      const { asOf, id } = this.snapshots[middle]!;
      if (asOf < time || (asOf === time && id < batch)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  placeAfter(time: Instant): number {
    return this.placeFrom(time, Infinity);
  }

  placeOf({ time, batch }: Entry): number {
    return this.placeFrom(time, batch);
  }

  /** The id of the last to arrive among the places from `from` up to, but without, `to`. */
  highestId(from: number, to: number): BatchId {
    let place = to - 1;
    while (this.earlierAndHigher[place]! >= from) place = this.earlierAndHigher[place]!;
    return this.snapshots[place]!.id;
  }
}
