// A table's rows as they are spooled: a line of JSON that names the columns, and then COPY's text format.
import { Limits } from '../config/limits.js';
import type { Warning } from '../model/errors.js';
import type { Print, SpooledBody } from '../model/rows.js';
import { fromCopyField } from '../persistence/sql/sql-text.js';
import type { Cell } from '../values/cells.js';
import { readText } from './body-content.js';
import { store } from './body-store.js';
import { LinePrinter } from './line-printer.js';
import { checkFieldLength, type Records, type SourceRecord } from './records.js';
import { overLimit } from './refusals.js';
import { postgresCell } from './table-cells.js';

/** No request may send it, and a release that cannot pull refuses it in the queue. */
export const TABLE_ROWS = 'application/x-dimkeeper-table';

export interface TableHead {
  /** Types are as `postgresCell` takes them. */
  columns: { name: string; type: string }[];
  warnings: Warning[];
}

export const headLine = ({ columns, warnings }: TableHead): Buffer =>
  Buffer.from(`${JSON.stringify({ columns: columns.map(({ name, type }) => ({ name, type })), warnings })}\n`);

/** A line that the printer knows. It is split only if someone asks. */
class KnownLine implements SourceRecord {
  readonly isKnown = true;
  readonly line = undefined;
  private split: Cell[] | undefined;

  constructor(
    readonly row: number,
    readonly print: Print,
    private readonly text: string,
    private readonly records: TableRecords,
  ) {}

  get cells(): Cell[] {
    return (this.split ??= this.records.cellsOf(this.text, 0, this.text.length, true));
  }
}

export class TableRecords implements Records {
  readonly namedByRow = false;
  readonly pointMayGroup = false;
  readonly names: readonly string[];
  readonly lineSyntax: unknown;
  private readonly makers: ((text: string) => Cell)[];

  static async open(body: SpooledBody, limits: Limits): Promise<TableRecords> {
    let text = '';
    for await (const piece of readText(body)) {
      text += piece;
      if (piece.includes('\n')) break;
    }
    return new TableRecords(body, JSON.parse(text.slice(0, text.indexOf('\n'))) as TableHead, limits);
  }

  private constructor(
    private readonly body: SpooledBody,
    private readonly head: TableHead,
    private readonly limits: Limits,
  ) {
    this.names = head.columns.map(({ name }) => name);
    this.makers = head.columns.map(({ type }) => postgresCell(type));
    this.lineSyntax = [TABLE_ROWS, head.columns];
  }

  allNames(): Promise<readonly string[]> {
    return Promise.resolve(this.names);
  }

  warnings(): Warning[] {
    return this.head.warnings;
  }

  async *chunks(printer?: LinePrinter): AsyncGenerator<SourceRecord[]> {
    const { limits } = this;
    // The head is row 0.
    let row = -1;
    let text = '';
    for await (const piece of readText(this.body)) {
      text += piece;
      if (!piece.includes('\n')) {
        if (row >= 0 && text.length > limits.rowLength) throw overLimit(`Row ${row + 1}`, 'rowLength', limits);
        continue;
      }
      printer?.begin(text);
      const hasEscapes = text.includes('\\');
      const records: SourceRecord[] = [];
      let start = 0;
      for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
        if (++row === 0) continue;
        if (end - start > limits.rowLength) throw overLimit(`Row ${row}`, 'rowLength', limits);
        const print = printer?.printOf(start, end);
        const record =
          print && printer!.knows(print)
            ? new KnownLine(row, print, text.slice(start, end), this)
            : { row, line: undefined, cells: this.cellsOf(text, start, end, hasEscapes), print };
        records.push(end - start > limits.fieldLength ? checkFieldLength(record, limits) : record);
      }
      text = text.slice(start);
      if (records.length > 0) yield records;
    }
  }

  cellsOf(text: string, start: number, end: number, hasEscapes: boolean): Cell[] {
    const { makers } = this;
    const cells = new Array<Cell>(makers.length);
    for (let i = 0, at = start; i < makers.length; i++) {
      const stop = i === makers.length - 1 ? end : text.indexOf('\t', at);
      const field = text.slice(at, stop);
      const value = hasEscapes ? fromCopyField(field) : field;
      cells[i] = value === null ? null : makers[i]!(value);
      at = stop + 1;
    }
    return cells;
  }
}

/** The caller must `discard` it. */
export async function storeTable(lines: AsyncIterable<Uint8Array>): Promise<SpooledBody> {
  return { mediaType: TABLE_ROWS, charset: undefined, ...(await store(lines)) };
}
