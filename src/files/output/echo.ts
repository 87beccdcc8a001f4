import { invalidRequest } from '../../model/errors.js';
import { fittingFields } from '../headings.js';
import type { Records, SourceRecord } from '../records.js';
import { listNames } from '../refusals.js';
import { csvField, type OutputRow } from './table-writer.js';

/** Gives a file's rows back untouched, with new fields after their own and without those that are dropped. */
export class Echo {
  readonly names: string[];
  private readonly ownKept: number[];
  private readonly addedKept: number[];
  /** Whether a row's own fields come out as its file has them. A part file may have fewer, or another order. */
  private readonly keepsAllOwn: boolean;

  static async of(records: Records, added: readonly string[], dropped: readonly string[]): Promise<Echo> {
    return new Echo(await records.allNames(), added, dropped, records.partAt !== undefined);
  }

  private constructor(own: readonly string[], added: readonly string[], dropped: readonly string[], hasParts: boolean) {
    const all = [...own, ...added];
    const gone = new Set(
      dropped.flatMap((name) => {
        const fitting = fittingFields(all, name, new Set());
        const exact = fitting.filter((position) => all[position] === name);
        // A dropped field of the file makes room for a new one of its name.
        return exact.length > 1 && own.includes(name)
          ? exact.filter((at) => at < own.length)
          : exact.length
            ? exact
            : fitting;
      }),
    );
    this.ownKept = own.flatMap((_, position) => (gone.has(position) ? [] : position));
    this.addedKept = added.flatMap((_, position) => (gone.has(own.length + position) ? [] : position));
    const ownNames = this.ownKept.map((position) => own[position]!);
    const addedNames = this.addedKept.map((position) => added[position]!);
    const clashing = addedNames.filter((name) => ownNames.includes(name));
    if (clashing.length > 0) {
      throw invalidRequest(
        `The rows already have ${listNames(clashing)}, which would be added to them.`,
        "Name the rows' own field in `drop` to replace it, or give one of the two another name.",
      );
    }
    this.keepsAllOwn = !hasParts && this.ownKept.length === own.length;
    this.names = [...ownNames, ...addedNames];
  }

  row({ cells }: SourceRecord, added: OutputRow): OutputRow {
    return this.arrange(cells, added);
  }

  /** Puts what belongs to the own and the added fields in the order of `names`. */
  arrange<T>(own: readonly T[], added: readonly T[]): T[] {
    const row: T[] = [];
    for (const position of this.ownKept) row.push(own[position]!);
    for (const position of this.addedKept) row.push(added[position]!);
    return row;
  }

  /** `row` as a line of CSV. The file's own line is copied, where writing its cells would give the same. */
  csvLine(record: SourceRecord, added: OutputRow): string {
    let line = this.keepsAllOwn ? record.plainCsv : undefined;
    if (line === undefined) return `${this.row(record, added).map(csvField).join(',')}\n`;
    for (const position of this.addedKept) line += `,${csvField(added[position])}`;
    return `${line}\n`;
  }
}
