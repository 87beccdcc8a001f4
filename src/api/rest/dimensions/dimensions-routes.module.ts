import { Module } from '@nestjs/common';
import { AuthoringController } from './authoring.controller.js';
import { DimensionsController } from './dimensions.controller.js';

@Module({ controllers: [DimensionsController, AuthoringController] })
export class DimensionsRoutesModule {}
