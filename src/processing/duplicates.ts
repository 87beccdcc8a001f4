import type { OnDuplicate } from '../model/batch.js';
import type { InputRow, Row } from '../model/rows.js';
import type { Instant } from '../time/time.js';
import { sameRow } from './listings.js';
import { compareMoments, type Moment } from './order.js';

export interface Distinct {
  /** In the order of time and sequence, with one row for each. */
  rows: readonly InputRow[];
  duplicates: number;
  /** Each with a row that it contradicts. */
  conflicts: [row: InputRow, other: InputRow][];
}

export const momentOf = ({ time, sequence }: InputRow, asOf: Instant): Moment => ({ time: time ?? asOf, sequence });

/** A row that replaces another at its moment, and keeps that one's values in the fields that it omits. */
export function over<R extends Row>(earlier: Row, row: R): R {
  if (earlier.deleted || !row.values.includes(undefined)) return row;
  return { ...row, values: row.values.map((value, i) => (value === undefined ? earlier.values[i] : value)) };
}

/** Settles one member's rows that share a time and a sequence. `rows` are in the order of the input. */
export function distinctRows(rows: readonly InputRow[], asOf: Instant, onDuplicate: OnDuplicate): Distinct {
  if (rows.length < 2) return { rows, duplicates: 0, conflicts: [] };
  const compare = (a: InputRow, b: InputRow) => compareMoments(momentOf(a, asOf), momentOf(b, asOf));
  const groups: InputRow[][] = [];
  for (const row of rows.toSorted(compare)) {
    const group = groups.at(-1);
    if (group && compare(group[0]!, row) === 0) group.push(row);
    else groups.push([row]);
  }
  const kept: InputRow[] = [];
  const conflicts: Distinct['conflicts'] = [];
  for (const group of groups) {
    const first = group[0]!;
    const rival = group.find((row) => !sameRow(row, first));
    if (!rival || onDuplicate !== 'reject') kept.push(rival && onDuplicate === 'last' ? group.reduce(over) : first);
    else for (const row of group) conflicts.push([row, sameRow(row, first) ? rival : first]);
  }
  const count = (some: readonly InputRow[]) => some.filter(({ implied }) => !implied).length;
  return { rows: kept, duplicates: count(rows) - count(kept) - count(conflicts.map(([row]) => row)), conflicts };
}
