import { Controller, Get, Res } from '@nestjs/common';
import { ApiProduces, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import type { Reach } from '../../../model/reach.js';
import { Metrics } from '../../../monitoring/metrics.js';
import { readFreshness } from '../../../persistence/catalogue/freshness.js';
import { countQueued } from '../../../persistence/catalogue/queue-rows.js';
import { within } from '../../../persistence/connections/within.js';
import { Database } from '../../../persistence/database.js';
import { CallerReach, KeepsToReach } from '../../http/reach.guard.js';
import { Operation } from '../operation.js';

/** Well within the time that Prometheus gives a scrape. */
const DATABASE_MILLIS = 2000;

@ApiTags('operations')
@Controller('metrics')
export class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    private readonly database: Database,
  ) {}

  @Get()
  @Operation('read', 'getMetrics', "This replica's figures, for Prometheus", String)
  @KeepsToReach()
  @ApiProduces('text/plain')
  async get(@CallerReach() reach: Reach, @Res() response: Response): Promise<void> {
    const { metrics, database } = this;
    for (const [pool, usage] of Object.entries(database.usage)) {
      for (const [state, count] of Object.entries(usage)) metrics.connections.set({ pool, state }, count);
    }
    // The other figures matter most while the database is away.
    const [queued, freshness] = await Promise.all([
      within(DATABASE_MILLIS, countQueued(database)).catch(() => NaN),
      within(DATABASE_MILLIS, readFreshness(database)).catch(() => []),
    ]);
    metrics.queued.set(queued);
    metrics.setFreshness(freshness);
    response.type(metrics.contentType).send(await metrics.text(reach));
  }
}
