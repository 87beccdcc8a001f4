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

export function sameValues(a: readonly (Value | undefined)[], b: readonly (Value | undefined)[]): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}
