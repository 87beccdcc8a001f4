import { Global, Module } from '@nestjs/common';
import { FeedsService } from './feeds.service.js';

const services = [FeedsService];

@Global()
@Module({ providers: services, exports: services })
export class FactsModule {}
