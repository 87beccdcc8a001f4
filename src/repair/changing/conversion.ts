import { plainSpelling, ValueFault } from '../../domain/cells.js';
import type { Attribute, Definition } from '../../domain/definition.js';
import { DimkeeperError } from '../../domain/errors.js';
import { numberCell } from '../../domain/cells.js';
import { valueReader } from '../../domain/read-value.js';
import { valueText } from '../../domain/show-value.js';
import { startOf } from '../../domain/time.js';
import { describeType, keepsValues } from './widening.js';

export type Convert = (value: string) => string;

/** Turns a stored value into the one that a load of it would now give. Null where every value stays as it is. */
export function conversion(old: Attribute, attribute: Attribute, { history }: Definition): Convert | null {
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
