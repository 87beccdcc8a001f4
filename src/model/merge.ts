import type { Bound } from '../time/time.js';
import type { BatchId } from './log.js';
import type { MemberId, SurrogateKey, Version } from './version.js';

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

/** An interval that may be open at either end. */
export interface Window {
  from: Bound | null;
  to: Bound | null;
}

/** Lookups of a member in this interval are answered by the versions of `target`. */
export interface Route extends Window {
  target: MemberId;
}

/** What merges do to a member that one has ever named. It has versions only within the window. */
export interface Link extends Window {
  /** The durable key of the member at the end of its chain. Null where that is itself, or has none. */
  survivorKey: SurrogateKey | null;
}

/** Lookups in this interval find this key. */
export type Answer = Pick<Version, 'from' | 'to' | 'surrogateKey'>;
