import type { Attributes, Dimension, Version } from '../api/types';
import { formatTime } from './time';

export function valueText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

/** The console's own words for a missing value, and any space but a single plain one between words. */
const MISTAKABLE = /^(null|empty)$|^ | $| {2}|[^\S ]/;

/** Text that could pass for other text gets quotes, and escapes for what cannot be seen. */
export function shownText(value: unknown): string {
  if (typeof value !== 'string' || !MISTAKABLE.test(value)) return valueText(value);
  return JSON.stringify(value).replace(/[^\S ]/g, (space) => `\\u${space.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** How many characters two texts start with alike. */
export function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A column's value, with a timestamp on the dimension's clocks like every other time. */
export function onClocks({ businessKey, attributes, history }: Dimension, column: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const { type } =
    businessKey.find(({ name }) => name === column) ??
    attributes.find(({ name, previousColumn, currentColumn }) =>
      [name, previousColumn, currentColumn].includes(column),
    ) ??
    {};
  if (type !== 'timestamp') return value;
  // Sources write these for "always" and "never", and other clocks would push them off the calendar.
  return formatTime(value, /^(0001-01-01|9999-12-31)/.test(value) ? 'UTC' : history.timeZone);
}

/** How `key=` spells null in an `exact` part, where the empty text is a value. */
const NULL_PART = '\0';

const nullOf = (part: Dimension['businessKey'][number] | undefined) => (part?.exact ? NULL_PART : '');

/** The parts of `key=` as a JSON body takes them. */
export const keyInBody = (parts: readonly string[]) => parts.map((part) => (part === NULL_PART ? null : part));

/** A business key's parts in order, as `key=` takes them. */
export function keyParts({ businessKey }: Dimension, key: Version['key']): string[] {
  return businessKey.map((part) => (key[part.name] === null ? nullOf(part) : valueText(key[part.name])));
}

export function keyLabel(dimension: Dimension, parts: readonly string[]): string {
  const labels = parts.map((part, i) => {
    const column = dimension.businessKey[i];
    return part === nullOf(column) ? 'null' : shownText(onClocks(dimension, column?.name ?? '', part)) || 'empty';
  });
  return labels.join(' · ');
}

export const isNumeric = (type: string): boolean => ['integer', 'bigint', 'decimal', 'float'].includes(type);

export interface ShownColumn {
  name: string;
  numeric: boolean;
}

/** The columns among a version's attributes, in the order of the table. */
export function attributeColumns({ attributes }: Dimension): ShownColumn[] {
  return attributes.flatMap(({ name, type, previousColumn, currentColumn }) =>
    [name, previousColumn, currentColumn].flatMap((column) =>
      column ? [{ name: column, numeric: isNumeric(type) }] : [],
    ),
  );
}

export interface Difference {
  column: string;
  before: unknown;
  after: unknown;
}

export function sameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The attributes that differ. Previous-value and current-value columns only echo these, and are left out. */
export function differences({ attributes }: Dimension, before: Attributes, after: Attributes): Difference[] {
  return attributes
    .map(({ name }) => ({ column: name, before: before[name], after: after[name] }))
    .filter((difference) => !sameValue(difference.before, difference.after));
}

export function keyHeading({ businessKey }: Dimension): string {
  return businessKey.map(({ name }) => name).join(' · ');
}

/** The items of a list that is typed with commas. */
export const listOf = (text: string): string[] => text.split(',').flatMap((item) => item.trim() || []);
