import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Limits } from '../config/limits.js';
import { DimkeeperError } from '../model/errors.js';
import { Metrics } from '../monitoring/metrics.js';
import type { Findings, NearestSearch, Probe } from '../persistence/table/nearest.js';
import { searchInPieces } from './bulk-search.js';
import { Layouts } from './layouts.js';
import { LookupPlan, type Lookup, type LookupAnswer, type LookupOptions } from './lookup-plan.js';
import { countStatuses } from './lookup-rules.js';

/** Takes over once the versions have been searched, as inference does. */
export type Completion = (plan: LookupPlan, findings: Findings) => Promise<LookupAnswer> | LookupAnswer;

@Injectable()
export class LookupsService {
  private readonly loaders = new WeakMap<NearestSearch, DataLoader<Probe, Findings>>();

  constructor(
    private readonly layouts: Layouts,
    private readonly limits: Limits,
    private readonly metrics: Metrics,
  ) {}

  one(name: string, lookup: Lookup, options: LookupOptions): Promise<LookupAnswer> {
    return this.layouts.use(
      name,
      async (layout) => {
        const plan = new LookupPlan(layout, [lookup], options);
        const findings = await this.loaderFor(plan).load(plan.probes[0]!);
        return this.counted(name, plan.answer(findings));
      },
      options,
    );
  }

  /** All on one state, and answered in order. */
  many(name: string, lookups: readonly Lookup[], options: LookupOptions, complete?: Completion): Promise<LookupAnswer> {
    if (lookups.length > this.limits.lookups) {
      throw new DimkeeperError('limit_exceeded', {
        detail: `The call has ${lookups.length} lookups, which is over the limit of ${this.limits.lookups.toLocaleString('en-US')} (lookups).`,
        hint: 'Split it, or send the facts as a file to POST /v1/facts/{name}/resolve.',
      });
    }
    return this.layouts.use(
      name,
      async (layout) => {
        const plan = new LookupPlan(layout, lookups, options, (index) => `lookups[${index}].`);
        const pieced = await searchInPieces(plan, (work) => this.layouts.probe(layout, work));
        const findings = pieced ?? (await this.search(plan, plan.probes));
        return this.counted(name, await (complete ? complete(plan, findings) : plan.answer(findings)));
      },
      options,
    );
  }

  /**
   * Sends the single lookups of one turn of the event loop as one statement. A lookup joins only one that has not been
   * sent, and nothing is cached, so it still sees every batch that was acknowledged before it began.
   */
  private loaderFor(plan: LookupPlan): DataLoader<Probe, Findings> {
    let loader = this.loaders.get(plan.search);
    if (!loader) {
      const searchAll = async (probes: readonly Probe[]) => {
        const { cursor, found, led } = await this.search(plan, probes);
        return probes.map((_, i) => ({ cursor, found: [found[i] ?? null], led: [led[i]] }));
      };
      loader = new DataLoader(searchAll, { cache: false, batchScheduleFn: (send) => setImmediate(send) });
      this.loaders.set(plan.search, loader);
    }
    return loader;
  }

  private search({ layout, search }: LookupPlan, probes: readonly Probe[]): Promise<Findings> {
    return this.layouts.probe(layout, (database) => search.run(database, probes));
  }

  private counted(name: string, answer: LookupAnswer): LookupAnswer {
    for (const [status, count] of Object.entries(countStatuses(answer.results)))
      this.metrics.countLookups(name, status, count);
    return answer;
  }
}
