import { Module } from '@nestjs/common';
import { HistoryModule } from '../../../history/history.module.js';
import { ImportingModule } from '../../../importing/importing.module.js';
import { RepairModule } from '../../../repair/repair.module.js';
import { CorrectionsController } from './corrections.controller.js';
import { ErasuresController } from './erasures.controller.js';
import { MergesController } from './merges.controller.js';
import { RepairController } from './repair.controller.js';

@Module({
  imports: [HistoryModule, ImportingModule, RepairModule],
  controllers: [RepairController, ErasuresController, CorrectionsController, MergesController],
})
export class RepairRoutesModule {}
