import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { FileOptions, SpooledBody } from '../domain/rows.js';
import { writeOutput, type OutputFile, type RowFormat } from '../files/writing/table-writer.js';
import { countStatuses, LOOKUP_STATUSES, type LookupStatus } from '../history/lookup-rules.js';
import { workspaceOf } from '../loads/writing/workspace.js';
import { Metrics } from '../monitoring/metrics.js';
import { lockDimension, readDimension, type DimensionState } from '../persistence/catalogue/dimension-rows.js';
import { Database, type Sql } from '../persistence/database.js';
import { OutdatedLayout, pinLayouts } from '../persistence/history/revision.js';
import { definitionsOf } from '../persistence/repair/registration-checks.js';
import { Layout } from '../persistence/tables/layout.js';
import { checkFact, type Fact } from './check-fact.js';
import { inferMembers } from './placeholders.js';
import { resolveFile, type Dimensions, type ResolveRequest } from './resolving/resolve-file.js';

export interface Resolved {
  file: OutputFile;
  /** Over all of the fact's lookups. */
  counts: Record<LookupStatus, number>;
  cursor: string;
}

/** A pass that only reads has met a member to infer. */
class NeedsToWrite extends Error {}

const namesOf = ({ lookups }: Fact) => [...new Set(lookups.map(({ dimension }) => dimension))].sort();

@Injectable()
export class ResolveService {
  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
    private readonly metrics: Metrics,
  ) {}

  /** The answer is whole before any of it is sent. It waits for writers only if it has placeholders to make. */
  async resolve(fact: Fact, body: SpooledBody, options: FileOptions, format: RowFormat): Promise<Resolved> {
    const request = { fact, body, options, format, limits: this.limits };
    // A dimension may have been deleted since the fact file was registered.
    checkFact(fact, await definitionsOf(this.database, namesOf(fact)));
    try {
      return await this.reading(request);
    } catch (error) {
      if (error instanceof NeedsToWrite || error instanceof OutdatedLayout) return this.writing(request);
      throw error;
    }
  }

  private async reading(request: ResolveRequest): Promise<Resolved> {
    const dimensions = await Promise.all(namesOf(request.fact).map((name) => readDimension(this.database, name)));
    const infer = () => Promise.reject(new NeedsToWrite());
    return this.answer(request, (run) => this.database.read((sql) => run(sql, dimensions, infer)));
  }

  /** Holding every dimension gives one state. They are taken in the order of their names, so no two calls deadlock. */
  private writing(request: ResolveRequest): Promise<Resolved> {
    return this.answer(request, (run) =>
      this.database.write(async (transaction) => {
        const locked = new Map<string, DimensionState>();
        for (const name of namesOf(request.fact)) locked.set(name, await lockDimension(transaction, name));
        return run(transaction, [...locked.values()], (name, probes) =>
          inferMembers(workspaceOf(transaction, locked.get(name)!), probes),
        );
      }),
    );
  }

  private async answer(request: ResolveRequest, within: (run: Run) => Promise<void>): Promise<Resolved> {
    const counts = countStatuses([]);
    let cursor = '';
    const file = await writeOutput(request.format, (output) =>
      within(async (sql, dimensions, infer) => {
        const layouts = new Map(dimensions.map((dimension) => [dimension.name, new Layout(dimension)]));
        cursor = await pinLayouts(sql, [...layouts.values()]);
        checkFact(request.fact, new Map(dimensions.map(({ name, definition }) => [name, definition])));
        for (const step of await resolveFile(request, { sql, layouts, infer }, output)) {
          for (const status of LOOKUP_STATUSES) {
            counts[status] += step.counts[status];
            this.metrics.countLookups(step.lookup.dimension, status, step.counts[status]);
          }
        }
      }),
    );
    return { file, counts, cursor };
  }
}

type Run = (sql: Sql, dimensions: DimensionState[], infer: Dimensions['infer']) => Promise<void>;
