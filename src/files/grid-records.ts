import type { Warning } from '../model/errors.js';
import { RowWarnings } from '../model/row-warnings.js';
import { isBlank, type Grid, type Header } from './header.js';
import type { LinePrinter } from './line-printer.js';
import type { Records, SourceRecord } from './records.js';
import { RowSieve } from './row-sieve.js';

interface GridTraits {
  pointMayGroup: boolean;
  delimiter?: string;
  printsLines?: boolean;
  /** A row simply ends at its last value, as in a sheet, so it cannot be too short. */
  endsAtLastValue: boolean;
  warnings: Warning[];
}

/** The rows under a header. What tools write around them is skipped, and those that do not fit it are marked. */
export class GridRecords implements Records {
  readonly namedByRow = false;
  readonly names: readonly string[];
  readonly pointMayGroup: boolean;
  /** Columns without a heading, which a spreadsheet saves for a stray space or a note. */
  private readonly unnamed: number[];
  private readonly unnamedInUse = new Set<number>();
  private readonly leastFields: number;
  private readonly noted = new RowWarnings();
  footer: readonly SourceRecord[] = [];

  constructor(
    private readonly header: Header<Grid> | undefined,
    private readonly traits: GridTraits,
  ) {
    this.names = header?.names ?? [];
    this.pointMayGroup = traits.pointMayGroup;
    this.unnamed = this.names.flatMap((name, position) => (isBlank(name) ? [position] : []));
    this.leastFields = traits.endsAtLastValue ? 0 : this.names.findLastIndex((name) => !isBlank(name)) + 1;
  }

  allNames(): Promise<readonly string[]> {
    return Promise.resolve(this.names);
  }

  get lineSyntax(): unknown {
    return this.traits.printsLines && this.names.length > 1 ? [this.traits.delimiter, this.names] : undefined;
  }

  async *chunks(printer?: LinePrinter): AsyncGenerator<SourceRecord[]> {
    if (!this.header) return;
    const shape = { leastFields: this.leastFields, isSheet: this.traits.endsAtLastValue };
    const sieve = new RowSieve(this.header, shape, this.noted);
    for await (const lines of this.header.grid.rows(this.leastFields, printer)) {
      const records = sieve.sift(lines);
      for (const record of records) this.fit(record);
      if (records.length > 0) yield records;
    }
    const records = sieve.finish();
    for (const record of records) this.fit(record);
    this.footer = sieve.footer;
    if (records.length > 0) yield records;
  }

  warnings(): Warning[] {
    const warnings = [...this.traits.warnings, ...this.noted.list()];
    if (this.unnamedInUse.size === 0) return warnings;
    const numbers = [...this.unnamedInUse].sort((a, b) => a - b).map((position) => position + 1);
    const message = `Values in columns without a heading were ignored: column ${numbers.slice(0, 20).join(', ')}.`;
    return [...warnings, { code: 'ignored_fields', message }];
  }

  private fit(record: SourceRecord): void {
    if (record.isKnown) return;
    const { cells } = record;
    const width = this.names.length;
    if (record.doubt) this.noted.note(record.doubt, record.row);
    if (cells.length !== width) {
      record.plainCsv = undefined;
      if (cells.length < this.leastFields || !cells.slice(width).every(isBlank)) {
        record.fault ??= this.raggedFault(cells.length);
        record.ragged = { cells, surplus: cells.length - width, delimiter: this.traits.delimiter };
        return;
      }
      while (cells.length < width) cells.push(null);
      cells.length = width;
    }
    for (const position of this.unnamed) if (!isBlank(cells[position])) this.unnamedInUse.add(position);
  }

  private raggedFault(count: number): string {
    if (this.traits.endsAtLastValue) return 'The row has a value beyond the last heading. Remove it, or add a heading.';
    const remedy =
      count > this.names.length
        ? 'Put double quotes around a value that holds the delimiter, or set escape=backslash if a backslash marks it.'
        : 'Give it every field, empty ones too, and put double quotes around a value that holds a line break.';
    return `The row has ${count} ${count === 1 ? 'field' : 'fields'}, and the header has ${this.names.length}. ${remedy}`;
  }
}
