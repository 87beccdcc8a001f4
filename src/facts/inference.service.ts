import { Injectable } from '@nestjs/common';
import type { Lookup, LookupAnswer, LookupOptions, LookupPlan } from '../history/lookup-plan.js';
import { LookupsService } from '../history/lookups.service.js';
import { lockDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { confirmLayout } from '../persistence/table/pin-layout.js';
import { Turns } from '../writing/turns.js';
import { workspaceOf } from '../writing/workspace.js';
import { inferMembers } from './placeholders.js';

/** Lookups that make a placeholder for a missing member. */
@Injectable()
export class InferenceService {
  constructor(
    private readonly lookups: LookupsService,
    private readonly database: Database,
    private readonly turns: Turns,
  ) {}

  lookUp(name: string, lookups: readonly Lookup[], options: LookupOptions): Promise<LookupAnswer> {
    return this.lookups.many(name, lookups, options, (plan, findings) => {
      const anyMissing = plan.probes.some(({ member }, i) => member && !findings.found[i]);
      return anyMissing ? this.turns.take(name, () => this.infer(plan)) : plan.answer(findings);
    });
  }

  /** It answers before it commits, so a call that fails leaves no placeholder behind. */
  private infer(plan: LookupPlan): Promise<LookupAnswer> {
    const { layout, search, probes } = plan;
    return this.database.write(async (transaction) => {
      const dimension = await lockDimension(transaction, layout.dimension.name);
      await confirmLayout(transaction, layout);
      const { found } = await search.run(transaction, probes);
      await inferMembers(
        workspaceOf(transaction, dimension),
        probes.filter((_, i) => !found[i]),
      );
      return plan.answer(await search.run(transaction, probes));
    });
  }
}
