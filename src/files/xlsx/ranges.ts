import type { Cell } from '../../values/cells.js';
import { decodeText } from '../body-content.js';
import { asDamage, damagedWorkbook, type Part } from './archive.js';

/** `C7` is in column 2. */
export function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return column - 1;
}

export const lineOf = (address: string): number => Number(address.replace(/^[a-z]+/i, ''));

/** Cells that are merged over several rows. The value is in the top row of the first column. */
export interface Merge {
  column: number;
  top: number;
  bottom: number;
}

const MERGE = /<(?:[\w.-]{1,50}:)?mergeCell\s[^<>]{0,200}?\bref\s*=\s*["'](\w{2,10}):(\w{2,10})["']/g;
const LONGEST_TAG = 500;
const MOST_MERGES = 1_000_000;

/** From the top down. A sheet lists them after its rows, so its text is searched, which is far quicker than parsing it. */
export async function readMerges(part: Part): Promise<Merge[]> {
  const merges: Merge[] = [];
  let rest = '';
  try {
    for await (const piece of decodeText(part.bytes(), 'utf-8')) {
      const text = rest + piece;
      let end = 0;
      for (const match of text.includes('mergeCell') ? text.matchAll(MERGE) : []) {
        const [tag, first = '', last = ''] = match;
        const merge = { column: columnOf(first), top: lineOf(first), bottom: lineOf(last) };
        if (merge.bottom > merge.top) merges.push(merge);
        end = match.index + tag.length;
      }
      if (merges.length > MOST_MERGES) throw damagedWorkbook(`a sheet has more than ${MOST_MERGES} merged cells`);
      rest = text.slice(Math.max(end, text.length - LONGEST_TAG));
    }
  } catch (error) {
    throw asDamage(error, `${part.path} is damaged`);
  }
  return merges.sort((a, b) => a.top - b.top);
}

/** Values that reach down their columns, for rows that come from the top down. */
export class FillDown {
  private readonly columns = new Map<number, { cell: Cell; bottom: number }>();
  private next = 0;

  constructor(private readonly merges: readonly Merge[]) {}

  start(column: number, bottom: number, cell: Cell): void {
    this.columns.set(column, { cell, bottom });
  }

  fill(line: number, cells: Cell[]): void {
    for (let merge; (merge = this.merges[this.next]) && merge.top <= line; this.next++) {
      const cell = cells[merge.column];
      if (merge.top === line && cell != null) this.start(merge.column, merge.bottom, cell);
    }
    if (this.columns.size === 0) return;
    for (const [column, { cell, bottom }] of this.columns) {
      if (bottom < line) this.columns.delete(column);
      else setCell(cells, column, cell);
    }
  }
}

export function setCell(cells: Cell[], column: number, cell: Cell): void {
  while (cells.length < column) cells.push(null);
  cells[column] = cell;
}
