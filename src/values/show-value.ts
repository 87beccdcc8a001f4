import { type Definition, valueColumns, type ValueType } from '../model/definition.js';
import type { BusinessKey, Value } from '../model/value.js';
import { showTime } from '../time/time.js';
import { quoted } from './cells.js';
import { parseJson, type Json, type JsonObject } from './json.js';

/** A value as the API shows it. A `json` value may hold an `ExactNumber`, so write answers with `stringifyJson`. */
export function showValue(type: ValueType, value: Value): Json {
  if (value === null) return null;
  switch (type.type) {
    case 'integer':
    case 'float':
      return Number(value);
    case 'boolean':
      return value === 'true';
    case 'json':
      return parseJson(value, Infinity);
    default:
      return valueText(type, value);
  }
}

/** A value as a text file shows it. Reading the text gives the value back. */
export function valueText(type: ValueType, value: string): string;
export function valueText(type: ValueType, value: Value): string | null;
export function valueText({ type, scale }: ValueType, value: Value): string | null {
  if (value === null) return null;
  if (type === 'timestamp') return showTime(value);
  if (type !== 'decimal' || !scale) return value;
  const point = value.indexOf('.');
  return point < 0 ? `${value}.${'0'.repeat(scale)}` : value.padEnd(point + 1 + scale, '0');
}

/** Shows a version's values, by column, but for those that are `omitted`. */
export function attributesShower(
  definition: Definition,
  omitted?: ReadonlySet<string>,
): (values: readonly Value[]) => JsonObject {
  const columns = [...valueColumns(definition).entries()].filter(([, { name }]) => !omitted?.has(name));
  return (values) =>
    Object.fromEntries(columns.map(([i, { name, attribute }]) => [name, showValue(attribute, values[i] ?? null)]));
}

type Keyed = Pick<Definition, 'businessKey'>;

/** A business key as answers show it. */
export function showKey({ businessKey }: Keyed, key: BusinessKey): JsonObject {
  return Object.fromEntries(businessKey.map((part, i) => [part.name, showValue(part, key[i] ?? null)]));
}

/** A business key as messages show it: `country "DE", store 7`. */
export function formatKey({ businessKey }: Keyed, key: BusinessKey): string {
  const parts = businessKey.map((part, i) => {
    const text = valueText(part, key[i] ?? null);
    return `${part.name} ${text !== null && part.type === 'text' ? quoted(text) : (text ?? 'null')}`;
  });
  return parts.join(', ');
}
