import type { ValueType } from '../model/definition.js';
import type { Value } from '../model/value.js';
import { invalidValue, ValueFault, type Cell, type Spelling } from './cells.js';
import { cutKeyFault, isNullWord, withoutFormula } from './export-habits.js';
import { readJson } from './read-json.js';
import { numberReader } from './read-number.js';
import { textReader } from './read-text.js';
import { dayReader, instantReader } from './read-time.js';

export { provenDecimalMark } from './number-spellings.js';
export { provenDateOrder } from './time-spellings.js';

export type ValueReader = (cell: Cell) => Value | ValueFault;

/** `typed` says that the text is a typed cell's, in its standard notation. */
type TextReader = (text: string, typed: boolean) => Value | ValueFault;

/** The other types take the number behind a formatted cell. */
const READ_AS_SHOWN = new Set(['text', 'date', 'timestamp', 'uuid']);
const NOT_TEXT = 'stands for 16 bytes that are not UTF-8 text. Use a uuid column, or write them as text.';

/** Reads cells as canonical values that PostgreSQL takes. Make one for a field, and call it for every row. */
export function valueReader(type: ValueType, spelling: Spelling): ValueReader {
  const read = readerOfText(type, spelling);
  const keepsSpaces = type.type === 'text' || (type.type === 'json' && !spelling.textIsJson);
  const isJson = type.type === 'json';
  // Only the parts of a business key say whether they are `nullable`.
  const isKey = 'nullable' in type && !isJson;
  return (cell) => {
    if (typeof cell === 'string') {
      const cut = isKey && cutKeyFault(cell, type);
      if (cut) return cut;
      if (keepsSpaces) return read(cell, false);
      const text = isJson ? cell.trim() : withoutFormula(cell.trim());
      return text === '' || (!isJson && isNullWord(text)) ? null : read(text, false);
    }
    if (cell === null) return null;
    if (typeof cell === 'boolean') return read(String(cell), true);
    // Parquet's floats have a NaN of their own.
    if (cell.kind === 'error' && cell.text === 'NaN' && type.type !== 'text' && !isJson) return null;
    if (cell.kind === 'error') return invalidValue(cell.text, 'is an error, not a value. Correct it in the source.');
    if (cell.number !== undefined)
      return READ_AS_SHOWN.has(type.type) ? read(cell.text, false) : read(cell.number, true);
    if (cell.kind === 'bytes' && type.type !== 'uuid') return invalidValue(cell.text, NOT_TEXT);
    if (isJson) return read(cell.kind === 'time' ? JSON.stringify(cell.text) : cell.text, true);
    if (cell.kind !== 'json') return read(cell.text, true);
    return invalidValue(cell.text, `is an object or a list, not ${type.type}. Send one value, or use a json column.`);
  };
}

function readerOfText(type: ValueType, spelling: Spelling): TextReader {
  switch (type.type) {
    case 'text':
      return textReader(type, spelling);
    case 'integer':
    case 'bigint':
    case 'decimal':
    case 'float':
      return numberReader(type, spelling);
    case 'boolean':
      return readBoolean;
    case 'date':
      return dayReader(spelling);
    case 'timestamp':
      return instantReader(spelling);
    case 'uuid':
      return readUuid;
    case 'json':
      return (text, typed) => readJson(typed || spelling.textIsJson ? text : JSON.stringify(text));
  }
}

const BOOLEANS = new Map([
  ...['true', 't', 'yes', 'y', '1'].map((word) => [word, 'true'] as const),
  ...['false', 'f', 'no', 'n', '0'].map((word) => [word, 'false'] as const),
]);

/** `true` or `false`, where trimmed text spells one. pandas writes `1.0` in a column that has nulls. */
export function booleanOf(text: string): string | undefined {
  return BOOLEANS.get(text) ?? BOOLEANS.get(text.toLowerCase().replace(/(?<=^[01])(?:\.0+|,0)$/, ''));
}

function readBoolean(text: string): string | ValueFault {
  return booleanOf(text) ?? invalidValue(text, 'is not a boolean. Send true, t, yes, y or 1, or false, f, no, n or 0.');
}

const CLEAN_UUID = /^[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/;
const UUID = /^([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})$/;

function readUuid(text: string): string | ValueFault {
  if (CLEAN_UUID.test(text)) return text;
  const bare = text.startsWith('{') && text.endsWith('}') ? text.slice(1, -1) : text;
  const groups = UUID.exec(bare.toLowerCase())?.slice(1);
  return groups?.join('-') ?? invalidValue(text, 'is not a UUID. Send 32 hexadecimal digits, with or without hyphens.');
}
