import type { Attribute, Definition, ValueType } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import { startOf } from '../time/time.js';
import { numberCell, plainSpelling, ValueFault } from '../values/cells.js';
import { valueReader } from '../values/read-value.js';
import { valueText } from '../values/show-value.js';
import { describeType, keepsValues } from './widening.js';

export type Convert = (value: string) => string;

/** Turns a stored value into the one that a load of it would now give. Null where every value stays as it is. */
export function conversion(
  old: Attribute,
  attribute: ValueType & { name: string },
  { history }: Definition,
): Convert | null {
  if (keepsValues(old, attribute)) return null;
  const { timeZone } = history;
  const { type, maxLength, precision, scale } = attribute;
  if (type === 'timestamp') return (day) => startOf(day, { grain: 'date', timeZone });
  const read = valueReader({ type, maxLength, precision, scale, exact: true }, plainSpelling(timeZone));
  return (value) => {
    const converted = read(type === 'text' ? valueText(old, value) : numberCell(value));
    if (!(converted instanceof ValueFault)) return converted ?? value;
    throw new DimkeeperError('incompatible_definition', {
      detail: `attribute ${JSON.stringify(attribute.name)} holds a value that does not fit ${describeType(attribute)}: ${converted.message}`,
      hint: 'Nothing was changed. Raise the limit of the new type, or leave it out.',
    });
  };
}
