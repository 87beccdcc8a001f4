import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { FactsModule } from '../../facts/facts.module.js';
import { PersistenceModule } from '../../persistence/persistence.module.js';
import { AccessGuard } from '../http/access.js';
import { KnownDimensionGuard } from '../http/known-dimension.guard.js';
import { NoQueryGuard } from '../http/no-query.guard.js';
import { ProblemFilter } from '../http/problem.filter.js';
import { QueryPipe } from '../http/query.pipe.js';
import { ReachGuard } from '../http/reach.guard.js';
import { CallerController } from './operations/caller.controller.js';
import { HealthController } from './operations/health.controller.js';
import { MetricsController } from './operations/metrics.controller.js';

/** What every route goes through, and the routes that are about the service itself. */
@Module({
  imports: [FactsModule, PersistenceModule],
  controllers: [HealthController, MetricsController, CallerController],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useClass: ReachGuard },
    { provide: APP_GUARD, useClass: NoQueryGuard },
    { provide: APP_GUARD, useClass: KnownDimensionGuard },
    { provide: APP_PIPE, useClass: QueryPipe },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class RestModule {}
