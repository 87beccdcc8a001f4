import { listNames, malformedBody } from './refusals.js';

/** What is left of a name once case, spaces, hyphens and underscores no longer count. */
export function looseName(name: string): string {
  const loose = name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
  return loose || name;
}

/** The positions of the fields that fit `source`, but for those that are exactly another of `sources`. */
export function fittingFields(names: readonly string[], source: string, sources: ReadonlySet<string>): number[] {
  const wanted = looseName(source);
  return names.flatMap((name, position) =>
    name === source || (!sources.has(name) && looseName(name) === wanted) ? [position] : [],
  );
}

export function rivalFields(names: readonly string[], positions: readonly number[], source: string): Error {
  return malformedBody(
    `The fields ${listNames(positions.map((position) => names[position] ?? ''))} fit ${listNames([source])} equally well.`,
    'Remove or rename all but one of them.',
  );
}
