import { Module } from '@nestjs/common';
import { LoadsModule } from '../../../loads/loads.module.js';
import { LoadsController } from './loads.controller.js';
import { TrialsController } from './trials.controller.js';

@Module({ imports: [LoadsModule], controllers: [LoadsController, TrialsController] })
export class LoadsRoutesModule {}
