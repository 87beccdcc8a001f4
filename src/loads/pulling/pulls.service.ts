import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Limits } from '../../config/limits.js';
import { bodyOfPart } from '../../files/body-content.js';
import type { BatchSummary } from '../../model/batch.js';
import type { Definition, SourceTable } from '../../model/definition.js';
import { DimkeeperError, invalidRequest } from '../../model/errors.js';
import { Reach } from '../../model/reach.js';
import { showTable } from '../../model/table-place.js';
import { readDimension } from '../../persistence/catalogue/dimension-rows.js';
import { copiesRead, highestMark, isCopyRead, lastPull } from '../../persistence/catalogue/pull-rows.js';
import { Database } from '../../persistence/database.js';
import { transactionTime } from '../../persistence/sql/session.js';
import { Turns } from '../../persistence/turns.js';
import type { OpenTable } from '../../sources/open-table.js';
import { Sources } from '../../sources/sources.service.js';
import { fromPostgresTime } from '../../time/time.js';
import { quoted } from '../../values/cells.js';
import { readSource } from '../../values/request-values.js';
import { BatchesService } from '../batches.service.js';
import { checkRequest, earlierAttempts, type LoadRequest, readAsOfAndScope, underDefaults } from '../load-request.js';
import { LoadsService } from '../loads.service.js';
import { editionOf, isOvertaken } from './pull-claim.js';
import { type PullPlan, TableRead } from './table-reads.js';

export interface PullRequest extends Pick<LoadRequest, 'dimension' | 'parameters' | 'sentBy' | 'idempotencyKey'> {
  reach: Reach;
  /** Answer once the rows are read and queued. */
  later: boolean;
}

/** How often a pull reads again because one on another replica came between. */
const MOST_TRIES = 8;

/** Loads a dimension from its source's table. */
@Injectable()
export class PullsService {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly sources: Sources,
    private readonly loads: LoadsService,
    private readonly batches: BatchesService,
    private readonly limits: Limits,
  ) {}

  async pull(request: PullRequest): Promise<BatchSummary[]> {
    checkRequest(request);
    const line = JSON.stringify([request.dimension, request.parameters.source]);
    return this.turns.take([line], this.limits.waitingWrites, async () => {
      const earlier = await earlierAttempts(
        this.database,
        await readDimension(this.database, request.dimension),
        request,
      );
      const made: BatchSummary[] = [];
      for (const { id } of earlier)
        made.push(await (request.later ? this.batches.get(String(id)) : this.batches.outcome(id)));
      // A retry takes up dated copies where the first attempt broke off.
      let isDone = earlier.some(({ pulled }) => !pulled?.hasMore);
      for (let tries = 1; !isDone;) {
        try {
          isDone = await this.visit(request, made);
        } catch (error) {
          if (!isOvertaken(error) || ++tries > MOST_TRIES) throw withStanding(error, made);
        }
      }
      return made;
    });
  }

  /** Reads the table once, and adds its batches to `made`. False where there is more to read. */
  private async visit({ reach, later, ...request }: PullRequest, made: BatchSummary[]): Promise<boolean> {
    const { database } = this;
    const dimension = await readDimension(database, request.dimension);
    const plan = planOf(request, dimension.definition, this.limits);
    const { table, parameters } = plan;
    readAsOfAndScope(parameters, dimension.definition, fromPostgresTime(await transactionTime(database)));

    const last = await lastPull(database, dimension, parameters.source);
    const origin = digestOf([
      table.connection?.toLowerCase(),
      table.schema,
      table.name,
      table.cursor?.field,
      table.snapshotsBy,
    ]);
    const series =
      last?.origin === origin ? last.series : digestOf([dimension.salt, parameters.source, origin, last?.series]);
    const isCopy = table.snapshotsBy !== undefined;
    const read = new TableRead(plan);
    const lines = await this.linesOf(read, table, series);

    return this.sources.spooled(table, reach, lines, async (all) => {
      // A column of text may not sort by time.
      const batches = read.batches.toSorted((a, b) => (a.asOf! < b.asOf! ? -1 : 1));
      // A dry run keeps no copy, so another visit would read the same ones.
      const isLast = read.isComplete || parameters.dryRun === true;
      for (const batch of batches) {
        const { from, to, mark, asOf = parameters.asOf } = batch;
        const firstCopy = (parameters.ifLastBatch && made[0]?.id) ?? undefined;
        const record = { origin, series, from, to, mark, hasMore: !isLast || batch !== batches.at(-1), firstCopy };
        // A dry run lacks the copies before a later one, so its shares would not be those of a real pull.
        const unguarded = parameters.dryRun && batch !== batches[0] && { maxDeleteRatio: 1, maxChangeRatio: 1 };
        const load = {
          ...request,
          body: bodyOfPart(all, { ...all, ...batch }),
          parameters: { ...parameters, ...unguarded, asOf },
          asSent: request.parameters,
          pull: { record, edition: editionOf(dimension), after: last?.id ?? 0, isCopy },
        };
        try {
          made.push(await (later ? this.loads.loadLater(load) : this.loads.load(load)));
        } catch (error) {
          if (!isCopy || !isOvertaken(error) || !(await isCopyRead(database, record))) throw error;
        }
      }
      return isLast;
    });
  }

  private async linesOf(read: TableRead, { cursor, snapshotsBy }: SourceTable, series: string) {
    if (snapshotsBy !== undefined) {
      const done = await copiesRead(this.database, series);
      return (table: OpenTable) => read.copies(table, done);
    }
    if (!cursor) return (table: OpenTable) => read.whole(table);
    const mark = await highestMark(this.database, series);
    return (table: OpenTable) => read.fromMark(table, mark);
  }
}

const digestOf = (parts: unknown[]) => hash('sha256', JSON.stringify(parts)).slice(0, 32);

/** Refuses what makes no sense for this source's table. */
function planOf(request: Omit<LoadRequest, 'body'>, definition: Definition, limits: Limits): PullPlan {
  const { source, mode, asOf } = request.parameters;
  const setting = source === undefined ? 'source.table' : `sources.${source}.table`;
  const { table } = source === undefined ? definition.source : readSource(definition, source);
  if (!table) {
    throw invalidRequest(
      `The definition of ${request.dimension} has no ${setting} to pull from.`,
      'Add one, such as { "schema": "staging", "name": "customers" }, or send the rows as a batch.',
    );
  }
  if (table.snapshotsBy !== undefined) {
    if (asOf !== undefined || mode === 'incremental') {
      throw invalidRequest(
        `Each copy in ${showTable(table)} is a snapshot as of its own ${quoted(table.snapshotsBy)}.`,
        `Leave out \`${asOf === undefined ? 'mode' : 'asOf'}\`.`,
      );
    }
    request = { ...request, parameters: { ...request.parameters, mode: 'snapshot' } };
  }
  return { definition, table, setting, parameters: underDefaults(request, definition).parameters, limits };
}

/** "Nothing was changed" is true only of the copy that failed. */
function withStanding(error: unknown, made: readonly BatchSummary[]): unknown {
  const last = made.at(-1);
  if (!(error instanceof DimkeeperError) || !last?.id) return error;
  const standing = `The copies before this one stand, up to batch ${last.id} as of ${last.asOf}, and the next pull goes on from there.`;
  return new DimkeeperError(error.code, { ...error.details, hint: `${error.details.hint} ${standing}` });
}
