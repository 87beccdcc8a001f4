import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { Settings } from '../../config/settings.js';
import { isPacked } from '../../files/media-types.js';
import { DimkeeperError } from '../../model/errors.js';
import { Database } from '../../persistence/database.js';
import { callerDeparture } from '../../persistence/departure.js';
import { pass } from '../../persistence/turns.js';
import type { Reporter } from '../workspace.js';
import { unpackNumbers } from './exact-numbers.js';
import type { Answer, Assignment, Sized } from './job.js';

/** Rows die young, and a nursery of this size lets them. A thread that outgrows the rest fails its job alone. */
const HEAP = { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 1500 };
/** A thread that has worked has its code compiled, so one is kept for a while. */
const KEPT_MILLIS = 600_000;

/** Runs the work on large files and dimensions away from the thread that answers lookups. */
@Injectable()
export class Threads implements OnApplicationShutdown {
  private readonly gate: LimitFunction;
  private spare: { thread: Worker; expiry: NodeJS.Timeout } | undefined;
  private stopped = false;

  constructor(
    private readonly database: Database,
    { connections }: Settings,
  ) {
    this.gate = pLimit(Math.min(Math.max(availableParallelism(), 4), connections.writes));
  }

  /** Whether a job is large enough to be worth a thread, and the database can be reached from one. */
  wanted(input: Sized): boolean {
    if (this.database.connection === null) return false;
    if (!('body' in input)) return input.storedBytes > 2 ** 21;
    return input.body.size > (isPacked(input.body.mediaType) ? 2 ** 16 : 2 ** 19);
  }

  run<Result>(assignment: Assignment, mostWaiting: number, report: Reporter): Promise<Result> {
    return pass(this.gate, mostWaiting, () => this.inThread(assignment, report) as Promise<Result>);
  }

  async onApplicationShutdown(): Promise<void> {
    this.stopped = true;
    await this.takeSpare()?.terminate();
  }

  private async inThread(assignment: Assignment, report: Reporter): Promise<unknown> {
    // A new thread would have to find out for itself that the database hangs, and so would each behind it.
    await this.database.query('SELECT 1');
    const signal = assignment.hold ? undefined : callerDeparture();
    signal?.throwIfAborted();
    const thread = this.takeSpare() ?? this.start();
    let ending: Answer | undefined;
    try {
      thread.postMessage(assignment);
      for await (const [answer] of on(thread, 'message', { signal }) as AsyncIterable<[Answer]>) {
        if (!('progress' in (ending = answer))) break;
        report(ending.progress);
      }
    } catch (error) {
      // Its connection goes with it, which rolls its work back.
      await thread.terminate();
      signal?.throwIfAborted();
      throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge(assignment.input) : error;
    }
    this.keep(thread);
    if (ending && 'refusal' in ending) throw new DimkeeperError(ending.refusal.code, ending.refusal.details);
    return ending && 'result' in ending ? unpackNumbers(ending.result) : undefined;
  }

  private start(): Worker {
    const thread = new Worker(new URL('thread.js', import.meta.url), {
      workerData: this.database.connection,
      resourceLimits: HEAP,
    });
    return thread.on('error', () => this.spare?.thread === thread && this.takeSpare());
  }

  private keep(thread: Worker): void {
    if (this.spare || this.stopped) return void thread.terminate();
    this.spare = { thread, expiry: setTimeout(() => void this.takeSpare()?.terminate(), KEPT_MILLIS) };
  }

  private takeSpare(): Worker | undefined {
    const { spare } = this;
    this.spare = undefined;
    clearTimeout(spare?.expiry);
    return spare?.thread;
  }
}

function tooLarge(input: Sized): DimkeeperError {
  const isFile = 'body' in input;
  return new DimkeeperError('limit_exceeded', {
    detail: `${isFile ? 'The file' : "One member's history"} needs more than ${HEAP.maxOldGenerationSizeMb} MB of memory.`,
    hint: `Nothing was changed.${isFile ? ' Split it, or write a Parquet file with smaller row groups.' : ''}`,
  });
}
