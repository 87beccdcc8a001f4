import type { Instant } from '../time/time.js';

export interface Freshness {
  /** When a load or import was last applied, even one that has been reverted since. */
  lastSuccess: Instant | null;
  lastFailure: Instant | null;
  overdue: boolean;
}
