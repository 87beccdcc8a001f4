import type { Instant } from '../time/time.js';

export interface Freshness {
  /** When an import or a load of the main source was last applied, even one that has been reverted since. */
  lastSuccess: Instant | null;
  lastFailure: Instant | null;
  overdue: boolean;
}
