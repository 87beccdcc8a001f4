import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import { Metrics } from '../monitoring/metrics.js';
import type { Reporter } from '../writing/workspace.js';
import { Writing } from '../writing/writing.service.js';
import type { LoadRequest } from './load-request.js';
import { job, type LoadResult } from './run-load.js';

/** Runs a batch when its dimension's turn comes. */
@Injectable()
export class LoadRunner {
  constructor(
    private readonly writing: Writing,
    private readonly limits: Limits,
    private readonly metrics: Metrics,
  ) {}

  async run(request: LoadRequest, report?: Reporter): Promise<LoadResult> {
    const { dimension, parameters, queuedAs } = request;
    let started = 0;
    const onTurn = () => (started = performance.now());
    const options = { dryRun: parameters.dryRun, report, patient: queuedAs !== undefined, onTurn };
    const result = await this.writing.runJob([dimension], options, job, { ...request, limits: this.limits });
    const seconds = (performance.now() - started) / 1000;
    if (result.kind === 'done') this.metrics.countBatch(dimension, result.summary, seconds);
    if (result.kind === 'failed') this.metrics.countBatch(dimension, { status: 'failed' }, seconds);
    return result;
  }
}
