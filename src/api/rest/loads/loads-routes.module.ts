import { Module } from '@nestjs/common';
import { LoadsController } from './loads.controller.js';

@Module({ controllers: [LoadsController] })
export class LoadsRoutesModule {}
