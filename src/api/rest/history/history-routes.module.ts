import { Module } from '@nestjs/common';
import { FactsModule } from '../../../facts/facts.module.js';
import { HistoryModule } from '../../../history/history.module.js';
import { LookupsController } from './lookups.controller.js';
import { RowsController } from './rows.controller.js';
import { VersionsController } from './versions.controller.js';

@Module({ imports: [FactsModule, HistoryModule], controllers: [LookupsController, VersionsController, RowsController] })
export class HistoryRoutesModule {}
