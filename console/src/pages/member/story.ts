import type { BatchReference, Dimension, Merge, Version } from '../../api/types';

/** A time in which a member had no version, after one that it had. */
export interface Absence {
  cause: 'deleted' | 'merged';
  validFrom: string;
  validTo: string | null;
  /** What ended the version before. */
  batch: BatchReference | null;
}

/** A version with the one before it, and any absence after it. */
export interface Chapter {
  version: Version;
  before: Version | undefined;
  absence: Absence | undefined;
}

/** `versions` are in time order, none retired. `away` is the merge that took the member away, if one has. */
export function chaptersOf({ columns }: Dimension, versions: Version[], away: Merge | undefined): Chapter[] {
  return versions.map((version, i) => {
    const { validTo: end, batches } = version;
    const next = versions[i + 1]?.validFrom ?? null;
    const batch =
      batches?.updated.findLast(({ changed }) => changed.includes(columns.validTo)) ?? batches?.inserted ?? null;
    const cause = end === away?.at || batch?.mode === 'merge' ? 'merged' : 'deleted';
    return {
      version,
      before: versions[i - 1],
      absence: end === null || end === next ? undefined : { cause, validFrom: end, validTo: next, batch },
    };
  });
}
