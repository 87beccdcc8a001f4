import type { ColumnType, ValueType } from '../model/definition.js';

/** The other types that hold all that a type means. Every type also widens to `text`. */
const WIDER: Partial<Record<ColumnType, ColumnType[]>> = {
  integer: ['bigint', 'decimal'],
  bigint: ['decimal'],
  date: ['timestamp'],
};

export function sameType(a: ValueType, b: ValueType): boolean {
  return a.type === b.type && a.maxLength === b.maxLength && a.precision === b.precision && a.scale === b.scale;
}

/** A new type may come with a limit, such as `maxLength`. Whether the stored values fit it is found as they are moved. */
export function widens(from: ValueType, to: ValueType): boolean {
  if (from.type !== to.type) return to.type === 'text' || (WIDER[from.type]?.includes(to.type) ?? false);
  const [was, is] = [room(from), room(to)];
  return is.characters >= was.characters && is.whole >= was.whole && is.fraction >= was.fraction;
}

function room({ maxLength = Infinity, precision, scale = 0 }: ValueType) {
  const [whole, fraction] = precision === undefined ? [Infinity, Infinity] : [precision - scale, scale];
  return { characters: maxLength, whole, fraction };
}

/** Whether each value keeps its canonical text, and is sure to fit. A member's id is a hash of that text. */
export function keepsValues(from: ValueType, to: ValueType): boolean {
  if (!widens(from, to)) return false;
  if (from.type === to.type || to.type === 'bigint') return true;
  return to.type === 'decimal' && room(to).whole >= (from.type === 'integer' ? 10 : 19);
}

export function describeType({ type, maxLength, precision, scale = 0 }: ValueType): string {
  if (maxLength !== undefined) return `${type}(${maxLength})`;
  return precision === undefined ? type : `${type}(${precision}, ${scale})`;
}
