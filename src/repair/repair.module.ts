import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { ProcessingModule } from '../processing/processing.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { ErasuresService } from './erasures.service.js';
import { MergesService } from './merges.service.js';
import { RevertsService } from './reverts.service.js';
import { SealsService } from './seals.service.js';
import { VerifyService } from './verify.service.js';

/** Reverts, merges, seals, erasures and verifying. */
@Module({
  imports: [WritingModule, ProcessingModule, PersistenceModule],
  providers: [ErasuresService, MergesService, RevertsService, SealsService, VerifyService],
  exports: [ErasuresService, MergesService, RevertsService, SealsService, VerifyService],
})
export class RepairModule {}
