import type { Dimension } from '../api/types';

export type Scd = Dimension['attributes'][number]['scd'];

/** What each `scd` does when a value changes. */
export const SCD_MEANINGS: Record<Scd, string> = {
  type2: 'Keep history (type 2)',
  type1: 'Overwrite (type 1)',
  type1All: 'Overwrite in every version',
  type0: 'Keep the first value (type 0)',
  fixed: 'Reject a change',
  insertOnly: 'Set when a version opens',
};
