import { FileReader } from '../../files/file-reader.js';
import type { KeyedProbe } from '../../history/lookup-plan.js';
import type { Reject } from '../../model/errors.js';
import type { Sql } from '../../persistence/database.js';
import { Layout } from '../../persistence/table/layout.js';
import { addedBefore, type Fact } from '../check-fact.js';
import { type IndexAccount, settle } from './index-budget.js';
import { type FactRow, LookupStep } from './lookup-step.js';

/** One state of a fact's dimensions. */
export interface Dimensions {
  sql: Sql;
  layouts: ReadonlyMap<string, Layout>;
  infer: (dimension: string, probes: KeyedProbe[]) => Promise<void>;
}

/** Takes fact rows through all their lookups, whether they come from a file or a table. */
export class Keying {
  readonly steps: LookupStep[];

  constructor(
    fact: Fact,
    private readonly dimensions: Dimensions,
    private readonly file: FileReader,
    private readonly account: IndexAccount,
  ) {
    const { sql, layouts } = dimensions;
    this.steps = fact.lookups.map(
      (lookup, i) => new LookupStep(lookup, layouts.get(lookup.dimension)!, sql, file, addedBefore(fact, i)),
    );
  }

  async prepareFor(rows: number): Promise<void> {
    for (const { finder } of this.steps) await finder.prepareFor(rows, this.account);
  }

  /** Appends the new fields. `refuse` throws where it is given rows whose key or time cannot be read. */
  async key(rows: readonly FactRow[], refuse: (unreadable: Reject[]) => void): Promise<void> {
    for (const step of this.steps) {
      const { questions, rejects } = await this.file.settled(() => {
        const rejects: Reject[] = [];
        return { questions: step.questions(rows, rejects), rejects };
      });
      refuse(rejects);
      await step.answer(rows, questions, (probes) => this.dimensions.infer(step.lookup.dimension, probes));
    }
  }

  release(): void {
    for (const { finder } of this.steps) finder.release();
    settle(this.account);
  }
}
