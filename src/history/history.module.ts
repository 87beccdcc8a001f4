import { Global, Module } from '@nestjs/common';
import { Layouts } from './layouts.js';
import { LookupsService } from './lookups.service.js';
import { VersionsService } from './versions.service.js';

const SERVICES = [Layouts, LookupsService, VersionsService];

@Global()
@Module({ providers: SERVICES, exports: SERVICES })
export class HistoryModule {}
