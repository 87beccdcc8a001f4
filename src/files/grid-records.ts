import type { Warning } from '../model/errors.js';
import { cellText, type Cell } from '../values/cells.js';
import { isBlank, type Grid, type Header } from './header.js';
import type { Records, SourceRecord } from './records.js';

interface GridTraits {
  pointMayGroup: boolean;
  /** A row simply ends at its last value, as in a sheet, so it cannot be too short. */
  endsAtLastValue: boolean;
  warnings: Warning[];
}

const TOTAL = /^\s*(grand\s+)?totals?\s*:?\s*$/i;
const AMOUNT = /^[\s\p{Sc}(+\-−]*\d[\d\s.,'’]*(e[+-]?\d+)?[\s\p{Sc}%)-]*$/iu;

/** The rows under a header. Empty ones are skipped, and those that do not fit it are marked. */
export class GridRecords implements Records {
  readonly namedByRow = false;
  readonly names: readonly string[];
  readonly pointMayGroup: boolean;
  /** Columns without a heading, which a spreadsheet saves for a stray space or a note. */
  private readonly unnamed: number[];
  private readonly unnamedInUse = new Set<number>();
  private readonly leastFields: number;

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

  async *chunks(): AsyncGenerator<SourceRecord[]> {
    if (!this.header) return;
    const { grid, line: headerLine } = this.header;
    let row = 0;
    // One row is held back, as only the last can be a total.
    let held: SourceRecord | undefined;
    for await (const chunk of grid.rows()) {
      const records: SourceRecord[] = [];
      for (const record of chunk) {
        if ((record.line ?? 0) <= headerLine || record.cells.every(isBlank)) continue;
        record.row = ++row;
        this.fit(record);
        if (held) records.push(held);
        held = record;
      }
      if (records.length > 0) yield records;
    }
    if (held) yield [isTotal(held.cells) ? asTotal(held) : held];
  }

  warnings(): Warning[] {
    if (this.unnamedInUse.size === 0) return this.traits.warnings;
    const numbers = [...this.unnamedInUse].sort((a, b) => a - b).map((position) => position + 1);
    const message = `Values in columns without a heading were ignored: column ${numbers.slice(0, 20).join(', ')}.`;
    return [...this.traits.warnings, { code: 'ignored_fields', message }];
  }

  private fit(record: SourceRecord): void {
    const { cells } = record;
    const width = this.names.length;
    if (cells.length !== width) {
      if (cells.length < this.leastFields || !cells.slice(width).every(isBlank)) {
        record.fault = this.raggedFault(cells.length);
        return;
      }
      while (cells.length < width) cells.push(null);
      cells.length = width;
    }
    if (cells[0] === this.names[0] && width > 1 && cells.every((cell, i) => cell === this.names[i])) {
      record.fault = 'The row repeats the header. Remove it.';
    }
    for (const position of this.unnamed) if (!isBlank(cells[position])) this.unnamedInUse.add(position);
  }

  private raggedFault(count: number): string {
    if (this.traits.endsAtLastValue) return 'The row has a value beyond the last heading. Remove it, or add a heading.';
    const remedy =
      count > this.names.length
        ? 'Put double quotes around a value that holds the delimiter.'
        : 'Give it every field, empty ones too, and put double quotes around a value that holds a line break.';
    return `The row has ${count} ${count === 1 ? 'field' : 'fields'}, and the header has ${this.names.length}. ${remedy}`;
  }
}

function isTotal(cells: readonly (Cell | undefined)[]): boolean {
  const texts = cells.flatMap((cell) => (cell == null || isBlank(cell) ? [] : [cellText(cell)]));
  const words = texts.filter((text) => text.length > 100 || !AMOUNT.test(text));
  return words.length === 1 && TOTAL.test(words[0] ?? '');
}

function asTotal(record: SourceRecord): SourceRecord {
  return { ...record, isTotal: true, fault: 'The last row is a total, not data. Remove it.' };
}
