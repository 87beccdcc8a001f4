import { Module } from '@nestjs/common';
import { FactsController } from './facts.controller.js';
import { FeedsController } from './feeds.controller.js';

@Module({ controllers: [FactsController, FeedsController] })
export class FactsRoutesModule {}
