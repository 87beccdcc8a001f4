import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { ProcessingModule } from '../processing/processing.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { CorrectionsService } from './corrections.service.js';
import { FeedsService } from './feeds.service.js';
import { Layouts } from './layouts.js';
import { LookupsService } from './lookups.service.js';
import { OriginsService } from './origins.service.js';
import { RowsService } from './publishing/rows.service.js';
import { TrendsService } from './trends.service.js';
import { VersionsService } from './versions.service.js';

/** Lookups, queries, feeds and exports. */
const SERVICES = [
  LookupsService,
  VersionsService,
  FeedsService,
  CorrectionsService,
  OriginsService,
  RowsService,
  TrendsService,
];

@Module({
  imports: [PersistenceModule, ProcessingModule, WritingModule],
  providers: [Layouts, ...SERVICES],
  exports: SERVICES,
})
export class HistoryModule {}
