import { Injectable } from '@nestjs/common';
import { lockDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { writeOrRehearse } from './rehearse.js';
import { Turns } from './turns.js';
import { workspaceOf, type Workspace } from './workspace.js';

/** Runs a repair in one transaction that holds its dimension. A dry run does the same work, and rolls it back. */
@Injectable()
export class DimensionWrites {
  constructor(
    private readonly database: Database,
    private readonly turns: Turns,
  ) {}

  run<T>(name: string, dryRun: boolean | undefined, work: (workspace: Workspace) => Promise<T>): Promise<T> {
    return this.turns.take(name, () =>
      writeOrRehearse(this.database, dryRun, async (transaction) =>
        work(workspaceOf(transaction, await lockDimension(transaction, name), dryRun)),
      ),
    );
  }
}
