import type { BatchId, Entry } from '../model/log.js';
import type { Row } from '../model/rows.js';
import type { Instant } from '../time/time.js';
import type { Chain } from './chain.js';
import { inOrder } from './order.js';

/** Snapshots in a row that say the same of a member: the indexes from `from` up to, but without, `to`. */
export interface Run {
  from: number;
  to: number;
  /** Null where they leave it out. */
  rows: readonly Row[] | null;
}

export type Silencer = (time: Instant, batch: BatchId) => boolean;

/** The runs cover the whole chain, in order. */
export function runsOf(chain: Chain, entries: readonly Entry[]): Run[] {
  const runs: Run[] = [{ from: 0, to: chain.snapshots.length, rows: null }];
  for (const entry of entries) {
    if (entry.chain === chain.id)
      runs.push({ from: chain.indexOf(entry), to: chain.snapshots.length, rows: entry.rows });
  }
  inOrder(runs, (a, b) => a.from - b.from);
  for (let i = 1; i < runs.length; i++) runs[i - 1]!.to = runs[i]!.from;
  return runs;
}

/**
 * A snapshot that repeats the one before it matters only if something else is said in between. This gives, in order,
 * the indexes at and on either side of each of those `times`, and the last. Those that are silent say nothing.
 */
export function snapshotsThatMatter(chain: Chain, times: Iterable<Instant>, isSilent: Silencer | undefined): number[] {
  const { snapshots } = chain;
  if (snapshots.length === 1) return [0];
  const indexes = new Set<number>();
  for (const time of times) {
    let index = chain.indexFrom(time);
    if (index > 0) indexes.add(index - 1);
    for (; index < snapshots.length; index++) {
      indexes.add(index);
      const { asOf, id } = snapshots[index]!;
      if (asOf > time && !isSilent?.(asOf, id)) break;
    }
  }
  return inOrder([...indexes.add(snapshots.length - 1)], (a, b) => a - b);
}
