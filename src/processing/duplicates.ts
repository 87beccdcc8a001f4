import type { OnDuplicate } from '../domain/batch.js';
import type { InputRow } from '../domain/rows.js';
import type { Instant } from '../domain/time.js';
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
    if (!rival || onDuplicate !== 'reject') kept.push(rival && onDuplicate === 'last' ? group.at(-1)! : first);
    else for (const row of group) conflicts.push([row, sameRow(row, first) ? rival : first]);
  }
  return { rows: kept, duplicates: rows.length - kept.length - conflicts.length, conflicts };
}
