import { Module } from '@nestjs/common';
import { GraphqlModule } from './api/graphql/graphql.module.js';
import { DimensionsRoutesModule } from './api/rest/dimensions/dimensions-routes.module.js';
import { FactsRoutesModule } from './api/rest/facts/facts-routes.module.js';
import { HistoryRoutesModule } from './api/rest/history/history-routes.module.js';
import { LoadsRoutesModule } from './api/rest/loads/loads-routes.module.js';
import { RepairRoutesModule } from './api/rest/repair/repair-routes.module.js';
import { RestModule } from './api/rest/rest.module.js';

// Express tries routes in this order, and lookups are the ones that come by the thousand.
const ROUTES = [
  HistoryRoutesModule,
  DimensionsRoutesModule,
  LoadsRoutesModule,
  FactsRoutesModule,
  RepairRoutesModule,
  RestModule,
  GraphqlModule,
];

/** The routes, each of which names the features that it serves. `createApp` adds the settings and the monitoring. */
@Module({ imports: ROUTES })
export class AppModule {}
