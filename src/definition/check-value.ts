import type { ValueType } from '../model/definition.js';
import type { Value } from '../model/value.js';
import { plainSpelling, quoted, ValueFault } from '../values/cells.js';
import { toCell } from '../values/json.js';
import { valueReader } from '../values/read-value.js';
import { invalidDefinition } from './faults.js';

/** A value that a definition holds, in canonical text. */
export function checkValue(path: string, value: Value | ValueFault, hint: string): string {
  if (value instanceof ValueFault) throw invalidDefinition(path, `is not valid: ${value.message.slice(0, -1)}`, hint);
  if (value === null) throw invalidDefinition(path, 'is empty, which means null', hint);
  return value;
}

/** A setting's value. The settings of the source have no say in how it is read. */
export function checkSetting(path: string, type: ValueType['type'], sent: unknown, example: string): string {
  const value = valueReader({ type }, plainSpelling('UTC'))(toCell(sent));
  return checkValue(path, value, `Give a value such as ${quoted(example)}.`);
}
