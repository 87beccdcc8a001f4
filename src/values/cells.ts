import type { DateOrder, DecimalMark } from '../model/definition.js';
import type { RowCode, Warning } from '../model/errors.js';

/** A field whose format says what it is, so that no `Spelling` is needed to read it. */
export interface TypedCell {
  /**
   * - `number`: in JSON's notation, with every digit
   * - `json`: an object or an array, as JSON text
   * - `time`: ISO 8601, as a date, a local time or a time with an offset
   * - `formatted`: what a sheet shows for a code or a time, such as `02134-1234`
   * - `bytes`: 16 that are not text, written as a uuid
   * - `error`: what could not be read, such as a workbook's `#N/A`; the text says what it is
   */
  kind: 'number' | 'json' | 'time' | 'formatted' | 'bytes' | 'error';
  text: string;
  /** The number behind a `formatted` cell. */
  number?: string;
}

/** One field of the input, before its column's type is known. */
export type Cell = string | boolean | null | TypedCell;

export const numberCell = (text: string): TypedCell => ({ kind: 'number', text });
export const jsonCell = (text: string): TypedCell => ({ kind: 'json', text });
export const timeCell = (text: string): TypedCell => ({ kind: 'time', text });
export const formattedCell = (text: string, number: string): TypedCell => ({ kind: 'formatted', text, number });
export const errorCell = (text: string): TypedCell => ({ kind: 'error', text });

export function cellText(cell: NonNullable<Cell>): string {
  return typeof cell === 'object' ? cell.text : String(cell);
}

/** What is known of how one field's text is written. */
export interface Spelling {
  /** For times without an offset. */
  timeZone: string;
  /** Asked only for a date such as `01/03/2024`, since the answer may take a pass over the file. */
  dateOrder: () => DateOrder | 'both' | undefined;
  /** The first of the hundred years that two digits may mean. */
  yearsFrom?: number | undefined;
  /** Asked only for a number such as `1,234` or `1.234`. */
  decimalMark: () => DecimalMark | 'both' | undefined;
  /** In a file of semicolons, `1.234` is as doubtful as `1,234`. */
  semicolons: boolean;
  /** Whether text for a `json` column is a document to parse, as in CSV, rather than a JSON string. */
  textIsJson: boolean;
  /** Takes a constant that quotes no value. The reader of the file knows the row. */
  warn: (warning: Warning) => void;
}

/** The spelling of values that come alone, with no file around them. */
export function plainSpelling(
  timeZone: string,
  { dateOrder, decimalMark, yearsFrom }: { dateOrder?: DateOrder; decimalMark?: DecimalMark; yearsFrom?: number } = {},
): Spelling {
  return {
    timeZone,
    dateOrder: () => dateOrder,
    decimalMark: () => decimalMark,
    yearsFrom,
    semicolons: false,
    textIsJson: false,
    warn: () => undefined,
  };
}

/** Why a cell is no value of its column. It is returned, not thrown, as a file may have millions. */
export class ValueFault {
  constructor(
    readonly code: RowCode,
    /** Says what is wrong and what to do. */
    readonly message: string,
  ) {}
}

const QUOTED_LENGTH = 60;

/** A user's text as a message shows it: short, and with nothing in it that PostgreSQL refuses. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}

/** `complaint` goes on from the quoted text: "is not a number. Send ...". */
export function invalidValue(text: string, complaint: string): ValueFault {
  return new ValueFault('invalid_value', `${quoted(text)} ${complaint}`);
}
