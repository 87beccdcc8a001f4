import type { Dimension } from '../model/definition.js';
import { DimkeeperError, invalidRequest } from '../model/errors.js';
import { asksForPast, type Known, type Past } from '../model/known.js';
import type { Sql } from '../persistence/database.js';
import { type AppliedBatch, findApplied, findPast, recordedSince } from '../persistence/feeds/past.js';
import { showTime } from '../time/time.js';
import { quoted } from '../values/cells.js';
import { readTimeParameter } from '../values/request-values.js';

/** For what cannot be done in the past. `what` is its parameter. */
export function refuseAsKnown(known: Known, what: string, hint: string): void {
  if (!asksForPast(known)) return;
  const parameter = known.knownAfter === undefined ? 'knownAt' : 'knownAfter';
  throw invalidRequest(`\`${parameter}\` cannot be used with ${what}.`, hint);
}

/** The same moment for other dimensions too: a batch of one of `names`, or a time that is read in this one's zone. */
export function sharedKnown(
  { definition }: Dimension,
  { knownAfter, knownAt }: Known,
  names: readonly string[],
): Known {
  const time = knownAt === undefined ? undefined : readTimeParameter(definition, 'knownAt', knownAt);
  return { knownAfter, knownAt: time, batchOf: names };
}

/** The state that a caller asks for. `isFixed` says that asking again can give no other. */
export async function pastOf(sql: Sql, dimension: Dimension, known: Known): Promise<Past & { isFixed: boolean }> {
  const { knownAfter, knownAt } = known;
  if (knownAfter !== undefined && knownAt !== undefined)
    throw invalidRequest('Both `knownAfter` and `knownAt` are given.', 'Give either a batch or a time.');
  const batch =
    knownAfter === undefined ? undefined : await batchOf(sql, knownAfter, known.batchOf ?? [dimension.name]);
  const time = batch ? batch.appliedAt : readTimeParameter(dimension.definition, 'knownAt', knownAt!);
  const ownEdit = batch?.dimension === dimension.name ? batch.edit : null;
  const found = time === null ? null : await findPast(sql, dimension, time, ownEdit ?? 0);
  if (found) return { ...found, isFixed: ownEdit !== null || found.isClosed };
  const since = await recordedSince(sql, dimension);
  const asked = batch ? `after batch ${knownAfter}` : `at ${showTime(time)}`;
  const earliest = since === null ? 'that of its next write' : showTime(since);
  throw new DimkeeperError('not_recorded', {
    detail: `An earlier release did not record enough to read ${dimension.name} as it was known ${asked}. The earliest time that works is ${earliest}.`,
    hint:
      since === null ? 'Ask for a state after its next batch.' : `Use knownAt=${earliest}, or a later time or batch.`,
  });
}

async function batchOf(sql: Sql, id: string, dimensions: readonly string[]): Promise<AppliedBatch> {
  const batch = await findApplied(sql, id);
  if (batch && dimensions.includes(batch.dimension)) return batch;
  // Whether another dimension has it may not be for this caller to learn.
  throw invalidRequest(
    `\`knownAfter\` is ${quoted(id)}, and no batch with that id was applied to ${dimensions.join(' or ')}.`,
    `Take one that has an appliedAt from GET /v1/dimensions/${dimensions[0]}/batches, or give a time as knownAt.`,
  );
}
