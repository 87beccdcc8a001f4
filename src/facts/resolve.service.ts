import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { OutputFile, RowsOrParquet } from '../files/output/table-writer.js';
import { openScratchDescriptor } from '../files/scratch-file.js';
import { Spill } from '../files/spill.js';
import { refuseAsKnown } from '../history/as-known.js';
import { countStatuses, LOOKUP_STATUSES, type LookupStatus } from '../history/lookup-rules.js';
import type { Known } from '../model/known.js';
import type { FileOptions, SpooledBody } from '../model/rows.js';
import { Metrics } from '../monitoring/metrics.js';
import { definitionsOf } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { Shares } from '../persistence/shares.js';
import { Writing } from '../writing/writing.service.js';
import { checkFact, type Fact } from './check-fact.js';
import { dimensionsOf } from './fact-dimensions.js';
import { openAccount, settle } from './resolving/index-budget.js';
import { job } from './resolving/run-resolve.js';

export interface Resolved {
  file: OutputFile;
  /** Over all of the fact's lookups. */
  counts: Record<LookupStatus, number>;
  cursor: string;
}

export function checkResolvable({ lookups }: Fact, known: Known): void {
  if (lookups.some(({ infer }) => infer))
    refuseAsKnown(
      known,
      'a fact file that has `infer`',
      'The past takes no placeholders. Register the same lookups without `infer`.',
    );
}

@Injectable()
export class ResolveService {
  constructor(
    private readonly database: Database,
    private readonly shares: Shares,
    private readonly writing: Writing,
    private readonly limits: Limits,
    private readonly metrics: Metrics,
  ) {}

  /** A dimension may have been deleted since the fact file was registered. */
  async checkDimensions(fact: Fact): Promise<void> {
    checkFact(fact, await definitionsOf(this.database, dimensionsOf(fact)));
  }

  /** The answer is whole, and its placeholders are committed, before any of it is sent. */
  async resolve(fact: Fact, body: SpooledBody, options: FileOptions & Known, format: RowsOrParquet): Promise<Resolved> {
    const names = dimensionsOf(fact);
    await this.checkDimensions(fact);
    const account = openAccount();
    const fd = openScratchDescriptor();
    const content = new Spill(0, fd);
    try {
      const task = { fact, body, options, format, limits: this.limits, account, fd };
      const { size, cursor, lookups } =
        (await this.shares.long(names, () => this.writing.readFirst(job, task))) ??
        (await this.writing.runJob(names, {}, job, task));
      content.size = size;
      const counts = countStatuses([]);
      for (const status of LOOKUP_STATUSES) {
        for (const lookup of lookups) {
          counts[status] += lookup.counts[status];
          this.metrics.countLookups(lookup.dimension, status, lookup.counts[status]);
        }
      }
      return { file: { mediaType: format, content }, counts, cursor };
    } catch (error) {
      content.close();
      throw error;
    } finally {
      settle(account);
    }
  }
}
