import type { Fact } from '../../facts/check-fact.js';

type Lookup = Fact['lookups'][number];

/** Order counts throughout, since it is the order of the answer's fields. */
export function factDifferences(before: Fact, after: Fact): string[] {
  const lookups = Array.from({ length: Math.max(before.lookups.length, after.lookups.length) }, (_, i) =>
    lookupDifferences(`lookups[${i}]`, before.lookups[i], after.lookups[i]),
  );
  return [
    ...lookups.flat(),
    ...compare('drop', before.drop, after.drop),
    ...compare('table', before.table, after.table),
  ];
}

function lookupDifferences(place: string, before: Lookup | undefined, after: Lookup | undefined): string[] {
  if (!before || !after) return [`${place}, in ${(before ?? after)!.dimension}, is ${after ? 'added' : 'removed'}`];
  const properties = Object.keys({ ...before, ...after }) as (keyof Lookup)[];
  return properties.flatMap((property) => compare(`${place}.${property}`, before[property], after[property]));
}

function compare(place: string, before: unknown, after: unknown): string[] {
  const [was, is] = [before, after].map((value) => (value === undefined ? 'none' : JSON.stringify(value)));
  return was === is ? [] : [`${place} changes from ${was} to ${is}`];
}
