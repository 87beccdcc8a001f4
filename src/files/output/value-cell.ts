import type { ValueType } from '../../model/definition.js';
import type { Value } from '../../model/value.js';
import { jsonCell, numberCell, timeCell, type Cell } from '../../values/cells.js';
import { valueText } from '../../values/show-value.js';

/** A value as a cell that every writer shows as the API does. */
export function valueCell(type: ValueType, value: Value): Cell {
  if (value === null) return null;
  switch (type.type) {
    case 'integer':
    case 'float':
      return numberCell(value);
    case 'boolean':
      return value === 'true';
    case 'json':
      return jsonCell(value);
    case 'date':
    case 'timestamp':
      return timeCell(valueText(type, value));
    default:
      return valueText(type, value);
  }
}
