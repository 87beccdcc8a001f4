import type { Definition, HistorySettings } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import type { BusinessKey } from '../model/value.js';
import type { NearestVersion } from '../persistence/table/nearest.js';
import { showTime, type Bound } from '../time/time.js';
import { formatKey } from '../values/show-value.js';

export const LOOKUP_STATUSES = ['found', 'inferred', 'deleted', 'early', 'missing'] as const;
export type LookupStatus = (typeof LOOKUP_STATUSES)[number];

export const FALLBACKS = ['unknown', 'nearest', 'fail'] as const;
export type Fallback = (typeof FALLBACKS)[number];

/** What the rules need to know of a member's last version that starts by a time or, failing that, its first. */
export type Nearest = Pick<NearestVersion, 'lies' | 'deleted' | 'inferred'>;

/** Under `markDeleted` the mark is on the whole version, so it says nothing of any one time in it. */
export function markMeansDeleted({ onDelete }: HistorySettings): boolean {
  return onDelete !== 'markDeleted';
}

export function statusOf(nearest: Nearest | null, history: HistorySettings): LookupStatus {
  if (!nearest) return 'missing';
  if (nearest.lies === 'after') return 'early';
  if (nearest.lies === 'before' || (nearest.deleted && markMeansDeleted(history))) return 'deleted';
  return nearest.inferred ? 'inferred' : 'found';
}

/** The version whose key a lookup gives. Null stands for the unknown member. */
export function answeringVersion<V extends Nearest>(nearest: V | null, fallback: Fallback): V | null | 'fail' {
  if (nearest?.lies === 'covers') return nearest;
  if (fallback === 'fail') return 'fail';
  return fallback === 'nearest' ? nearest : null;
}

export function countStatuses(results: readonly { status: LookupStatus }[]): Record<LookupStatus, number> {
  const counts = { found: 0, inferred: 0, deleted: 0, early: 0, missing: 0 };
  for (const { status } of results) counts[status]++;
  return counts;
}

/** `place` says which lookup it was, if there were several. */
export function lookupFailed(
  definition: Definition,
  { key, bound }: { key: BusinessKey | null; bound: Bound | null },
  status: LookupStatus,
  place: string,
): DimkeeperError {
  const problem = key
    ? `No version of ${formatKey(definition, key)} covers ${showTime(bound) ?? 'the present'} (${status}).`
    : 'The key or the time is empty.';
  return new DimkeeperError('lookup_failed', {
    detail: place ? `${place}: ${problem}` : problem,
    hint: 'Load its history for that time, or set fallback to "nearest" or "unknown".',
  });
}
