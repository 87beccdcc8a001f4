import { Injectable } from '@nestjs/common';
import { refuseAsKnown } from '../history/as-known.js';
import type { Lookup, LookupAnswer, LookupOptions, LookupPlan } from '../history/lookup-plan.js';
import { LookupsService } from '../history/lookups.service.js';
import { confirmLayout } from '../persistence/table/pin-layout.js';
import { Writing } from '../writing/writing.service.js';
import { inferMembers } from './placeholders.js';

/** Lookups that make a placeholder for a missing member. */
@Injectable()
export class InferenceService {
  constructor(
    private readonly lookups: LookupsService,
    private readonly writing: Writing,
  ) {}

  lookUp(name: string, lookups: readonly Lookup[], options: LookupOptions): Promise<LookupAnswer> {
    refuseAsKnown(options, '`infer`', 'The past takes no placeholders. Leave out one of the two.');
    return this.lookups.many(name, lookups, options, (plan, findings) => {
      const anyMissing = plan.probes.some(({ member }, i) => member && !findings.found[i]);
      return anyMissing ? this.infer(plan) : plan.answer(findings);
    });
  }

  /** It answers before it commits, so a call that fails leaves no placeholder behind. */
  private infer(plan: LookupPlan): Promise<LookupAnswer> {
    const { layout, search, probes } = plan;
    return this.writing.run(layout.dimension.name, {}, async (workspace) => {
      const { transaction } = workspace;
      await confirmLayout(transaction, layout);
      const { found } = await search.run(transaction, probes);
      const missing = probes.filter((_, i) => !found[i]);
      await inferMembers(workspace, missing);
      return plan.answer(await search.run(transaction, probes));
    });
  }
}
