import type { Limits } from '../../config/limits.js';
import type { DimkeeperError } from '../../model/errors.js';
import type { FileOptions, Print, SpooledBody } from '../../model/rows.js';
import { readText } from '../body-content.js';
import type { Grid } from '../header.js';
import type { LinePrinter } from '../line-printer.js';
import type { SourceRecord } from '../records.js';
import { malformedBody, overLimit } from '../refusals.js';
import { textWindows } from '../text-windows.js';
import { backslashSplitter } from './backslash-splitter.js';
import { quotedSplitter, unquotedSplitter } from './plain-splitter.js';
import type { Split, Splitter } from './splitter.js';

type Quoting = Pick<FileOptions, 'quote' | 'escape'>;

const OTHER_QUOTING =
  'If quotes in this file are ordinary characters, set quote=none. If it writes them as \\", set escape=backslash.';

class KnownLine implements SourceRecord {
  row = 0;
  readonly isKnown = true;
  private splitCells: SourceRecord['cells'] | undefined = undefined;

  constructor(
    readonly line: number,
    public print: Print | undefined,
    private readonly text: string,
    private readonly split: Splitter,
  ) {}

  get cells(): SourceRecord['cells'] {
    return (this.splitCells ??= this.split(`${this.text}\n`, true).rows[0] as string[]);
  }
}

/** Text under one delimiter. */
export class DelimitedGrid implements Grid {
  constructor(
    private readonly body: SpooledBody,
    readonly delimiter: string,
    private readonly limits: Limits,
    private readonly quoting: Quoting = {},
  ) {}

  async *rows(width?: number, printer?: LinePrinter): AsyncGenerator<SourceRecord[]> {
    const split = this.splitter();
    // Many writers of tabs and pipes quote nothing, so there a value may simply start with a quote.
    const quotesMayStray = width !== undefined && '\t|'.includes(this.delimiter) && this.quoting.quote === undefined;
    let line = 1;
    for await (const window of textWindows(readText(this.body))) {
      // Up to the last sure line end: a final CR may be half of a CRLF, and a final quote half of a pair.
      const end = window.isLast ? window.text.length : endOfLines(window.text);
      const { rows, prints, plainCsv, heights, doubts, rest, broken } = split(
        window.text.slice(0, end),
        window.isLast,
        printer,
      );
      const mayBeLong = end > Math.min(this.limits.fieldLength, this.limits.rowLength);
      const mayHideRows = quotesMayStray && window.text.includes('"');
      const hasReturns = mayHideRows && !window.text.includes('\n');
      window.text = rest + window.text.slice(end);

      const records: SourceRecord[] = [];
      for (const cells of rows) {
        const print = prints?.[records.length];
        if (typeof cells === 'string') {
          records.push(new KnownLine(line++, print, cells, split));
          continue;
        }
        const height = heights?.[records.length] ?? 1;
        if (cells.length > this.limits.columns) throw overLimit(`Line ${line}`, 'columns', this.limits);
        if (mayBeLong) this.checkLengths(cells, line);
        if (mayHideRows && (height > 1 || hasReturns) && holdsRows(cells, width, this.delimiter))
          throw strayQuote(line);
        records.push({ row: 0, line, cells, print, plainCsv: plainCsv?.[records.length] });
        line += height;
      }
      for (const [position, doubt] of doubts ?? []) if (records[position]) records[position].doubt = doubt;
      yield records;
      if (broken) throw brokenQuote(broken, line);
      if (window.text.length > this.limits.rowLength) throw this.endlessRow(window.text, line);
    }
  }

  private splitter(): Splitter {
    const hasQuotes = this.quoting.quote !== 'none';
    if (this.quoting.escape === 'backslash') return backslashSplitter(this.delimiter, hasQuotes);
    return hasQuotes ? quotedSplitter(this.delimiter) : unquotedSplitter(this.delimiter);
  }

  private checkLengths(cells: readonly (string | null)[], line: number): void {
    let total = 0;
    for (const cell of cells) {
      const length = cell?.length ?? 0;
      if (length > this.limits.fieldLength) throw overLimit(`A field on line ${line}`, 'fieldLength', this.limits);
      total += length;
    }
    if (total > this.limits.rowLength) throw overLimit(`Line ${line}`, 'rowLength', this.limits);
  }

  /** A row that runs on over many lines is far more often a lost quote than a long value. */
  private endlessRow(text: string, line: number): DimkeeperError {
    if (this.quoting.quote === 'none' || !/[\r\n]/.test(text))
      return overLimit(`Line ${line}`, 'rowLength', this.limits);
    return brokenQuote('unclosed', line);
  }
}

function endOfLines(text: string): number {
  const afterFeed = text.lastIndexOf('\n') + 1;
  return afterFeed + text.slice(afterFeed, -1).lastIndexOf('\r') + 1;
}

/** Whether several of a row's lines would each be a whole row, were its quotes ordinary characters. */
function holdsRows(cells: readonly (string | null)[], width: number, delimiter: string): boolean {
  const lines = cells.join(delimiter).split(/[\r\n]+/);
  return lines.filter((line) => line.split(delimiter).length >= width).length > 1;
}

function strayQuote(line: number): DimkeeperError {
  return malformedBody(
    `A quote that opens in the row on line ${line} takes in lines that look like rows of their own.`,
    `${OTHER_QUOTING} If the lines are one value, set \`quote\` to the double quote (%22 in a URL).`,
  );
}

function brokenQuote(how: Split['broken'], line: number): DimkeeperError {
  return malformedBody(
    `A quote that opens in the row on line ${line} is ${how === 'unclosed' ? 'never closed' : 'not closed at the end of its field'}.`,
    `${OTHER_QUOTING} Otherwise check that the file is whole, and that a quote inside quotes is doubled: "5"" nail".`,
  );
}
