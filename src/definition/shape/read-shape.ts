import { validateSync } from 'class-validator';
import { closestName } from '../../model/closest-name.js';
import type { DimkeeperError } from '../../model/errors.js';
import { quoted } from '../../values/cells.js';
import { isJsonObject, stringifyJson } from '../../values/json.js';
import { invalidDefinition, pathTo } from '../faults.js';
import { objectWith, propertiesOf, type Property, type Shape } from './property.js';

/** Checks JSON against a shape, and fills in the defaults that the shape declares. */
export function readShape<T extends object>(shape: Shape<T>, sent: unknown, path = ''): T {
  if (!isJsonObject(sent)) throw invalidDefinition(path, `is ${described(sent)}`, `Give ${objectWith(shape)}.`);
  const properties = propertiesOf(shape);
  const stranger = Object.keys(sent).find((name) => !properties.has(name));
  if (stranger !== undefined) throw unknownProperty(path, stranger, properties);

  const read = new shape();
  const values = read as Record<string, unknown>;
  for (const [name, property] of properties) {
    const value = sent[name] === null && property.null ? null : (sent[name] ?? property.default);
    if (value !== undefined && !property.readOnly) values[name] = value;
  }
  const failed = new Set(validateSync(read).map(({ property }) => property));
  for (const [name, property] of properties) {
    const value = values[name];
    const place = pathTo(path, name);
    if (failed.has(name)) throw wrongValue(place, value, property);
    const { shape: inner } = property;
    if (!inner || value === undefined) continue;
    values[name] = Array.isArray(value)
      ? value.map((item, i) => readShape(inner, item, `${place}[${i}]`))
      : readShape(inner, value, place);
  }
  return read;
}

function described(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return quoted(value);
  const text = stringifyJson(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

function wrongValue(path: string, value: unknown, { expected, schema }: Property): DimkeeperError {
  const meant = typeof value === 'string' ? closestName(value, (schema.enum ?? []) as string[]) : undefined;
  return invalidDefinition(
    path,
    `is ${described(value)}`,
    `${meant ? `Did you mean "${meant}"? ` : ''}Give ${expected}.`,
  );
}

function unknownProperty(path: string, name: string, properties: Map<string, Property>): DimkeeperError {
  const known = [...properties].filter(([, { readOnly }]) => !readOnly).map(([each]) => each);
  const meant = closestName(name, known);
  const section = [...properties].find(([, { shape }]) => shape && propertiesOf(shape).has(name))?.[0];
  const hint = section
    ? `Move it into \`${section}\`.`
    : meant
      ? `Did you mean \`${meant}\`?`
      : `Leave it out, or use one of: ${known.join(', ')}.`;
  return invalidDefinition(path, `has the unknown property ${quoted(name)}`, hint);
}
