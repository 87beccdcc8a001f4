import { Module } from '@nestjs/common';
import { DefinitionModule } from '../definition/definition.module.js';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { Sources } from './sources.service.js';
import { TableSuggestions } from './table-suggestions.js';

/** Reading the user's tables. */
@Module({
  imports: [DefinitionModule, PersistenceModule],
  providers: [Sources, TableSuggestions],
  exports: [Sources, TableSuggestions],
})
export class SourcesModule {}
