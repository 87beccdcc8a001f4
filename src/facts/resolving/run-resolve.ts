import { Spill } from '../../files/spill.js';
import type { LookupStatus } from '../../history/lookup-rules.js';
import {
  definitionsOf,
  lockDimension,
  readDimension,
  type DimensionState,
} from '../../persistence/catalogue/dimension-rows.js';
import type { Database, Sql } from '../../persistence/database.js';
import { Layout } from '../../persistence/table/layout.js';
import { OutdatedLayout, pinLayouts } from '../../persistence/table/pin-layout.js';
import type { Job } from '../../writing/threads/job.js';
import { workspaceOf } from '../../writing/workspace.js';
import { checkFact, type Fact } from '../check-fact.js';
import { inferMembers } from '../placeholders.js';
import { resolveFile, type Dimensions, type ResolveRequest } from './resolve-file.js';

export interface ResolveTask extends ResolveRequest {
  /** The caller's scratch file, for the answer. */
  fd: number;
}

export interface ResolveResult {
  /** Bytes in the answer. */
  size: number;
  cursor: string;
  lookups: { dimension: string; counts: Record<LookupStatus, number> }[];
}

/** A pass that only reads has met a member to infer. */
class NeedsToWrite extends Error {}

const namesOf = ({ lookups }: Fact) => [...new Set(lookups.map(({ dimension }) => dimension))].sort();

/** Resolves a file on one state of its dimensions. It waits for their writers only if it has placeholders to make. */
export const job: Job<ResolveTask, ResolveResult> = {
  url: import.meta.url,
  async run(database, task) {
    // A dimension may have been deleted since the fact file was registered.
    checkFact(task.fact, await definitionsOf(database, namesOf(task.fact)));
    try {
      return await reading(database, task);
    } catch (error) {
      if (error instanceof NeedsToWrite || error instanceof OutdatedLayout) return writing(database, task);
      throw error;
    }
  },
};

async function reading(database: Database, task: ResolveTask): Promise<ResolveResult> {
  const dimensions = await Promise.all(namesOf(task.fact).map((name) => readDimension(database, name)));
  return database.read((sql) => resolve(sql, task, dimensions, () => Promise.reject(new NeedsToWrite())));
}

/** Holding every dimension gives one state. They are taken in the order of their names, so no two calls deadlock. */
function writing(database: Database, task: ResolveTask): Promise<ResolveResult> {
  return database.write(async (transaction) => {
    const locked = new Map<string, DimensionState>();
    for (const name of namesOf(task.fact)) locked.set(name, await lockDimension(transaction, name));
    return resolve(transaction, task, [...locked.values()], (name, probes) =>
      inferMembers(workspaceOf(transaction, locked.get(name)!), probes),
    );
  });
}

async function resolve(
  sql: Sql,
  task: ResolveTask,
  dimensions: DimensionState[],
  infer: Dimensions['infer'],
): Promise<ResolveResult> {
  const layouts = new Map(dimensions.map((dimension) => [dimension.name, new Layout(dimension)]));
  const cursor = await pinLayouts(sql, [...layouts.values()]);
  checkFact(task.fact, new Map(dimensions.map(({ name, definition }) => [name, definition])));
  const output = new Spill(0, task.fd);
  const steps = await resolveFile(task, { sql, layouts, infer }, output);
  return {
    size: output.size,
    cursor,
    lookups: steps.map(({ lookup, counts }) => ({ dimension: lookup.dimension, counts })),
  };
}
