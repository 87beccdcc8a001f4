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

/** For a sync that began at these marks, and has made its placeholders. */
export async function syncEndOf(
  sql: Sql,
  fact: Fact,
  dimensions: readonly Dimension[],
  begun: SyncEnd['marks'],
): Promise<SyncEnd> {
  // A lookup that does not infer may have passed a row before another made its placeholder.
  const inferring = dimensions.filter(({ name }) =>
    fact.lookups.every((each) => each.dimension !== name || each.infer),
  );
  const marks = { ...begun, ...(await marksOf(sql, inferring)) };
  return { definitions: definitionsHash(fact, dimensions, fact.table), marks };
}

/** Stands for the definitions that decide a fact's keys, and for what is known of its `table`. */
export function definitionsHash(
  { lookups, drop }: Fact,
  dimensions: readonly Dimension[],
  ...table: unknown[]
): string {
  const revisions = dimensions
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ salt, revision }) => [salt, revision]);
  return hash('sha256', JSON.stringify([lookups, drop, revisions, ...table]));
}

/** For one request. Its facts share dimensions, and mostly their marks too, so each of those is looked at once. */
export class BehindCheck {
  private readonly looks = new Map<string, Promise<Dimension | null>>();

  constructor(private readonly database: Database) {}

  async isBehind(fact: Fact, ended: SyncEnd | undefined): Promise<boolean> {
    if (!ended) return true;
    const dimensions: Dimension[] = [];
    for (const [name, mark] of Object.entries(ended.marks)) {
      const key = `${name} ${mark}`;
      if (!this.looks.has(key)) this.looks.set(key, this.unchangedSince(name, mark));
      const unchanged = await this.looks.get(key);
      if (!unchanged) return true;
      dimensions.push(unchanged);
    }
    return definitionsHash(fact, dimensions, fact.table) !== ended.definitions;
  }

  private unchangedSince(name: string, mark: EditMark): Promise<Dimension | null> {
    return whileDefined(this.database, name, async (dimension) =>
      (await hasChanged(this.database, dimension, mark)) ? null : dimension,
    ).catch(nullIfGone);
  }
}

async function hasChanged(sql: Sql, dimension: DimensionState, mark: EditMark): Promise<boolean> {
  const feeds = await editsSince(sql, dimension, mark);
  // A first batch counts as changing every row, even if it brought none.
  if (feeds === 'all') return dimension.hasMembers;
  return feeds === 'unknown' || reachesAny(sql, new Layout(dimension), feeds);
}

function nullIfGone(error: unknown): null {
  if (error instanceof DimkeeperError && error.code === 'not_found') return null;
  throw error;
}
