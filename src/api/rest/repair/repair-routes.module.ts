import { Module } from '@nestjs/common';
import { ImportingModule } from '../../../importing/importing.module.js';
import { RepairModule } from '../../../repair/repair.module.js';
import { ErasuresController } from './erasures.controller.js';
import { RepairController } from './repair.controller.js';

@Module({ imports: [ImportingModule, RepairModule], controllers: [RepairController, ErasuresController] })
export class RepairRoutesModule {}
