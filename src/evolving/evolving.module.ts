import { Module } from '@nestjs/common';
import { DefinitionModule } from '../definition/definition.module.js';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { DefinitionChanges } from './definition-changes.js';

/** Registering a dimension, and changing its definition. */
@Module({
  imports: [DefinitionModule, WritingModule, PersistenceModule],
  providers: [DefinitionChanges],
  exports: [DefinitionChanges],
})
export class EvolvingModule {}
