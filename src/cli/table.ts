import stringWidth from 'string-width';
import { stringifyJson } from '../values/json.js';
import { inert } from './terminal.js';

/** A longer cell is printed whole, but does not widen its column. */
const WIDEST_COLUMN = 48;

/** A row's cells under their headings. Headings may repeat, since users name columns. */
export type Cells = [heading: string, value: unknown][];

export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  return inert(typeof value === 'string' ? value : stringifyJson(value));
}

/** Lays out rows as they come. The first ones give the headings and the widths. */
export class Table {
  private widths: number[] | undefined;

  lines(rows: Cells[]): string[] {
    const texts = rows.map((cells) => cells.map(([, value]) => cellText(value)));
    if (this.widths || !rows[0]) return texts.map((row) => this.line(row));

    const headings = rows[0].map(([heading]) => inert(heading));
    this.widths = headings.map((heading, i) =>
      texts.reduce(
        (widest, row) => Math.max(widest, Math.min(stringWidth(row[i] ?? ''), WIDEST_COLUMN)),
        stringWidth(heading),
      ),
    );
    return [headings, this.widths.map((width) => '-'.repeat(width)), ...texts].map((row) => this.line(row));
  }

  private line(texts: string[]): string {
    const padded = texts.map((text, i) => text + ' '.repeat(Math.max(0, (this.widths?.[i] ?? 0) - stringWidth(text))));
    return padded.join('  ').trimEnd();
  }
}

export function tableOf(rows: Cells[]): string[] {
  return new Table().lines(rows);
}
