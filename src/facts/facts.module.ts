import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { FactsService } from './facts.service.js';
import { InferenceService } from './inference.service.js';
import { ResolveService } from './resolve.service.js';

/** Fact files and placeholders. */
@Module({
  imports: [HistoryModule, WritingModule, PersistenceModule],
  providers: [FactsService, InferenceService, ResolveService],
  exports: [FactsService, InferenceService, ResolveService],
})
export class FactsModule {}
