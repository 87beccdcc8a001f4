import type { Bound } from '../time/time.js';
import type { BatchId } from './log.js';
import type { MemberId, Version, Window } from './version.js';

/** From `at` on, lookups of `member` are led to `into`. A rename also leads those of `into` back, before `at`. */
export interface Merge {
  member: MemberId;
  into: MemberId;
  at: Bound;
  rename: boolean;
  batch: BatchId;
  /** Its place in its batch. */
  n: number;
}

/** Lookups of a member in this interval are answered by the versions of `target`. */
export interface Route extends Window {
  target: MemberId;
}

/** Lookups in this interval find this key. */
export type Answer = Pick<Version, 'from' | 'to' | 'surrogateKey'>;
