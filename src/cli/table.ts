import { stringifyJson } from '../values/json.js';
import { inert } from './terminal.js';

/** A longer cell is printed whole, but does not widen its column. */
const WIDEST_COLUMN = 48;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/u;
const ZERO_WIDTH = /[\p{Mn}\p{Cf}]/u;

/** A row's cells under their headings. Headings may repeat, since users name columns. */
export type Cells = [heading: string, value: unknown][];

export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  return inert(typeof value === 'string' ? value : stringifyJson(value));
}

function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    if (character < '\u0300') width += 1;
    else if (!ZERO_WIDTH.test(character)) width += DOUBLE_WIDTH.test(character) ? 2 : 1;
  }
  return width;
}

/** Lays out rows as they come. The first ones give the headings and the widths. */
export class Table {
  private widths: number[] | undefined;

  lines(rows: Cells[]): string[] {
    const texts = rows.map((cells) => cells.map(([, value]) => cellText(value)));
    if (this.widths || !rows[0]) return texts.map((row) => this.line(row));

    const headings = rows[0].map(([heading]) => inert(heading));
    this.widths = headings.map((heading, i) =>
      texts.reduce((widest, row) => Math.max(widest, Math.min(widthOf(row[i] ?? ''), WIDEST_COLUMN)), widthOf(heading)),
    );
    return [headings, this.widths.map((width) => '-'.repeat(width)), ...texts].map((row) => this.line(row));
  }

  private line(texts: string[]): string {
    const padded = texts.map((text, i) => text + ' '.repeat(Math.max(0, (this.widths?.[i] ?? 0) - widthOf(text))));
    return padded.join('  ').trimEnd();
  }
}

export function tableOf(rows: Cells[]): string[] {
  return new Table().lines(rows);
}
