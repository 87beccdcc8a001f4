import type { RowWarning } from '../../model/row-warnings.js';
import type { Print } from '../../model/rows.js';
import type { LinePrinter } from '../line-printer.js';

/** The whole rows at the front of some text, up to the first broken quote. */
export interface Split {
  /** A line that the printer knows is given as it is. */
  rows: ((string | null)[] | string)[];
  prints?: (Print | undefined)[];
  /** Each row's `plainCsv`. */
  plainCsv?: (string | undefined)[];
  /** How many lines each row takes, unless each takes one. */
  heights?: number[];
  /** The rows that their writer may have meant in another way, by position. */
  doubts?: Map<number, RowWarning>;
  /** The start of a row that more text will complete. */
  rest: string;
  broken?: 'unclosed' | 'closedEarly';
}

/** `text` ends at a line end, unless it `isLast`. */
export type Splitter = (text: string, isLast: boolean, printer?: LinePrinter) => Split;

export function countLineFeeds(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** A character as a pattern has it, whatever it would mean there. */
export function inPattern(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
