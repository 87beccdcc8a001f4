import { Module } from '@nestjs/common';
import { DimensionsController } from './dimensions.controller.js';

@Module({ controllers: [DimensionsController] })
export class DimensionsRoutesModule {}
