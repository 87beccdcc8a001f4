import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { Definition } from '../model/definition.js';
import { Database, type Transaction } from '../persistence/database.js';
import { Turns } from '../persistence/turns.js';
import type { ReadJob, Sized, WriteJob } from './threads/job.js';
import { Threads } from './threads/threads.js';
import { transact } from './transact.js';
import { type Hold, type Reporter, type Work, Workspaces } from './workspace.js';

export interface WriteOptions {
  dryRun?: boolean | undefined;
  /** Makes it a dry run on a dimension that is not registered, with this definition. */
  onTrial?: Definition;
  report?: Reporter | undefined;
  /** For the queue's few workers, who wait however long the line is. */
  patient?: boolean;
  onTurn?: () => void;
}

const UNHEARD: Reporter = () => undefined;

/** The one way to change dimensions: wait for their turn, lock them, work, and commit or roll back. */
@Injectable()
export class Writing {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly workspaces: Workspaces,
    private readonly threads: Threads,
    private readonly limits: Limits,
  ) {}

  run<Result>(name: string, options: WriteOptions, work: Work<Result>): Promise<Result> {
    return this.inTurn([name], options, (hold, report) => this.workspaces.hold(hold, report, work));
  }

  /** As `run`, for work on a file or a whole dimension. A large one gets a thread. */
  runJob<Input extends Sized, Result>(
    names: readonly string[],
    options: WriteOptions,
    job: WriteJob<Input, Result>,
    input: Input,
  ): Promise<Result> {
    return this.inTurn(names, options, (hold, report) =>
      this.threads.wanted(input)
        ? this.threads.run({ url: job.url, input, hold }, this.mostWaiting(options), report)
        : this.workspaces.hold(hold, report, (...held) => job.write(input, ...held)),
    );
  }

  /** Reads a file or a dimension without writing. It needs no turn, but a large one needs a thread. */
  async readFirst<Input extends Sized, Result>(job: ReadJob<Input, Result>, input: Input): Promise<Result> {
    if (!this.threads.wanted(input)) return job.read(input, this.database);
    return this.threads.run({ url: job.url, input, hold: null }, this.limits.waitingWrites, UNHEARD);
  }

  /** For a dimension that is not there yet, and so has no turn or lock. */
  create<Result>(
    { dryRun = false }: WriteOptions,
    work: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    return transact(this.database, dryRun, work);
  }

  private inTurn<T>(
    names: readonly string[],
    options: WriteOptions,
    start: (hold: Hold, report: Reporter) => Promise<T>,
  ) {
    const { dryRun = false, onTrial } = options;
    const hold = { names: [...new Set(names)].sort(), dryRun: dryRun || onTrial !== undefined, onTrial };
    // A dimension that is registered meanwhile does not wait for the trial of its name.
    const lines = onTrial ? hold.names.map((name) => `trial ${name}`) : hold.names;
    return this.turns.take(lines, this.mostWaiting(options), () => {
      options.onTurn?.();
      return start(hold, options.report ?? UNHEARD);
    });
  }

  private mostWaiting({ patient }: WriteOptions): number {
    return patient ? Infinity : this.limits.waitingWrites;
  }
}
