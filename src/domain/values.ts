import { invalidValue, type ValueFault } from './cells.js';

/**
 * A value in canonical text, so that two values are equal exactly when their texts are, and PostgreSQL reads the
 * text as it stands:
 *
 * - `integer`, `bigint`, `decimal`: plain digits, with no exponent and no needless zero (`-1.5`, `0.25`, `1000`)
 * - `float`: the shortest text that gives the same double; `boolean`: `true` or `false`; `uuid`: lower case
 * - `date`: a `Day`; `timestamp`: an `Instant`
 * - `json`: no spaces, keys sorted, numbers spelled as decimals are
 */
export type Value = string | null;

/** The parts of a business key, in the definition's order. */
export type BusinessKey = readonly Value[];

/** An entry of a PostgreSQL index holds about 2,700 bytes. */
const MAX_KEY_BYTES = 2000;

export function keyLengthFault(key: BusinessKey): ValueFault | undefined {
  let length = 0;
  for (const part of key) length += part?.length ?? 0;
  if (length * 3 <= MAX_KEY_BYTES || Buffer.byteLength(key.join('')) <= MAX_KEY_BYTES) return undefined;
  return invalidValue(key.join(', '), `is a key of over ${MAX_KEY_BYTES} bytes. Shorten it, or send a hash of it.`);
}

export function sameValues(a: readonly (Value | undefined)[], b: readonly (Value | undefined)[]): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}
