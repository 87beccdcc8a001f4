import type { BatchReference, Dimension, Found, Merge, Version } from '../../api/types';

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

export interface Place {
  nearest?: Chapter;
  covering?: Version | Absence;
}

/** Where a lookup that falls back to the nearest version has landed. Neither is set for another member's version. */
export function placeOf(chapters: Chapter[], found: Found | undefined): Place {
  const nearest = chapters.find(({ version }) => version.surrogateKey === found?.surrogateKey);
  if (!nearest || found?.status === 'early') return { nearest };
  return {
    nearest,
    covering: (found?.status === 'deleted' && !nearest.version.deleted && nearest.absence) || nearest.version,
  };
}

export const deletionsIn = (chapters: Chapter[]): number =>
  chapters.filter(
    ({ before, version, absence }) => absence?.cause === 'deleted' || (version.deleted && !before?.deleted),
  ).length;
