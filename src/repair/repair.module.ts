import { Global, Module } from '@nestjs/common';
import { DefinitionChanges } from './definition-changes.js';
import { DimensionWrites } from './dimension-writes.js';
import { ErasuresService } from './erasures.service.js';
import { ImportsService } from './imports.service.js';
import { RevertsService } from './reverts.service.js';
import { SealsService } from './seals.service.js';
import { VerifyService } from './verify.service.js';

const SERVICES = [DefinitionChanges, ErasuresService, ImportsService, RevertsService, SealsService, VerifyService];

@Global()
@Module({ providers: [...SERVICES, DimensionWrites], exports: SERVICES })
export class RepairModule {}
