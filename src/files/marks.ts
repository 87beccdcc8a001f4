// Which rows `source.deletedWhen` and `source.ignoredWhen` mean.
import type { Definition, RowMark } from '../model/definition.js';
import { cellText, invalidValue, ValueFault } from '../values/cells.js';
import { isNullWord, withoutFormula } from '../values/export-habits.js';
import { plainNumber } from '../values/number-spellings.js';
import { booleanOf } from '../values/read-value.js';
import { isNullValue, type FileReader } from './file-reader.js';
import { UNAVAILABLE, type SourceRecord } from './records.js';

export type MarkTest = (record: SourceRecord) => boolean | ValueFault;

const NUMBER = /^[+-]?\d{1,40}(?:[.,]\d{1,2}|\.\d{1,40})?$/;

/** One text for each value: `d` for `D`, `1` for `1.0`, and null for nothing. */
function markValue(sent: string): string | null {
  const text = withoutFormula(sent.trim());
  if (text === '' || isNullWord(text)) return null;
  const number = NUMBER.test(text) ? plainNumber(text) : undefined;
  return typeof number === 'string' ? number : text.normalize().toLowerCase();
}

function matcher(marks: readonly (string | null)[]): (value: string | null) => boolean {
  const values = new Set(marks.map((mark) => (mark === null ? null : markValue(mark))));
  // One letter is a code: the mark `T`, for terminated, is not also `Y` and `1`.
  const flags = new Set(
    [...values].flatMap((mark) => (mark === null || /^[a-z]$/.test(mark) ? [] : (booleanOf(mark) ?? []))),
  );
  return (value) => values.has(value) || (flags.size > 0 && value !== null && flags.has(booleanOf(value) ?? ''));
}

/** MySQL's zero date, and the false of a flag. */
const UNSET = /^(?:0000-00-00[ t0:.z]*|0|false)$/;
const MAYBE_NULL = /^(?:n\/?a|none|nil|<na>)$/;

function isFilled(value: string | null): boolean | ValueFault {
  if (value === null || UNSET.test(value)) return false;
  return (
    !MAYBE_NULL.test(value) || invalidValue(value, 'may mean that the field is empty. If so, list it in nullValues.')
  );
}

/** Whether a row has the mark. One that omits the field has not. */
export function markTest(file: FileReader, mark: RowMark | undefined, definition: Definition): MarkTest {
  if (!mark) return () => false;
  const field = file.field(mark.field);
  const nulls = file.nullValues(definition);
  const matches = mark.in ? matcher(mark.in) : isFilled;
  return (record) => {
    const cell = field.cellOf(record);
    if (cell === undefined || cell === UNAVAILABLE) return false;
    if (cell === null || isNullValue(cell, nulls)) return matches(null);
    if (typeof cell !== 'object' || cell.kind !== 'error' || isNullWord(cell.text))
      return matches(markValue(cellText(cell)));
    return invalidValue(
      cell.text,
      'is an error, so it does not say what kind of row this is. Correct it in the source.',
    );
  };
}
