import type { Instant } from '../time/time.js';
import type { HistorySettings } from './definition.js';

/** Which state of a dimension to read, as a caller sent it. With neither parameter it is the latest. */
export interface Known {
  /** The id of a batch. */
  knownAfter?: string | undefined;
  knownAt?: string | undefined;
  /** The dimensions that the batch may be of, where a read spans several. By default, the one that is read. */
  batchOf?: readonly string[] | undefined;
}

export const asksForPast = ({ knownAfter, knownAt }: Known): boolean =>
  knownAfter !== undefined || knownAt !== undefined;

/** A dimension between two of its edits. */
export interface Past {
  /** The number of the last edit that is known. */
  edit: number;
  /** What `current` means under `allowFuture`. */
  present: Instant;
  /** The position that its feed had. */
  position: string;
  /** It had no member. The batch that brings the first ones keeps no records of them. */
  isEmpty: boolean;
  /** The rules under which it was read. */
  history: HistorySettings;
  /** The columns that later definitions have added. No record says how they were first filled. */
  addedLater: string[];
}
