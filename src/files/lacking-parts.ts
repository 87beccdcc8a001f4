// A part file that lacks a field which the others have.
import { DimkeeperError, type Warning } from '../model/errors.js';
import type { Field } from './field.js';
import type { Records } from './records.js';
import { listNames } from './refusals.js';

/** A part with a header must have each of these fields. JSON rows may omit theirs, as Spark's do for null. */
export function requireInParts(records: Records, fields: readonly Field[], hint: string): void {
  for (const { source, positions } of fields) {
    const names = (records.partsWithout?.(positions) ?? []).flatMap(({ name, namedByRow }) => (namedByRow ? [] : name));
    if (names.length === 0) continue;
    const detail = `${listNames([source])} is in other parts, and not in ${listNames(names)}.`;
    throw new DimkeeperError('missing_column', { detail, hint });
  }
}

/** A warning about those that were let through. */
export function partsLacking(records: Records, fields: readonly Field[]): Warning[] {
  const lacks = fields.flatMap(({ source, positions }) => {
    const names = positions.length === 0 ? [] : (records.partsWithout?.(positions) ?? []).map(({ name }) => name);
    return names.length === 0 ? [] : `${listNames([source])} is not in ${listNames(names, 5)}`;
  });
  if (lacks.length === 0) return [];
  const message = `Some parts omit fields that others have: ${lacks.slice(0, 20).join('; ')}. Check that they are of one export.`;
  return [{ code: 'uneven_parts', message }];
}
