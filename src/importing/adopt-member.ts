import type { Reject } from '../model/errors.js';
import type { BatchId, Seal } from '../model/log.js';
import type { Value } from '../model/value.js';
import type { MemberVersion, Span } from '../model/version.js';
import { placeholder } from '../processing/history.js';
import type { Rules } from '../processing/rules.js';
import { startOf } from '../time/time.js';
import { rejectAt, type ImportedRow, type ImportParameters } from './imported-row.js';
import { Intervals, isStanding, type Placed } from './intervals.js';
import type { Remarks } from './remarks.js';

export interface Adopted {
  /** In the order of the rows. */
  versions: MemberVersion[];
  seal: Seal | null;
  inferred: boolean;
  rejects: Reject[];
}

/** Turns one member's rows of an existing table into its versions and its seal. */
export class Adopter {
  private readonly intervals: Intervals;

  constructor(
    private readonly rules: Rules,
    private readonly parameters: ImportParameters,
    private readonly remarks: Remarks,
    private readonly batch: BatchId,
    private readonly dated: boolean,
  ) {
    this.intervals = new Intervals(rules.definition, parameters, remarks);
  }

  adopt(rows: ImportedRow[]): Adopted {
    const undecided = this.dated ? [] : this.retireAllButCurrent(rows);
    const { placed, rejects } = this.intervals.place(rows);
    const standing = placed.filter(isStanding);
    const inferred = standing.length === 1 && standing[0]!.row.inferred;
    const spans = standing.map((version) => this.spanOf(version, inferred));
    const keyAt = (place: number) => standing[place]?.row.surrogateKey ?? null;
    const durableKey = rows.find((row) => row.durableKey !== null)?.durableKey ?? keyAt(0) ?? rows[0]!.surrogateKey;

    let placesTaken = 0;
    const versions = placed.map((version): MemberVersion => {
      const { row } = version;
      const retired = !isStanding(version);
      const place = retired ? -1 : placesTaken++;
      const span = retired
        ? { from: version.from, to: version.from, deleted: row.deleted, inferred: false, values: row.values }
        : spans[place]!;
      return {
        member: row.member,
        key: row.key,
        surrogateKey: row.surrogateKey,
        from: span.from,
        to: span.to,
        number: retired ? null : place + 1,
        deleted: span.deleted,
        inferred: span.inferred,
        retired,
        durableKey,
        survivorKey: durableKey,
        previousKey: retired ? null : keyAt(place - 1),
        nextKey: retired ? null : keyAt(place + 1),
        values: span.values,
      };
    });
    const seal = inferred || spans.length === 0 ? null : this.sealOf(spans, standing.at(-1)!.row);
    return { versions, seal, inferred, rejects: [...undecided, ...rejects] };
  }

  /** Without dates, the current row is the one with the flag; where no flags tell, the last by number and then by key. */
  private retireAllButCurrent(rows: ImportedRow[]): Reject[] {
    const candidates = rows.filter(({ current, retired }) => current !== false && !retired);
    const current = candidates.toSorted((a, b) => Number(a.number) - Number(b.number)).at(-1);
    for (const row of rows) row.retired = row !== current;
    if (!current) this.remarks.note('none_current', rows[0]!.row);
    const rivals = candidates.filter((row) => row !== current && row.current);
    if (this.parameters.repair) rivals.forEach(({ row }) => this.remarks.note('versions_retired', row));
    const message = `Row ${current?.row} is flagged as the member's current row too. Correct one, or keep the last with repair=true.`;
    const { current: column } = this.rules.definition.columns;
    return this.parameters.repair ? [] : rivals.map((row) => rejectAt(row, column, 'conflicting_rows', message));
  }

  private spanOf({ row, from, to }: Placed, isPlaceholder: boolean): Span {
    if (row.current !== null && row.current !== (to === null)) this.remarks.note('flags_ignored', row.row);
    if (row.inferred && !isPlaceholder) this.remarks.note('inferred_ignored', row.row);
    if (!isPlaceholder) return { from, to, deleted: row.deleted, inferred: false, values: row.values };
    const blank = placeholder(this.rules);
    if (from !== blank.from || to !== null || row.values.some((value) => value !== null)) {
      this.remarks.note('placeholders_reset', row.row);
    }
    return blank;
  }

  private sealOf(spans: Span[], lastRow: ImportedRow): Seal {
    const { rules } = this;
    const last = spans.at(-1)!;
    const previous: Value[] = rules.nulls.slice();
    rules.columns.forEach(({ role, index }, column) => {
      if (role === 'previous') previous[index] = last.values[column] ?? null;
    });
    const folded = { values: rules.ownValues(last.values), deleted: last.to !== null || last.deleted, previous, spans };
    return { time: last.to === null ? lastRow.start : startOf(last.to, rules.history), batch: this.batch, folded };
  }
}
