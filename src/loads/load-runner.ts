import { availableParallelism } from 'node:os';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import type { SpooledBody } from '../domain/rows.js';
import { MEDIA_TYPES } from '../files/media-types.js';
import { Metrics } from '../monitoring/metrics.js';
import { Database } from '../persistence/database.js';
import type { Reporter } from './applying/load.js';
import type { LoadRequest } from './load-request.js';
import { runLoad, type LoadResult } from './run-load.js';
import { runInThread } from './threads/in-thread.js';
import { Gate, Turns } from './turns.js';

/** Below this a batch is done before a thread would have started. A packed file holds several times the rows. */
function isLarge({ size, mediaType }: SpooledBody): boolean {
  const packed = mediaType === MEDIA_TYPES.xlsx || mediaType === MEDIA_TYPES.parquet;
  return size > (packed ? 2 ** 18 : 2 ** 22);
}

/** Runs a batch when its dimension's turn comes, here or in a thread. */
@Injectable()
export class LoadRunner {
  private readonly threads: Gate;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly turns: Turns,
    private readonly metrics: Metrics,
  ) {
    this.threads = new Gate(Math.min(Math.max(availableParallelism(), 2), settings.connections.writes));
  }

  run(request: LoadRequest, report: Reporter = () => undefined): Promise<LoadResult> {
    const { connection } = this.database;
    const { limits } = this.settings;
    return this.turns.take(request.dimension, async () => {
      const started = performance.now();
      const result = await (connection && isLarge(request.body)
        ? this.threads.pass(() => runInThread({ connection, request, limits }, report))
        : runLoad(this.database, request, limits, report));
      const seconds = (performance.now() - started) / 1000;
      if (result.kind === 'done') this.metrics.countBatch(request.dimension, result.summary, seconds);
      if (result.kind === 'failed') this.metrics.countBatch(request.dimension, { status: 'failed' }, seconds);
      return result;
    });
  }
}
