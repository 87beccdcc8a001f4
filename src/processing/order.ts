import type { Instant } from '../time/time.js';

export interface Moment {
  time: Instant;
  sequence: string | null;
}

/** By time, and then by sequence, where none sorts last. */
export function compareMoments(a: Moment, b: Moment): number {
  if (a.time !== b.time) return a.time < b.time ? -1 : 1;
  if (a.sequence === b.sequence) return 0;
  if (a.sequence === null || b.sequence === null) return a.sequence === null ? 1 : -1;
  return BigInt(a.sequence) < BigInt(b.sequence) ? -1 : 1;
}

/** How many items pass a test that holds for a start of the list, and for nothing after it. */
export function countLeading<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Sorts in place. Most lists are short and in order already, and `sort` is slow to start. */
export function inOrder<T>(list: T[], compare: (a: T, b: T) => number): T[] {
  for (let i = 1; i < list.length; i++) if (compare(list[i - 1]!, list[i]!) > 0) return list.sort(compare);
  return list;
}
