// A change stream copies a table as of one position in its log, and stamps each row with the time of copying. A change
// that is made meanwhile has a later position, but may have an earlier time.
import type { Row } from '../model/rows.js';
import type { Instant } from '../time/time.js';
import { countLeading, type Moment } from './order.js';

interface Said extends Moment {
  says: Row | string;
}

export const isRead = ({ says }: Said): boolean => typeof says === 'object' && says.read === true;

/** Gives the time at which a read takes effect: its own, or that of the earliest of these changes with a later position. */
export function readTimer(said: readonly Said[]): (read: Moment) => Instant {
  const changes = said
    .filter((each) => each.sequence !== null && !isRead(each))
    .map(({ time, sequence }) => ({ position: BigInt(sequence!), earliest: time }))
    .sort((a, b) => Number(b.position - a.position));
  for (let i = 1; i < changes.length; i++) {
    if (changes[i - 1]!.earliest < changes[i]!.earliest) changes[i]!.earliest = changes[i - 1]!.earliest;
  }
  return ({ time, sequence }) => {
    const later = sequence === null ? 0 : countLeading(changes, ({ position }) => position > BigInt(sequence));
    const earliest = changes[later - 1]?.earliest ?? time;
    return earliest < time ? earliest : time;
  };
}

/** The same list, with each read at the time at which it takes effect. */
export function withReadsTimed<T extends Said>(said: T[]): T[] {
  if (!said.some(isRead)) return said;
  const timeOf = readTimer(said);
  return said.map((each) => (isRead(each) ? { ...each, time: timeOf(each) } : each));
}

/** The highest position among the last one, two, three and so on of these, for as long as all are reads that have one. */
export function highestOfLastReads(said: readonly Said[]): bigint[] {
  const highest: bigint[] = [];
  for (const each of said.toReversed()) {
    if (!isRead(each) || each.sequence === null) break;
    const [position, before] = [BigInt(each.sequence), highest.at(-1)];
    highest.push(before !== undefined && before > position ? before : position);
  }
  return highest;
}
