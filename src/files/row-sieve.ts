import type { RowWarning, RowWarnings } from '../model/row-warnings.js';
import { cellText } from '../values/cells.js';
import { headerMatcher, isTotal, isUnderline, statedCount } from './furniture.js';
import { isBlank, type Grid, type Header } from './header.js';
import type { SourceRecord } from './records.js';
import { malformedBody } from './refusals.js';

/** More single fields than this at the end of a file are rows. */
const FOOTER_LINES = 100;
/** Joined files may each have a footer. */
const KEPT_FOOTER_LINES = 10_000;

const FOOTER: RowWarning = {
  code: 'skipped_rows',
  message: 'skipped as a footer of single fields after an empty line. If they are data, remove the empty line.',
};
const SKIPPED: RowWarning = {
  code: 'skipped_rows',
  message: 'skipped as a line of dashes or a count of rows. If that is data, send the rows as JSON.',
};
const KEPT: RowWarning = {
  code: 'header_like',
  message: 'read as data, though it looks like the header or a count of rows. If it is not data, remove it.',
};

interface Shape {
  /** A row with fewer fields is malformed. */
  leastFields: number;
  /** A sheet leaves out its empty rows, and the empty cells at the end of the others. */
  isSheet: boolean;
}

/** One pass over a grid, which numbers the rows under its header and leaves out what is not a row. */
export class RowSieve {
  /** The lines that were skipped as a footer. */
  readonly footer: SourceRecord[] = [];
  /** With one heading any line is a well-formed row, so little is skipped, and that with a warning. */
  private readonly hasOneField: boolean;
  private readonly matchHeader: ReturnType<typeof headerMatcher>;
  private ready: SourceRecord[] = [];
  private rows = 0;
  /** The last full row and the single fields after it are held back: they may prove to be a total and a footer. */
  private last: SourceRecord | undefined;
  private singles: SourceRecord[] = [];
  /** The first of `singles` that follows an empty line. */
  private footerStart: SourceRecord | undefined;
  private isUnderHeader: boolean;
  private lastLine: number;
  /** How many fields the empty line just above had, or 0 if there is none. */
  private gap = 0;

  constructor(
    private readonly header: Header<Grid>,
    private readonly shape: Shape,
    private readonly noted: RowWarnings,
  ) {
    this.hasOneField = countFilled(header.names) === 1;
    this.matchHeader = headerMatcher(header.names);
    this.isUnderHeader = header.line > 0;
    this.lastLine = header.line;
  }

  /** The rows that are certain once these lines are read. */
  sift(records: readonly SourceRecord[]): SourceRecord[] {
    this.ready = [];
    for (const record of records) {
      const { line = 0 } = record;
      if (line <= this.header.line) continue;
      if (record.isKnown && !this.isUnderHeader) {
        this.holdFull(record);
        this.lastLine = line;
        this.gap = 0;
        continue;
      }
      const { cells } = record;
      const filled = countFilled(cells);
      if (filled === 0) {
        this.gap = Math.max(this.gap, cells.length);
        continue;
      }
      const isHeader = this.repeatsHeader(record);
      if (isHeader) this.endTable();
      else if (this.isUnderHeader && isUnderline(cells, this.header.names)) this.skip(this.hasOneField);
      else if (filled === 1 && !this.hasOneField) this.holdSingle(record);
      else this.holdFull(record);
      this.isUnderHeader = isHeader;
      this.lastLine = line;
      this.gap = 0;
    }
    return this.ready;
  }

  /** The rows that were held back. */
  finish(): SourceRecord[] {
    this.ready = [];
    this.endTable();
    return this.ready;
  }

  private repeatsHeader(record: SourceRecord): boolean {
    const match = this.matchHeader(record.cells);
    if (match === 'reordered') {
      throw malformedBody(
        `Line ${record.line} repeats the header with its fields in another order.`,
        'Send the joined files as the parts of a zip, or give them one order.',
      );
    }
    if (!this.hasOneField) return match === 'same';
    // One heading alone may be a member's key, unless a byte order mark shows that a file starts here.
    if (match && cellText(record.cells[0] ?? '').startsWith('\ufeff')) return true;
    if (match || statedCount(record.cells) !== undefined) record.doubt = KEPT;
    return false;
  }

  private holdFull(record: SourceRecord): void {
    this.release();
    this.last = record;
  }

  private holdSingle(record: SourceRecord): void {
    // What it is depends on the lines around it.
    record.print = undefined;
    const { isSheet } = this.shape;
    const mayBeRow = this.isWellFormed(record);
    if (statedCount(record.cells) !== undefined) return this.skip(mayBeRow);
    if (mayBeRow && this.footerStart && !this.isWellFormed(this.footerStart)) this.release();
    const followsGap = this.gap > 0 || (isSheet && (record.line ?? 0) > this.lastLine + 1);
    // A spreadsheet fills a footer up with empty fields, but then it fills the empty line too.
    const mayBeFooter = !mayBeRow || ((isSheet || this.gap > 1) && !this.isUnderHeader);
    if (followsGap && mayBeFooter) this.footerStart ??= record;
    if (this.singles.push(record) > FOOTER_LINES) this.release();
  }

  private isWellFormed({ cells }: SourceRecord): boolean {
    return cells.length >= this.shape.leastFields;
  }

  private skip(mayBeRow: boolean): void {
    if (mayBeRow) this.noted.note(SKIPPED, this.rows + this.singles.length + (this.last ? 2 : 1));
  }

  /** At the end of the file, or of one of several that were joined. */
  private endTable(): void {
    if (this.hasOneField && this.last && statedCount(this.last.cells) === this.rows) {
      this.last = undefined;
      this.skip(true);
    }
    const footer = this.footerStart ? this.singles.splice(this.singles.indexOf(this.footerStart)) : [];
    for (const record of [this.last, this.singles.at(-1)]) {
      if (!record || !isTotal(record.cells)) continue;
      record.isTotal = true;
      record.fault = 'The last row is a total, not data. Remove it.';
    }
    this.release();
    footer.forEach((_, i) => this.noted.note(FOOTER, this.rows + i + 1));
    if (this.footer.length < KEPT_FOOTER_LINES) this.footer.push(...footer);
  }

  private release(): void {
    if (this.last) this.accept(this.last);
    this.last = undefined;
    if (this.singles.length === 0) return;
    for (const single of this.singles) this.accept(single);
    this.singles = [];
    this.footerStart = undefined;
  }

  private accept(record: SourceRecord): void {
    record.row = ++this.rows;
    this.ready.push(record);
  }
}

/** Stops at two. */
function countFilled(cells: SourceRecord['cells']): number {
  let count = 0;
  for (let i = 0; i < cells.length && count < 2; i++) if (!isBlank(cells[i])) count++;
  return count;
}
