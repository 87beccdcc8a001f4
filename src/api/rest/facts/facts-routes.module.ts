import { Module } from '@nestjs/common';
import { FactsModule } from '../../../facts/facts.module.js';
import { HistoryModule } from '../../../history/history.module.js';
import { FactsController } from './facts.controller.js';
import { FeedsController } from './feeds.controller.js';
import { SyncController } from './sync.controller.js';

@Module({ imports: [FactsModule, HistoryModule], controllers: [FactsController, FeedsController, SyncController] })
export class FactsRoutesModule {}
