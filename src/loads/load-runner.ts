import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import { Metrics } from '../monitoring/metrics.js';
import type { Reporter } from '../writing/threads/job.js';
import { Threads } from '../writing/threads/threads.js';
import { Turns } from '../writing/turns.js';
import type { LoadRequest } from './load-request.js';
import { job, type LoadResult } from './run-load.js';

/** Runs a batch when its dimension's turn comes. */
@Injectable()
export class LoadRunner {
  constructor(
    private readonly threads: Threads,
    private readonly turns: Turns,
    private readonly limits: Limits,
    private readonly metrics: Metrics,
  ) {}

  run(request: LoadRequest, report?: Reporter): Promise<LoadResult> {
    return this.turns.take(request.dimension, async () => {
      const started = performance.now();
      const result = await this.threads.run(job, { ...request, limits: this.limits }, report);
      const seconds = (performance.now() - started) / 1000;
      if (result.kind === 'done') this.metrics.countBatch(request.dimension, result.summary, seconds);
      if (result.kind === 'failed') this.metrics.countBatch(request.dimension, { status: 'failed' }, seconds);
      return result;
    });
  }
}
