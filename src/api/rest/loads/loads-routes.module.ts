import { Module } from '@nestjs/common';
import { LoadsModule } from '../../../loads/loads.module.js';
import { LoadsController } from './loads.controller.js';

@Module({ imports: [LoadsModule], controllers: [LoadsController] })
export class LoadsRoutesModule {}
