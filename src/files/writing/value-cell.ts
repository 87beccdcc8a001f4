import { jsonCell, numberCell, timeCell, type Cell } from '../../domain/cells.js';
import type { ValueType } from '../../domain/definition.js';
import { valueText } from '../../domain/show-value.js';
import type { Value } from '../../domain/values.js';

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
