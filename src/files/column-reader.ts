import type { Column, Definition } from '../model/definition.js';
import type { Value } from '../model/value.js';
import { plainSpelling, ValueFault, type Cell } from '../values/cells.js';
import { compileDerive } from '../values/derive/compile-derive.js';
import type { FieldValue } from '../values/derive/operands.js';
import { valueReader } from '../values/read-value.js';
import { isNullValue, type FileReader } from './file-reader.js';
import { UNAVAILABLE, type SourceRecord } from './records.js';

/** Undefined keeps the member's last value. */
export type ColumnReader = (record: SourceRecord) => Value | undefined | ValueFault;

/** The input fields that feed a column. */
export function sourcesOf({ source, derive }: Column): string[] {
  return derive === undefined ? [source] : compileDerive(derive).fields;
}

/** Reads a column's value, with its default. Under `keeps` a field that a row omits is left alone. */
export function columnReader(file: FileReader, column: Column, definition: Definition, keeps: boolean): ColumnReader {
  const otherwise = column.default ?? null;
  const isKept = (cell: Cell | undefined) => cell === UNAVAILABLE || (keeps && cell === undefined);
  if (column.derive === undefined) {
    const field = file.field(column.source);
    const read = file.reader(field, column, definition);
    return (record) => {
      const cell = field.cellOf(record);
      return isKept(cell) ? undefined : (read(cell ?? null, record.row) ?? otherwise);
    };
  }

  const { fields: sources, evaluate } = compileDerive(column.derive);
  const fields = sources.map((source) => file.field(source));
  let row = 0;
  const numberReaders = fields.map((field) => {
    const readNumber = file.reader(field, { type: 'decimal' }, definition);
    return (cell: Cell) => readNumber(cell, row);
  });
  const nulls = file.nullValues(definition).add('');
  const input = (cell: Cell | undefined, i: number): FieldValue | null =>
    cell == null || isNullValue(cell, nulls)
      ? null
      : { cell: typeof cell === 'string' && !column.exact ? cell.trim() : cell, readNumber: numberReaders[i]! };
  // One field passed through, as by `if` or `??`, is spelled as that field is.
  const read = fields[0]
    ? file.reader(fields[0], column, definition, new Set())
    : valueReader(column, plainSpelling(definition.history.timeZone, definition.source));
  return (record) => {
    const cells = fields.map((field) => field.cellOf(record));
    if (cells.some(isKept)) return undefined;
    row = record.row;
    const result = evaluate(cells.map(input));
    return result instanceof ValueFault ? result : (read(result, row) ?? otherwise);
  };
}
