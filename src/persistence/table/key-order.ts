import type { Slice } from '../../model/page.js';
import type { Value } from '../../model/value.js';
import type { MemberVersion } from '../../model/version.js';
import type { Bindings } from '../sql/bindings.js';
import { comparison, sortOperator } from './byte-order.js';
import { FIXED_FIELDS, type Layout } from './layout.js';

/** A row's place in a list by business key and then time: its key's parts, its start and its surrogate key. */
export type KeyCursor = readonly Value[];

export const placeOf = ({ key, from, surrogateKey }: MemberVersion): KeyCursor => [...key, from, surrogateKey];

/** The columns of that order. Nulls come last. */
export function keyOrder(layout: Layout): string {
  const v = layout.row('v');
  return [...sortedParts(layout, (i) => v.key[i]!), v.from, v.surrogateKey].join(', ');
}

function sortedParts(layout: Layout, partAt: (place: number) => string): string[] {
  return layout.dimension.definition.businessKey.map(({ name }, i) => partAt(i) + sortOperator(layout, name));
}

/**
 * Conditions that together hold for the rows after a place, in order. Each is one range of the key's index, which a
 * single condition with nulls in it would not be.
 */
export function rangesAfter(layout: Layout, place: KeyCursor | null, bindings: Bindings): string[] {
  if (!place) return ['true'];
  const v = layout.row('v');
  const parameter = (value: Value | undefined) => `$${bindings.values.push(value)}`;
  const parts = v.key.map((column, i) => ({ column, value: place[i] === null ? null : parameter(place[i]) }));
  const equalBefore = (end: number) =>
    parts.slice(0, end).map(({ column, value }) => (value === null ? `${column} IS NULL` : `${column} = ${value}`));
  const [from, key] = [bindings.bind(place.at(-2), layout.boundType), bindings.bind(place.at(-1), layout.keyType)];
  const ranges = [
    [...equalBefore(parts.length), `${v.from} >= ${from}`, `(${v.from}, ${v.surrogateKey}) > (${from}, ${key})`],
  ];
  for (let i = parts.length - 1; i >= 0; i--) {
    const { column, value } = parts[i]!;
    const after = comparison(layout, layout.dimension.definition.businessKey[i]!.name, '>');
    if (value !== null)
      ranges.push([...equalBefore(i), `${column} ${after} ${value}`], [...equalBefore(i), `${column} IS NULL`]);
  }
  return ranges.map((conditions) => conditions.join(' AND '));
}

/** Up to `limit` rows of `select`, which ends in a WHERE clause on the table as `v`, from after a place on. */
export function pageByKey(layout: Layout, select: string, { after, limit }: Slice<KeyCursor>, bindings: Bindings) {
  const order = keyOrder(layout);
  const ranges = rangesAfter(layout, after, bindings).map(
    (range) => `(${select} AND ${range} ORDER BY ${order} LIMIT ${limit})`,
  );
  // The key's parts follow the fixed fields in `VersionSql.all`, of which the start is third and the key second.
  const places = [...sortedParts(layout, (i) => String(FIXED_FIELDS + 1 + i)), 3, 2];
  return ranges.length === 1
    ? ranges[0]!
    : `${ranges.join(' UNION ALL ')} ORDER BY ${places.join(', ')} LIMIT ${limit}`;
}
