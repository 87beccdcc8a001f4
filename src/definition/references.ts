import type { Attribute, ColumnType, Definition } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import type { Reach } from '../model/reach.js';
import { definitionsOf } from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';

const NUMBERS: ColumnType[] = ['integer', 'bigint', 'decimal'];

/** Refuses a `references` that could not be followed. A dimension may refer to itself. */
export async function checkReferences(sql: Sql, name: string, definition: Definition): Promise<void> {
  const targets = await definitionsOf(
    sql,
    definition.attributes.flatMap(({ references }) => references ?? []),
  );
  checkReferencesAmong(targets.set(name, definition), definition);
}

export function checkReferencesAmong(targets: ReadonlyMap<string, Definition>, definition: Definition): void {
  definition.attributes.forEach((attribute, i) => {
    const fault = attribute.references === undefined ? null : faultIn(attribute, targets.get(attribute.references));
    if (!fault) return;
    throw new DimkeeperError('invalid_definition', {
      detail: `attributes[${i}].references: ${JSON.stringify(attribute.references)} ${fault.problem}.`,
      hint: fault.hint,
    });
  });
}

export const canRefer = (attribute: Attribute, target: Definition | undefined) => faultIn(attribute, target) === null;

/** A reference that a wider key made may stay, so that the definition can be sent again. */
export function checkReferencesReached(definition: Definition, standing: Definition | undefined, reach: Reach): void {
  const kept = new Map(standing?.attributes.map(({ name, references }) => [name, references]));
  definition.attributes.forEach(({ name, renamedFrom = name, references }, i) => {
    if (references === undefined || [kept.get(name), kept.get(renamedFrom)].includes(references)) return;
    reach.require([references], `attributes[${i}].references, ${JSON.stringify(references)},`);
  });
}

/** Names attributes as `dimension.attribute`, and only counts those that are out of reach. */
export function listReferrers(referrers: { dimension: string; attribute: string }[], reach: Reach): string {
  const names = referrers
    .filter(({ dimension }) => reach.has(dimension))
    .map((it) => `${it.dimension}.${it.attribute}`);
  const hidden = referrers.length - names.length;
  return [...names, ...(hidden > 0 ? [`${hidden} outside the key's dimensions`] : [])].join(', ');
}

function faultIn(attribute: Attribute, target: Definition | undefined): { problem: string; hint: string } | null {
  if (!target) {
    return {
      problem: 'is not a registered dimension',
      hint: 'Register that dimension first. Where two refer to each other, add one `references` in a second PUT.',
    };
  }
  const [key, ...more] = target.businessKey;
  if (!key || more.length > 0) {
    return {
      problem: `has a business key of ${target.businessKey.length} parts, which one attribute cannot hold`,
      hint: 'Remove `references`, and join on the parts yourself.',
    };
  }
  if (key.type === attribute.type || (NUMBERS.includes(key.type) && NUMBERS.includes(attribute.type))) return null;
  return {
    problem: `has a business key of type ${key.type}, but ${JSON.stringify(attribute.name)} is of type ${attribute.type}`,
    hint: `Give the attribute the type ${key.type}.`,
  };
}
