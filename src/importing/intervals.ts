import type { Definition } from '../model/definition.js';
import type { Reject } from '../model/errors.js';
import { addDays, addMicroseconds, boundOf, showTime, startOf, type Bound, type Instant } from '../time/time.js';
import { rejectAt, type ImportedRow, type ImportParameters } from './imported-row.js';
import type { Remarks } from './remarks.js';

/** A row with its exclusive interval, which is empty where it is retired. */
export interface Placed {
  row: ImportedRow;
  from: Bound;
  to: Bound | null;
}

export const isStanding = ({ from, to }: Placed): boolean => to === null || to > from;

const SECOND = 1_000_000;

/** Turns the starts and ends of one member's rows into intervals that do not overlap, or says why it cannot. */
export class Intervals {
  constructor(
    private readonly definition: Definition,
    private readonly parameters: ImportParameters,
    private readonly remarks: Remarks,
  ) {}

  /** `rows` are in the order of their starts, and then of their surrogate keys. */
  place(rows: ImportedRow[]): { placed: Placed[]; rejects: Reject[] } {
    const rejects: Reject[] = [];
    const refuse = ({ row }: Placed, code: Reject['code'], message: string) =>
      rejects.push(rejectAt(row, this.definition.columns.validTo, code, message));

    const placed = rows.map((row) => this.alone(row));
    for (const version of placed) {
      if (version.to === null || version.to >= version.from) continue;
      if (this.parameters.repair) this.remarks.note('versions_retired', version.row.row);
      else refuse(version, 'invalid_value', 'It ends before it starts. Correct it, or retire it with repair=true.');
      version.to = version.from;
    }

    const standing = placed.filter(isStanding);
    standing.forEach((version, i) => {
      const next = standing[i + 1];
      if (!next) return;
      if (this.meets(version.row, next.row.start)) version.to = next.from;
      if (version.to !== null && version.to <= next.from) {
        if (version.to < next.from) this.remarks.note('gaps', version.row.row);
      } else if (this.parameters.repair) {
        version.to = next.from;
        this.remarks.note(isStanding(version) ? 'overlaps_repaired' : 'versions_retired', version.row.row);
      } else {
        const other = `row ${next.row.row}, a version of the same member from ${showTime(next.from)}`;
        refuse(version, 'conflicting_rows', `It overlaps ${other}. Correct it, or end it there with repair=true.`);
      }
    });
    return { placed, rejects };
  }

  /** A row's interval before its neighbours are considered. It may be inverted. */
  private alone(row: ImportedRow): Placed {
    const { history } = this.definition;
    const from = boundOf(row.start, history);
    if (row.retired) return { row, from, to: from };
    if (row.end === null) return { row, from, to: null };
    if (this.parameters.ends !== 'inclusive') return { row, from, to: boundOf(row.end, history) };
    if (row.end < row.start && this.meets(row, row.start)) return { row, from, to: from };
    const wholeDay = row.bareEnd || history.grain === 'date';
    return { row, from, to: boundOf(wholeDay ? this.nextMidnight(row.end) : addMicroseconds(row.end, 1), history) };
  }

  /** Whether an inclusive end is the last moment before `start`, as far as the tool that wrote it could tell. */
  private meets({ end, bareEnd }: ImportedRow, start: Instant): boolean {
    if (this.parameters.ends !== 'inclusive' || end === null || end > start) return false;
    if (!bareEnd && start <= addMicroseconds(end, SECOND)) return true;
    // A date that was kept in a column of times comes as a midnight.
    return end === this.midnight(end) && this.nextMidnight(end) === this.midnight(start);
  }

  private midnight(instant: Instant, daysLater = 0): Instant {
    const days = { grain: 'date', timeZone: this.definition.history.timeZone } as const;
    return startOf(addDays(boundOf(instant, days), daysLater), days);
  }

  private nextMidnight(instant: Instant): Instant {
    return this.midnight(instant, 1);
  }
}
