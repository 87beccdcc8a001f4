import type { Warning } from './errors.js';

const NAMED_ROWS = 5;

/** What to say of some rows: it goes on from "3 rows (2, 5, 9): ", and ends with the remedy. It quotes no value. */
export type RowWarning = Warning;

/**
 * Counts the rows that each warning is about. A message names rows and never values, so an erasure need not find it.
 * Rows of a file come in order, and may be read again; `note` counts each once.
 */
export class RowWarnings {
  private readonly noted = new Map<RowWarning, { count: number; rows: number[]; last: number }>();

  /** For rows that come in order. A warning is told from another by its identity, so make each once. */
  note(warning: RowWarning, row: number): void {
    if (row > (this.noted.get(warning)?.last ?? 0)) this.noteOnce(warning, row);
  }

  /** For rows in any order, each of which comes once. */
  noteOnce(warning: RowWarning, row: number): void {
    const found = this.noted.get(warning) ?? { count: 0, rows: [], last: 0 };
    this.noted.set(warning, found);
    found.count++;
    found.last = row;
    if (found.rows.length === NAMED_ROWS && row > found.rows.at(-1)!) return;
    found.rows = [...found.rows, row].sort((a, b) => a - b).slice(0, NAMED_ROWS);
  }

  list(): Warning[] {
    return [...this.noted].map(([{ code, message }, { count, rows }]) => {
      const named = `${rows.join(', ')}${count > rows.length ? ', …' : ''}`;
      const subject = count === 1 ? `1 row (row ${named})` : `${count.toLocaleString('en-US')} rows (rows ${named})`;
      return { code, message: `${subject}: ${message}` };
    });
  }
}
