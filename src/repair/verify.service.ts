import { Injectable } from '@nestjs/common';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { Shares } from '../persistence/shares.js';
import { Layout } from '../persistence/table/layout.js';
import { storedBytes } from '../persistence/table/upkeep.js';
import { Turns } from '../persistence/turns.js';
import { Writing } from '../writing/writing.service.js';
import { job } from './verifying/check-dimension.js';
import { showProblem, type Problem } from './verifying/problems.js';

export interface Verdict {
  ok: boolean;
  /** The first thousand. */
  problems: Problem[];
}

@Injectable()
export class VerifyService {
  /** One check of a dimension at a time, so that a caller who repeats it leaves threads for loads. */
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly writing: Writing,
    private readonly shares: Shares,
  ) {}

  /** Folds every member again, on one state, and compares. Loads go on meanwhile. */
  async verify(name: string): Promise<Verdict> {
    const layout = new Layout(await readDimension(this.database, name));
    const input = { name, storedBytes: await storedBytes(this.database, layout) };
    const { definition, findings } = await this.turns.take([name], Infinity, () =>
      this.shares.long([name], () => this.writing.readFirst(job, input)),
    );
    return { ok: findings.length === 0, problems: findings.map((finding) => showProblem(definition, finding)) };
  }
}
