import { Limits } from '../config/limits.js';
import { listNames, overLimit } from '../files/refusals.js';
import { headLine } from '../files/table-records.js';
import { DimkeeperError } from '../model/errors.js';
import { showTable, type TablePlace } from '../model/table-place.js';
import { fromCopyField } from '../persistence/sql/sql-text.js';
import { isInteger, isTime, type OpenTable, type Selection, type SourceColumn } from './open-table.js';

const NEWLINE = 10;
/** The most bytes that UTF-8 needs for one of a string's characters. */
const CHARACTER_BYTES = 3;

function tooLarge(place: TablePlace, limit: 'rows' | 'bodyBytes', limits: Limits): DimkeeperError {
  return new DimkeeperError('limit_exceeded', {
    detail: overLimit(`What is to be read of ${showTable(place)}`, limit, limits).details.detail,
    hint: `Name a view with fewer rows, or have the service's ${limit} limit raised.`,
  });
}

/** Holds one batch's rows to the limits while they come, so that a table that is too large is not read to its end. */
export class Tally {
  rows = 0;
  bytes = 0;

  constructor(
    private readonly place: TablePlace,
    private readonly limits: Limits,
  ) {}

  add(piece: Buffer): Buffer {
    const { place, limits } = this;
    for (let at = -1; (at = piece.indexOf(NEWLINE, at + 1)) >= 0;) this.rows++;
    this.bytes += piece.length;
    if (this.rows > limits.rows) throw tooLarge(place, 'rows', limits);
    if (this.bytes > limits.bodyBytes) throw tooLarge(place, 'bodyBytes', limits);
    return piece;
  }
}

/** The selected rows as one body. */
export async function* tableLines(table: OpenTable, selection: Selection, limits: Limits): AsyncGenerator<Buffer> {
  if (selection.columns.length === 0) throw missingColumns(table, [], 'Add its columns.');
  if (selection.columns.length > limits.columns) throw overLimit('The table', 'columns', limits);
  const tally = new Tally(table.place, limits);
  yield headLine({ columns: [...selection.columns], warnings: [] });
  for await (const piece of table.rows(selection)) yield tally.add(piece);
}

/** Rows that follow each other. Their lines have a byte in each character, since they are only passed on. */
export interface LedRows {
  /** Each row's value of the leading column. */
  leads: (string | null)[];
  lines: string[];
}

export const bytesOfLines = (lines: readonly string[]): Buffer => Buffer.from(lines.join(''), 'latin1');

/** The selected rows, each with its value of one more column. */
export async function* ledRows(
  table: OpenTable,
  lead: SourceColumn,
  selection: Selection,
  limits: Limits,
): AsyncGenerator<LedRows> {
  const isAscii = isTime(lead) || isInteger(lead);
  let text = '';
  for await (const piece of table.rows({ ...selection, columns: [lead, ...selection.columns] })) {
    text += piece.toString('latin1');
    if (!piece.includes(NEWLINE)) {
      if (text.length > CHARACTER_BYTES * limits.rowLength) throw overLimit('A row', 'rowLength', limits);
      continue;
    }
    const rows: LedRows = { leads: [], lines: [] };
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      const tab = text.indexOf('\t', start);
      const field = text.slice(start, tab);
      rows.leads.push(fromCopyField(isAscii ? field : Buffer.from(field, 'latin1').toString()));
      rows.lines.push(text.slice(tab + 1, end + 1));
    }
    text = text.slice(start);
    yield rows;
  }
}

export function missingColumns(
  { place, columns }: OpenTable,
  missing: readonly string[],
  hint: string,
): DimkeeperError {
  const has = columns.length > 0 ? ` It has ${listNames(columns.map(({ name }) => name))}.` : '';
  return new DimkeeperError('missing_column', {
    detail: `The table ${showTable(place)} has no column${missing.length > 0 ? ` ${listNames(missing)}` : 's'}.${has}`,
    hint,
  });
}
