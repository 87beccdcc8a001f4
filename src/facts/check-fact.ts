import { invalidDefinition } from '../definition/faults.js';
import { DIMENSION_NAME, DIMENSION_NAME_RULE } from '../definition/shape/column-shapes.js';
import { listNames } from '../files/refusals.js';
import { type Definition, valueColumns } from '../model/definition.js';
import type { TablePlace } from '../model/table-place.js';
import { quoted } from '../values/cells.js';
import type { FactDto, FactLookupDto } from './fact-shape.js';

export interface Fact {
  lookups: (FactLookupDto & { as: string })[];
  drop: string[];
  table?: TablePlace | undefined;
}

const MAX_LOOKUPS = 100;

/** The fields that a lookup appends, in order. */
export function addedBy({ as, include, statusAs, durableKeyAs }: Fact['lookups'][number]): string[] {
  return [as, ...Object.keys(include), statusAs, durableKeyAs].filter((name) => name !== undefined);
}

export const addedBefore = ({ lookups }: Fact, place: number): string[] => lookups.slice(0, place).flatMap(addedBy);

/** The fields that the rows must bring. */
export function fieldsRead(fact: Fact): string[] {
  return fact.lookups.flatMap(({ key, at }, i) =>
    [...key, ...(at === undefined ? [] : [at])].filter((name) => !addedBefore(fact, i).includes(name)),
  );
}

/** The new fields that a fact table has as columns. */
export function fieldsStored({ lookups, drop }: Fact): string[] {
  return lookups.flatMap(addedBy).filter((name) => !drop.includes(name));
}

export function checkFactName(name: string): void {
  if (DIMENSION_NAME.test(name)) return;
  throw invalidDefinition("The fact file's name", `is ${quoted(name)}`, `Give ${DIMENSION_NAME_RULE}.`);
}

/** Checks a fact file against its dimensions as they are now, and fills in what they decide. */
export function checkFact({ lookups, drop, table }: FactDto, definitions: ReadonlyMap<string, Definition>): Fact {
  if (lookups.length > MAX_LOOKUPS) throw invalidDefinition('lookups', `has over ${MAX_LOOKUPS} items`, 'Split it.');
  const added = new Set<string>();
  const checked = lookups.map((sent, i) => {
    const path = `lookups[${i}]`;
    const lookup = checkLookup(sent, path, definitions.get(sent.dimension));
    for (const name of addedBy(lookup)) {
      const hint = 'Give each new field its own name, as with `as`.';
      if (added.has(name)) throw invalidDefinition(path, `adds ${quoted(name)} a second time`, hint);
      added.add(name);
    }
    return lookup;
  });
  return table ? checkStored({ lookups: checked, drop, table }) : { lookups: checked, drop };
}

function checkStored(fact: Fact): Fact {
  const stored = fieldsStored(fact);
  if (stored.length === 0)
    throw invalidDefinition('drop', 'leaves nothing to write to the table', 'Keep a key column.');
  const overwritten = stored.find((name) => fieldsRead(fact).includes(name));
  if (overwritten === undefined) return fact;
  const hint = 'A later sync needs what it held. Give the new field a column of its own, as with `as`.';
  throw invalidDefinition('lookups', `would overwrite the column ${quoted(overwritten)}, which they read`, hint);
}

function checkLookup(lookup: FactLookupDto, path: string, definition: Definition | undefined) {
  const { dimension, key, include, durableKeyAs } = lookup;
  const fault = (property: string, what: string, hint: string) => invalidDefinition(`${path}.${property}`, what, hint);
  if (!definition) throw fault('dimension', `is ${quoted(dimension)}, which is not registered`, 'Register it first.');
  const parts = definition.businessKey.map(({ name }) => name);
  if (key.length !== parts.length) {
    const hint = `Name one field for each of ${listNames(parts)}, in order.`;
    throw fault('key', `has ${key.length} fields, and the key of ${dimension} has ${parts.length}`, hint);
  }
  const attributes = valueColumns(definition).map(({ name }) => name);
  const stranger = Object.values(include).find((name) => !attributes.includes(name));
  if (stranger !== undefined) {
    const hint = `Map each new field to one of ${listNames(attributes)}.`;
    throw fault('include', `names ${quoted(stranger)}, which is no attribute of ${dimension}`, hint);
  }
  if (durableKeyAs !== undefined && definition.columns.durableKey === null) {
    const hint = `Add columns.durableKey to the definition of ${dimension}.`;
    throw fault('durableKeyAs', `is set, but ${dimension} has no durable key`, hint);
  }
  return { ...lookup, as: lookup.as ?? definition.columns.surrogateKey };
}
