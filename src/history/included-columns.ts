import { listNames } from '../files/refusals.js';
import { valueColumns, type Definition } from '../model/definition.js';
import { invalidRequest } from '../model/errors.js';
import { quoted } from '../values/cells.js';

/** The names in `a,b`. A name may hold a comma itself, so the longest run of parts that is a known name is one. */
export function namesIn(list: string | readonly string[] | undefined, known: readonly string[]): string[] {
  if (typeof list !== 'string') return [...(list ?? [])];
  const parts = list.split(',');
  const mostParts = Math.max(1, ...known.map((name) => name.split(',').length));
  const names: string[] = [];
  for (let at = 0; at < parts.length;) {
    let length = Math.min(mostParts, parts.length - at);
    while (length > 0 && !known.includes(parts.slice(at, at + length).join(','))) length--;
    names.push(length > 0 ? parts.slice(at, at + length).join(',') : parts[at]!.trim());
    at += Math.max(length, 1);
  }
  return names.filter((name) => name !== '');
}

/** The places in `valueColumns` of the attributes that `include` names. */
export function includedColumns(definition: Definition, include: string | readonly string[] | undefined): number[] {
  if (include === undefined) return [];
  const known = valueColumns(definition).map(({ name }) => name);
  return [...new Set(namesIn(include, known))].map((name) => placeOf(name, known, 'include'));
}

/** The names of value columns to leave out of an answer. */
export type Omitted = ReadonlySet<string>;

export function omittedColumns(definition: Definition, omit: readonly string[] = []): Omitted {
  const known = valueColumns(definition).map(({ name }) => name);
  return new Set(omit.map((name) => known[placeOf(name, known, 'omit')]!));
}

function placeOf(name: string, known: string[], parameter: string): number {
  if (known.includes(name)) return known.indexOf(name);
  throw invalidRequest(
    `\`${parameter}\` names ${quoted(name)}, which is not an attribute.`,
    known.length > 0 ? `Use any of ${listNames(known)}.` : 'Leave it out: the dimension has no attributes.',
  );
}
