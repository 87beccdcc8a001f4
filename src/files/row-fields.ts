import type { ShownReject } from '../model/batch.js';
import { cellText } from '../values/cells.js';
import { isBlank } from './header.js';
import type { Records, SourceRecord } from './records.js';
import { TableRecords } from './table-records.js';

const SHOWN_CHARACTERS = 200;

type Fields = ShownReject['fields'];

/** Some rows as the file has them, by their numbers. It is read again, as far as the last of them. */
export async function fieldsOfRows(records: Records, rows: readonly number[]): Promise<Map<number, Fields>> {
  const found = new Map<number, Fields>();
  const wanted = new Set(rows);
  // The caller did not send a table's rows, and they may hold what is erased or what no column reads.
  if (wanted.size === 0 || records instanceof TableRecords) return found;
  for await (const chunk of records.chunks()) {
    for (const record of chunk) if (wanted.delete(record.row)) found.set(record.row, fieldsOf(record, records.names));
    if (wanted.size === 0) break;
  }
  return found;
}

/** A value with no heading of its own goes by its column's number. */
function fieldsOf(record: SourceRecord, names: readonly string[]): Fields {
  const { cells, positions } = record.ragged ?? { cells: record.cells };
  const fields = new Map<string, string | null>();
  cells.forEach((cell, own) => {
    const name = cut(names[positions ? (positions[own] ?? -1) : own] ?? '');
    if (cell === undefined || (isBlank(name) && isBlank(cell))) return;
    const shown = isBlank(name) || fields.has(name) ? `${name} (column ${own + 1})`.trim() : name;
    fields.set(shown, cell === null ? null : cut(cellText(cell)));
  });
  return fields.size > 0 ? Object.fromEntries(fields) : undefined;
}

/** Never between the halves of a character. */
function cut(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS).replace(/\p{Cs}$/u, '')}…` : text;
}
