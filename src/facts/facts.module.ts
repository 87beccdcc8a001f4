import { Module } from '@nestjs/common';
import { DefinitionModule } from '../definition/definition.module.js';
import { HistoryModule } from '../history/history.module.js';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { FactsService } from './facts.service.js';
import { InferenceService } from './inference.service.js';
import { ResolveService } from './resolve.service.js';
import { SyncService } from './syncing/sync.service.js';

/** Fact files, fact tables and placeholders. */
@Module({
  imports: [DefinitionModule, HistoryModule, WritingModule, PersistenceModule],
  providers: [FactsService, InferenceService, ResolveService, SyncService],
  exports: [FactsService, InferenceService, ResolveService, SyncService],
})
export class FactsModule {}
