import { Injectable, Module } from '@nestjs/common';
import { AbstractGraphQLDriver, GraphQLModule } from '@nestjs/graphql';
import { DefinitionModule } from '../../definition/definition.module.js';
import { EvolvingModule } from '../../evolving/evolving.module.js';
import { FactsModule } from '../../facts/facts.module.js';
import { HistoryModule } from '../../history/history.module.js';
import { LoadsModule } from '../../loads/loads.module.js';
import { RepairModule } from '../../repair/repair.module.js';
import { GraphqlController } from './graphql.controller.js';
import { BatchesResolver } from './resolvers/batches.resolver.js';
import { CatalogueResolver } from './resolvers/catalogue.resolver.js';
import { HistoryResolver } from './resolvers/history.resolver.js';
import { MergesResolver } from './resolvers/merges.resolver.js';
import { RepairResolver } from './resolvers/repair.resolver.js';
import { Servers } from './servers.js';

/** Nest's Apollo driver serves one schema for good. This one only has the fixed schema built, for `Servers`. */
@Injectable()
class SchemaOnlyDriver extends AbstractGraphQLDriver {
  start = () => Promise.resolve();
  stop = () => Promise.resolve();
}

@Module({
  imports: [
    GraphQLModule.forRoot({ driver: SchemaOnlyDriver, autoSchemaFile: true }),
    DefinitionModule,
    EvolvingModule,
    FactsModule,
    HistoryModule,
    LoadsModule,
    RepairModule,
  ],
  controllers: [GraphqlController],
  providers: [Servers, HistoryResolver, BatchesResolver, CatalogueResolver, RepairResolver, MergesResolver],
})
export class GraphqlModule {}
