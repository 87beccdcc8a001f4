import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { ProcessingModule } from '../processing/processing.module.js';
import { CorrectionsService } from './corrections.service.js';
import { FeedsService } from './feeds.service.js';
import { Layouts } from './layouts.js';
import { LookupsService } from './lookups.service.js';
import { VersionsService } from './versions.service.js';

/** Lookups, queries, feeds and exports. */
@Module({
  imports: [PersistenceModule, ProcessingModule],
  providers: [Layouts, LookupsService, VersionsService, FeedsService, CorrectionsService],
  exports: [LookupsService, VersionsService, FeedsService, CorrectionsService],
})
export class HistoryModule {}
