import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { DefinitionChanges } from './definition-changes.js';

/** Registering a dimension, and changing its definition. */
@Module({ imports: [WritingModule, PersistenceModule], providers: [DefinitionChanges], exports: [DefinitionChanges] })
export class EvolvingModule {}
