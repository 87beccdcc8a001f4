// What resolving a file and syncing a table both do to get one state of a fact's dimensions.
import type { KeyedProbe } from '../history/lookup-plan.js';
import type { Dimension } from '../model/definition.js';
import { type DimensionState, readDimension } from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';
import { Layout } from '../persistence/table/layout.js';
import { pinLayouts } from '../persistence/table/pin-layout.js';
import type { Workspace } from '../writing/workspace.js';
import { checkFact, type Fact } from './check-fact.js';
import { inferMembers } from './placeholders.js';

export const dimensionsOf = ({ lookups }: Fact) => [...new Set(lookups.map(({ dimension }) => dimension))].sort();

export function readDimensions(sql: Sql, fact: Fact): Promise<DimensionState[]> {
  return Promise.all(dimensionsOf(fact).map((name) => readDimension(sql, name)));
}

/** Starts the transaction's snapshot, and checks the fact against it. `cursor` is its feed position. */
export async function pinDimensions(sql: Sql, fact: Fact, dimensions: readonly Dimension[]) {
  const layouts = new Map(dimensions.map((dimension) => [dimension.name, new Layout(dimension)]));
  const cursor = await pinLayouts(sql, [...layouts.values()]);
  checkFact(fact, new Map(dimensions.map(({ name, definition }) => [name, definition])));
  return { layouts, cursor };
}

/** Makes placeholders in the dimensions that a write holds. */
export const inferringIn = (held: readonly Workspace[]) => (name: string, probes: KeyedProbe[]) =>
  inferMembers(
    held.find(({ dimension }) => dimension.name === name)!,
    probes,
  );
