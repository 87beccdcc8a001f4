import { Spill } from '../../files/spill.js';
import { pastOf, sharedKnown } from '../../history/as-known.js';
import type { LookupStatus } from '../../history/lookup-rules.js';
import { asksForPast } from '../../model/known.js';
import type { DimensionState } from '../../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../../persistence/database.js';
import type { Layout } from '../../persistence/table/layout.js';
import { PastLayout } from '../../persistence/table/past-layout.js';
import { OutdatedLayout } from '../../persistence/table/pin-layout.js';
import type { ReadJob, WriteJob } from '../../writing/threads/job.js';
import { inferringIn, pinDimensions, readDimensions } from '../fact-dimensions.js';
import type { Dimensions } from './keying.js';
import { resolveFile, type ResolveRequest } from './resolve-file.js';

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

/** Resolves a file on one state of its dimensions. Reading gives null where there are placeholders to make. */
export const job: ReadJob<ResolveTask, ResolveResult | null> & WriteJob<ResolveTask, ResolveResult> = {
  url: import.meta.url,

  async read(task, database) {
    const dimensions = await readDimensions(database, task.fact);
    try {
      return await database.read((sql) => resolve(sql, task, dimensions, () => Promise.reject(new NeedsToWrite())));
    } catch (error) {
      if (error instanceof NeedsToWrite || error instanceof OutdatedLayout) return null;
      // One that was deleted meanwhile is a 404 here. One that was made anew is left to the pass that holds it.
      if ((await readDimensions(database, task.fact)).some(({ id }, i) => id !== dimensions[i]!.id)) return null;
      throw error;
    }
  },

  // Holding every dimension gives one state.
  write(task, ...held) {
    const dimensions = held.map(({ dimension }) => dimension);
    return resolve(held[0].transaction, task, dimensions, inferringIn(held));
  },
};

async function resolve(sql: Sql, task: ResolveTask, dimensions: DimensionState[], infer: Dimensions['infer']) {
  const { layouts, cursor: latest } = await pinDimensions(sql, task.fact, dimensions);
  const cursor = asksForPast(task.options) ? await turnBack(sql, task, layouts) : latest;
  const output = new Spill(0, task.fd);
  const steps = await resolveFile(task, { sql, layouts, infer }, output);
  const lookups = steps.map(({ lookup, counts }) => ({ dimension: lookup.dimension, counts }));
  return { size: output.size, cursor, lookups };
}

/** Replaces each layout with that of the moment which is asked for, and gives the feed position of then. */
async function turnBack(sql: Sql, { fact, options }: ResolveTask, layouts: Map<string, Layout>): Promise<string> {
  const known = sharedKnown(layouts.get(fact.lookups[0]!.dimension)!.dimension, options, [...layouts.keys()]);
  let position = 0;
  for (const [name, { dimension }] of layouts) {
    const past = await pastOf(sql, dimension, known);
    layouts.set(name, new PastLayout(dimension, past));
    position = Math.max(position, Number(past.position));
  }
  return String(position);
}
