import { Module } from '@nestjs/common';
import { GraphqlModule } from './api/graphql/graphql.module.js';
import { DimensionsRoutesModule } from './api/rest/dimensions/dimensions-routes.module.js';
import { FactsRoutesModule } from './api/rest/facts/facts-routes.module.js';
import { HistoryRoutesModule } from './api/rest/history/history-routes.module.js';
import { LoadsRoutesModule } from './api/rest/loads/loads-routes.module.js';
import { RepairRoutesModule } from './api/rest/repair/repair-routes.module.js';
import { RestModule } from './api/rest/rest.module.js';
import { DefinitionModule } from './definition/definition.module.js';
import { FactsModule } from './facts/facts.module.js';
import { HistoryModule } from './history/history.module.js';
import { LoadsModule } from './loads/loads.module.js';
import { RepairModule } from './repair/repair.module.js';

const SERVICES = [DefinitionModule, HistoryModule, LoadsModule, FactsModule, RepairModule];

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

/** The service's features. `createApp` gives them their settings and their database. */
@Module({ imports: [...SERVICES, ...ROUTES] })
export class AppModule {}
