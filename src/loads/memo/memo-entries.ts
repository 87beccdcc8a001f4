// A memo has an entry of a few 32-bit words for each member that its snapshot lists.
import type { Print } from '../../model/rows.js';

/** After the member's id: the print of its row or, for a row without one, the hash of its listing, or else zeros. */
export const [HIGH, LOW] = [4, 5];

/** Where rows have their own times: the print of the time, or zeros once it is a stamp. */
export const [TIME_HIGH, TIME_LOW] = [6, 7];

/** The last bit of `TIME_LOW` says that the row may be restamped. */
export const RESTAMPABLE = 1;

export const entryWords = (timed: boolean): number => (timed ? TIME_LOW : LOW) + 1;

/** Fills what follows the id, for a row with a print. */
export function writePrint(entry: Int32Array, { high, low, timeHigh, timeLow }: Print, restampable: boolean): void {
  entry[HIGH] = high;
  entry[LOW] = low;
  if (entry.length <= TIME_HIGH) return;
  entry[TIME_HIGH] = timeHigh;
  entry[TIME_LOW] = (timeLow & ~RESTAMPABLE) | (restampable ? RESTAMPABLE : 0);
}
