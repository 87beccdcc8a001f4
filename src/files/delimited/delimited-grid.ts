import Papa from 'papaparse';
import type { Limits } from '../../config/limits.js';
import type { DimkeeperError } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';
import { readText } from '../body-content.js';
import type { Grid } from '../header.js';
import type { SourceRecord } from '../records.js';
import { malformedBody, overLimit } from '../refusals.js';
import { textWindows } from '../text-windows.js';

const MIXED_LINE_ENDS = /\r(?!\n)|(?<!\r)\n/;

/** Text under one delimiter. */
export class DelimitedGrid implements Grid {
  private readonly spaceBeforeQuote: RegExp;
  private readonly quotedFieldOrLineEnd: RegExp;

  constructor(
    private readonly body: SpooledBody,
    readonly delimiter: string,
    private readonly limits: Limits,
  ) {
    const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const padding = delimiter === ' ' ? '' : ' *';
    this.spaceBeforeQuote = new RegExp(`${separator} +"`);
    this.quotedFieldOrLineEnd = new RegExp(`(?<=^|[\\r\\n${separator}])${padding}((?:"[^"]*(?:"|$))+)|\\r\\n?`, 'g');
  }

  async *rows(): AsyncGenerator<SourceRecord[]> {
    let line = 1;
    for await (const window of textWindows(readText(this.body))) {
      // Up to the last sure line end: a final CR may be half of a CRLF, and a final quote half of a pair.
      const end = window.isLast ? window.text.length : endOfLines(window.text);
      const { text, newline } = this.tidy(window.text.slice(0, end));
      const { data, errors, meta } = this.parse(text, newline, window.isLast);
      window.text = text.slice(meta.cursor) + window.text.slice(end);

      const broken = errors.find((error) => (error.row ?? 0) < data.length);
      const spansLines = countLines(text, meta.cursor) > data.length - (window.isLast ? 1 : 0);
      const mayBeLong = text.length > Math.min(this.limits.fieldLength, this.limits.rowLength);
      const records: SourceRecord[] = [];
      for (const cells of broken ? data.slice(0, broken.row) : data) {
        if (cells.length > this.limits.columns) throw overLimit(`Line ${line}`, 'columns', this.limits);
        if (mayBeLong) this.checkLengths(cells, line);
        records.push({ row: 0, line: line++, cells });
        if (spansLines) for (const cell of cells) line += countLines(cell, cell.length);
      }
      yield records;
      if (broken) throw brokenQuote(broken, line);
      if (window.text.length > this.limits.rowLength) throw this.endlessRow(window.text, line);
    }
  }

  /** The parser takes one kind of line end, and no space before an opening quote. Most text is like that already. */
  private tidy(text: string): { text: string; newline: '\n' | '\r\n' } {
    if (!text.includes(' "') || !this.spaceBeforeQuote.test(text)) {
      if (!text.includes('\r')) return { text, newline: '\n' };
      if (!MIXED_LINE_ENDS.test(text)) return { text, newline: '\r\n' };
    }
    return { text: text.replace(this.quotedFieldOrLineEnd, (_, quoted?: string) => quoted ?? '\n'), newline: '\n' };
  }

  private parse(text: string, newline: '\n' | '\r\n', isLast: boolean): Papa.ParseResult<string[]> {
    const parser = new Papa.Parser({ delimiter: this.delimiter, newline, fastMode: false });
    return parser.parse(text, 0, !isLast) as Papa.ParseResult<string[]>;
  }

  private checkLengths(cells: readonly string[], line: number): void {
    let length = 0;
    for (const cell of cells) {
      if (cell.length > this.limits.fieldLength) throw overLimit(`A field on line ${line}`, 'fieldLength', this.limits);
      length += cell.length;
    }
    if (length > this.limits.rowLength) throw overLimit(`Line ${line}`, 'rowLength', this.limits);
  }

  /** A row that runs on over many lines is far more often a lost quote than a long value. */
  private endlessRow(text: string, line: number): DimkeeperError {
    if (!/[\r\n]/.test(text)) return overLimit(`Line ${line}`, 'rowLength', this.limits);
    return brokenQuote({ code: 'MissingQuotes' }, line);
  }
}

function endOfLines(text: string): number {
  const afterFeed = text.lastIndexOf('\n') + 1;
  return afterFeed + text.slice(afterFeed, -1).lastIndexOf('\r') + 1;
}

function countLines(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function brokenQuote({ code }: Pick<Papa.ParseError, 'code'>, line: number): DimkeeperError {
  return malformedBody(
    code === 'MissingQuotes'
      ? `A quote that opens in the row on line ${line} is never closed.`
      : `A quote that opens in the row on line ${line} is not closed at the end of its field.`,
    'Check that the file is whole. A quoted value ends with a quote, and a quote inside it is doubled: "5"" nail".',
  );
}
