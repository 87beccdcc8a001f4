import { Injectable } from '@nestjs/common';
import { Limits } from '../../config/limits.js';
import { TableAccess } from '../../definition/table-access.js';
import { DimkeeperError, invalidRequest } from '../../model/errors.js';
import { Reach } from '../../model/reach.js';
import { showTable } from '../../model/table-place.js';
import { definitionsOf } from '../../persistence/catalogue/dimension-rows.js';
import { Database } from '../../persistence/database.js';
import { Turns } from '../../persistence/turns.js';
import { quotedPlace } from '../../persistence/user-tables/describe-table.js';
import { Writing } from '../../writing/writing.service.js';
import { checkFact } from '../check-fact.js';
import { dimensionsOf } from '../fact-dimensions.js';
import { FactsService } from '../facts.service.js';
import { openAccount, settle } from '../resolving/index-budget.js';
import { findColumns } from './fact-columns.js';
import { job, type Setback, type SyncTask } from './run-sync.js';
import type { SyncSummary } from './sync-table.js';

export interface SyncOptions {
  full?: boolean | undefined;
  dryRun?: boolean | undefined;
}

/** How often a sync starts again because others changed its rows. */
const MOST_CONFLICTS = 5;

/** Keeps fact tables keyed where they lie. */
@Injectable()
export class SyncService {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly facts: FactsService,
    private readonly access: TableAccess,
    private readonly writing: Writing,
    private readonly limits: Limits,
  ) {}

  async sync(name: string, reach: Reach, { full = false, dryRun = false }: SyncOptions): Promise<SyncSummary> {
    const { table, ...rest } = await this.facts.get(name, reach);
    if (!table) {
      throw invalidRequest(
        `The fact file ${name} names no table.`,
        'Add `table: { schema, name }` to its definition, or send the facts to POST /v1/facts/{name}/resolve.',
      );
    }
    const fact = { ...rest, table };
    await this.access.require(table, 'write', reach);
    checkFact(fact, await definitionsOf(this.database, dimensionsOf(fact)));
    const { parts } = await findColumns(this.database, fact, table);
    const storedBytes = [...parts.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    const task = { fact, full, dryRun, storedBytes, limits: this.limits, account: openAccount() };
    return this.turns
      .take([quotedPlace(table)], this.limits.waitingWrites, () => this.runUntilDone(task))
      .finally(() => settle(task.account));
  }

  private async runUntilDone(task: SyncTask): Promise<SyncSummary> {
    for (let conflicts = 0, holds = false; conflicts < MOST_CONFLICTS;) {
      const result: SyncSummary | Setback = await (holds
        ? this.writing.runJob(dimensionsOf(task.fact), { dryRun: task.dryRun }, job, task)
        : this.writing.readFirst(job, task));
      if (typeof result !== 'string') return result;
      holds ||= result === 'needsPlaceholders';
      if (result === 'outdated') conflicts++;
    }
    throw new DimkeeperError('unavailable', {
      detail: `Other sessions changed the rows of ${showTable(task.fact.table)} during each of ${MOST_CONFLICTS} tries.`,
      hint: 'Nothing was changed. Sync when the job that updates the table has ended.',
    });
  }
}
