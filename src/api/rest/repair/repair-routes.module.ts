import { Module } from '@nestjs/common';
import { ErasuresController } from './erasures.controller.js';
import { RepairController } from './repair.controller.js';

@Module({ controllers: [RepairController, ErasuresController] })
export class RepairRoutesModule {}
