import { DimkeeperError } from '../model/errors.js';
import { cellText, type Cell } from '../values/cells.js';
import { looseName } from './headings.js';
import type { LinePrinter } from './line-printer.js';
import type { SourceRecord } from './records.js';
import { listNames } from './refusals.js';

/** One way to see a file as rows and columns: a sheet, or text under one delimiter. Its rows are not numbered yet. */
export interface Grid {
  /** `width` is the header's, once that is known. */
  rows(width?: number, lines?: LinePrinter): AsyncIterable<SourceRecord[]>;
}

export interface Header<G extends Grid> {
  grid: G;
  /** 0 where the file has none, and the request gave the names. */
  line: number;
  names: string[];
}

/** How far down a header may stand. */
const SEARCHED_ROWS = 1000;

export function isBlank(cell: Cell | undefined): boolean {
  if (typeof cell !== 'string') return cell == null;
  // Most text starts with a visible ASCII character, and need not be trimmed to tell.
  return cell === '' || ((cell.charCodeAt(0) <= 32 || cell.charCodeAt(0) > 126) && cell.trim() === '');
}

/**
 * The first row that holds `keyFields`, in the first grid that has one. With no `keyFields`, the row that looks most
 * like a header. Undefined for a file with nothing in it.
 */
export async function findHeader<G extends Grid>(
  grids: readonly G[],
  keyFields: readonly string[],
  likeliest: (guesses: Guess<G>[]) => Guess<G> | undefined,
): Promise<Header<G> | undefined> {
  const guesses: Guess<G>[] = [];
  let failure: DimkeeperError | undefined;
  let alone: Header<G> | undefined;
  for (const grid of grids) {
    const shapes: Shape[] = [];
    try {
      for await (const record of topRows(grid)) {
        const shape = shapeOf(record);
        shapes.push(shape);
        if (keyFields.length === 0 || !holdsFields(record, keyFields)) continue;
        if (shape.filled > 1) return headerOf(grid, record);
        // A key's name that stands alone may be a title, such as "Customer". It counts if nothing better follows.
        alone ??= headerOf(grid, record);
      }
    } catch (error) {
      if (!(error instanceof DimkeeperError)) throw error;
      failure ??= error;
    }
    if (shapes.length > 0) guesses.push(guessHeader(grid, shapes));
  }
  if (alone) return alone;
  const guess = likeliest(guesses);
  if (failure && (!guess || guess.width === 1)) throw failure;
  if (!guess) return undefined;
  const header = await headerAt(guess);
  if (header && keyFields.length > 0) throw noHeader(header, keyFields);
  return header;
}

/** For a file with no header: `fields` as its names, in the first grid in which the most rows have as many. */
export async function givenHeader<G extends Grid>(
  grids: readonly G[],
  fields: string,
  keyFields: readonly string[],
): Promise<Header<G> | undefined> {
  const names = fields.split(',').map((name) => name.trim());
  if (names.every(isBlank) || !holdsFields({ cells: names }, keyFields)) {
    throw new DimkeeperError('missing_column', {
      detail: `\`fields\` does not name ${listNames(keyFields) || 'any field'}.`,
      hint: "Set `fields` to the names of all the file's fields, in order and separated by commas.",
    });
  }
  let best: { grid: G; fitting: number } | undefined;
  for (const grid of grids) {
    let [fitting, others] = [0, 0];
    try {
      for await (const { cells } of topRows(grid)) {
        if (cells.length === names.length) fitting++;
        else others++;
      }
    } catch (error) {
      // If this grid is the one, reading it raises the error again.
      if (!(error instanceof DimkeeperError)) throw error;
    }
    if (!best || fitting > best.fitting) best = { grid, fitting };
    // Any delimiter that a file lacks would make one field of each row.
    if (others === 0 || names.length === 1) break;
  }
  return best && { grid: best.grid, line: 0, names };
}

/** Where a grid's header would be, going by the shape of its rows alone. */
export interface Guess<G extends Grid> {
  grid: G;
  line: number | undefined;
  /** The commonest number of fields in a row, and the share of the rows that have it. */
  width: number;
  share: number;
}

interface Shape {
  line: number | undefined;
  width: number;
  filled: number;
}

function shapeOf({ line, cells }: SourceRecord): Shape {
  return { line, width: cells.length, filled: cells.filter((cell) => !isBlank(cell)).length };
}

function guessHeader<G extends Grid>(grid: G, shapes: readonly Shape[]): Guess<G> {
  const counts = new Map<number, number>();
  for (const { width } of shapes) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, count] = [...counts].reduce((a, b) => ((b[1] - a[1] || b[0] - a[0]) > 0 ? b : a));
  const fullest = Math.max(...shapes.map((shape) => (shape.width >= width ? shape.filled : 0)));
  const header = shapes.find((shape) => shape.filled * 2 > fullest);
  return { grid, line: header?.line, width, share: count / shapes.length };
}

async function headerAt<G extends Grid>({ grid, line }: Guess<G>): Promise<Header<G> | undefined> {
  for await (const record of topRows(grid)) if (record.line === line) return headerOf(grid, record);
  return undefined;
}

/** Whether a grid has a row that could be the header. */
export async function hasHeader(grid: Grid, keyFields: readonly string[]): Promise<boolean> {
  for await (const record of topRows(grid)) if (holdsFields(record, keyFields)) return true;
  return false;
}

async function* topRows(grid: Grid): AsyncGenerator<SourceRecord> {
  let count = 0;
  for await (const chunk of grid.rows()) {
    for (const record of chunk) {
      if (record.cells.every(isBlank)) continue;
      yield record;
      if (++count === SEARCHED_ROWS) return;
    }
  }
}

function namesOf({ cells }: Pick<SourceRecord, 'cells'>): string[] {
  return Array.from(cells, (cell) => (cell == null ? '' : cellText(cell)));
}

function holdsFields(record: Pick<SourceRecord, 'cells'>, fields: readonly string[]): boolean {
  const names = new Set(namesOf(record).map(looseName));
  return fields.every((field) => names.has(looseName(field)));
}

function headerOf<G extends Grid>(grid: G, record: SourceRecord): Header<G> {
  return { grid, line: record.line ?? 0, names: namesOf(record) };
}

function noHeader({ line, names }: Header<Grid>, keyFields: readonly string[]): DimkeeperError {
  return new DimkeeperError('missing_column', {
    detail: `The file has no header with ${listNames(keyFields)}. Line ${line} has ${listNames(names)}.`,
    hint:
      'Add or rename the field, or name the one that feeds the column in the column\'s "source". If the file\'s fields ' +
      'were misread, set `delimiter` or `sheet`, or the charset of Content-Type. If it has no header, set `fields`.',
  });
}
