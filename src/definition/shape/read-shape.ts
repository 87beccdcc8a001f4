import { closestName } from '../../model/closest-name.js';
import type { DimkeeperError } from '../../model/errors.js';
import { quoted } from '../../values/cells.js';
import { isJsonObject, stringifyJson } from '../../values/json.js';
import { invalidDefinition, pathTo } from '../faults.js';
import { objectWith, propertiesOf, type Property, type Shape } from './property.js';

/** How the faults of one kind of input are worded. */
export interface Wording {
  /** What the input calls a property. */
  noun: string;
  /** `problem` goes on from the path: "is missing". */
  refuse: (path: string, problem: string, hint: string) => DimkeeperError;
}

const IN_DEFINITION: Wording = { noun: 'property', refuse: invalidDefinition };

/** Checks JSON against a shape, and fills in the defaults that the shape declares. */
export function readShape<T extends object>(shape: Shape<T>, sent: unknown, wording = IN_DEFINITION, path = ''): T {
  if (!isJsonObject(sent)) throw wording.refuse(path, `is ${described(sent)}`, `Give ${objectWith(shape)}.`);
  const properties = propertiesOf(shape);
  for (const name in sent) {
    if (properties.has(name)) continue;
    throw wording.refuse(path, `has the unknown ${wording.noun} ${quoted(name)}`, unknownNameHint(name, properties));
  }
  const read = new shape() as Record<string, unknown>;
  for (const [name, property] of properties) {
    const value = sent[name] === null && property.null ? null : (sent[name] ?? property.default);
    if (property.readOnly || (value === undefined && !property.required)) continue;
    read[name] = readValue(property, value, wording, pathTo(path, name));
  }
  return read as T;
}

function readValue(property: Property, value: unknown, wording: Wording, path: string): unknown {
  if (value === null && property.null === 'kept') return null;
  const { fits, shape, named, schema, expected } = property;
  if (value === undefined || !fits(value)) {
    const choices = schema.type === 'string' ? ((schema.enum ?? []) as string[]) : [];
    const meant = typeof value === 'string' && closestName(value, choices);
    throw wording.refuse(
      path,
      `is ${described(value)}`,
      `${meant ? `Did you mean "${meant}"? ` : ''}Give ${expected}.`,
    );
  }
  if (named) {
    const parts = Object.entries(value as Record<string, unknown>);
    return Object.fromEntries(
      parts.map(([name, part]) => [name, readShape(named, part ?? {}, wording, pathTo(path, name))]),
    );
  }
  if (!shape) return value;
  return Array.isArray(value)
    ? value.map((item, i) => readShape(shape, item, wording, `${path}[${i}]`))
    : readShape(shape, value, wording, path);
}

function described(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return quoted(value);
  const text = stringifyJson(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

function unknownNameHint(name: string, properties: ReadonlyMap<string, Property>): string {
  const section = [...properties].find(([, { shape }]) => shape && propertiesOf(shape).has(name))?.[0];
  if (section) return `Move it into \`${section}\`.`;
  const known = [...properties].filter(([, { readOnly }]) => !readOnly).map(([each]) => each);
  if (known.length === 0) return 'Leave it out: this route takes none.';
  const meant = closestName(name, known);
  return meant ? `Did you mean \`${meant}\`?` : `Leave it out, or use one of: \`${known.join('`, `')}\`.`;
}
