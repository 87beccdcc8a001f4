import type { Limits } from '../config/limits.js';
import type { Reject, Warning } from '../model/errors.js';
import type { RowWarning } from '../model/row-warnings.js';
import type { Print } from '../model/rows.js';
import { cellText, errorCell, type Cell, type TypedCell } from '../values/cells.js';
import type { LinePrinter } from './line-printer.js';
import { overLimit } from './refusals.js';

/** Stands for a value that a change stream did not send because it has not changed. */
export const UNAVAILABLE = errorCell('An unavailable value');

/** What an envelope says of the row inside it. */
export interface ChangeEvent {
  time: Cell;
  sequence: Cell;
  deleted: boolean;
  /** It is a snapshot's copy of the row, and no change. */
  read: boolean;
  /** The row before an update. */
  before?: SourceRecord;
  /** Whether its connector fills the old values that it does not have with nulls, zeros and empty text. */
  hasStandIns: boolean;
}

/** A row as its file has it. */
export interface SourceRecord {
  /** Counts data rows from 1. */
  row: number;
  /** Where it starts in a text file, or its row in a sheet. */
  line: number | undefined;
  /** By position in `names`. Undefined is a field that the row omits. */
  cells: (Cell | undefined)[];
  /** Its line, where that is its cells with commas between them, and none needs quotes. */
  plainCsv?: string | undefined;
  /** Its line's, where it has one line to itself and a `LinePrinter` was given. */
  print?: Print | undefined;
  /** The printer knows its line. Its cells are then split only if they are asked for. */
  readonly isKnown?: true;
  /** Why it is a `malformed_row`. */
  fault?: string;
  /** A row of totals, which is malformed and need not stand for any member. */
  isTotal?: true;
  /** A row of too many or too few fields, as it was split. `surplus` is how many more it has than the header. */
  ragged?: {
    cells: readonly (Cell | undefined)[];
    surplus: number;
    delimiter: string | undefined;
    /** In a part file: where each of its headings is in `names`. */
    positions?: readonly number[];
  };
  /** What to warn of, if it proves to be a row. */
  doubt?: RowWarning;
  event?: ChangeEvent;
}

export interface PartFile {
  name: string;
  namedByRow: boolean;
}

/** A nested value whose format knows more of its members' types than their JSON text can say. */
export interface StructCell extends TypedCell {
  members(): ReadonlyMap<string, Cell>;
}

/** A file's rows, whatever its format. */
export interface Records {
  /** The fields as the file names them. */
  readonly names: readonly string[];
  /** Each row names its own fields, as in JSON, so `names` grows as the rows are read. */
  readonly namedByRow: boolean;
  /** The file is of a kind, such as one of semicolons, in which `1.234` may well be a thousand and more. */
  readonly pointMayGroup: boolean;
  /** The lines that were skipped as a footer, once all is read. */
  readonly footer?: readonly SourceRecord[];
  /** Some change event so far had no schema to say how its values are encoded. */
  readonly lacksSchema?: boolean;
  /** `names` once it is complete, which may take a pass over the file. */
  allNames(): Promise<readonly string[]>;
  /** Each call reads from the start. No chunk is empty. */
  chunks(lines?: LinePrinter): AsyncIterable<SourceRecord[]>;
  /** All that decides which fields a line has. Only a file that has it takes a `LinePrinter`. */
  readonly lineSyntax?: unknown;
  warnings(): Warning[];
  /** Of part files: the one that has a row which has been read. */
  partAt?(row: number): PartFile | undefined;
  /** Of part files: those that have rows, and none of these fields. */
  partsWithout?(positions: readonly number[]): PartFile[];
  /** Whether a field is plain bytes, which come as text where they can. */
  holdsBytes?(position: number): boolean;
}

/** Rows in a chunk, where the reader has the choice. */
export const CHUNK_ROWS = 1000;

export function checkFieldLength(record: SourceRecord, limits: Limits): SourceRecord {
  if (record.cells.every((cell) => cell == null || cellText(cell).length <= limits.fieldLength)) return record;
  throw overLimit(`A field of row ${record.row}`, 'fieldLength', limits);
}

export function withFile(reject: Reject, records: Pick<Records, 'partAt'>): Reject {
  const part = records.partAt?.(reject.row);
  return part ? { ...reject, file: part.name } : reject;
}

/** Follows a reject's row number in a sentence. */
export const ofFile = ({ file }: Reject): string => (file === undefined ? '' : ` (in ${JSON.stringify(file)})`);
