// Whether a fact table has fallen behind its definition or its dimensions. No fact row is read.
import { hash } from 'node:crypto';
import type { Dimension } from '../../model/definition.js';
import { DimkeeperError } from '../../model/errors.js';
import { type DimensionState, whileDefined } from '../../persistence/catalogue/dimension-rows.js';
import type { SyncEnd } from '../../persistence/catalogue/sync-rows.js';
import type { Database, Sql } from '../../persistence/database.js';
import { type EditMark, editsSince, lastEdit } from '../../persistence/feeds/edits.js';
import { reachesAny } from '../../persistence/feeds/reached-keys.js';
import { Layout } from '../../persistence/table/layout.js';
import type { Fact } from '../check-fact.js';

export async function marksOf(sql: Sql, dimensions: readonly Dimension[]): Promise<Record<string, EditMark>> {
  const marks: Record<string, EditMark> = {};
  for (const dimension of dimensions) marks[dimension.name] = await lastEdit(sql, dimension);
  return marks;
}

/** For a sync that has made its placeholders. */
export async function syncEndOf(sql: Sql, fact: Fact, dimensions: readonly Dimension[]): Promise<SyncEnd> {
  return { definitions: definitionsHash(fact, dimensions), marks: await marksOf(sql, dimensions) };
}

export async function isBehind(database: Database, fact: Fact, ended: SyncEnd | undefined): Promise<boolean> {
  if (!ended) return true;
  const dimensions: Dimension[] = [];
  for (const [name, mark] of Object.entries(ended.marks)) {
    const unchanged = await whileDefined(database, name, async (dimension) =>
      (await hasChanged(database, dimension, mark)) ? null : dimension,
    ).catch(nullIfGone);
    if (!unchanged) return true;
    dimensions.push(unchanged);
  }
  return definitionsHash(fact, dimensions) !== ended.definitions;
}

async function hasChanged(sql: Sql, dimension: DimensionState, mark: EditMark): Promise<boolean> {
  const feeds = await editsSince(sql, dimension, mark);
  // A first batch counts as changing every row, even if it brought none.
  if (feeds === 'all') return dimension.hasMembers;
  return feeds === 'unknown' || reachesAny(sql, new Layout(dimension), feeds);
}

function definitionsHash({ lookups, drop, table }: Fact, dimensions: readonly Dimension[]): string {
  const revisions = dimensions.map(({ salt, revision }) => `${salt} ${revision}`).sort();
  return hash('sha256', JSON.stringify([lookups, drop, table, revisions]));
}

function nullIfGone(error: unknown): null {
  if (error instanceof DimkeeperError && error.code === 'not_found') return null;
  throw error;
}
