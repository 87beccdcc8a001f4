import { Module } from '@nestjs/common';
import { LookupsController } from './lookups.controller.js';
import { VersionsController } from './versions.controller.js';

@Module({ controllers: [LookupsController, VersionsController] })
export class HistoryRoutesModule {}
