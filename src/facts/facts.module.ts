import { Global, Module } from '@nestjs/common';
import { FactsService } from './facts.service.js';
import { FeedsService } from './feeds.service.js';
import { InferenceService } from './inference.service.js';
import { ResolveService } from './resolve.service.js';

const SERVICES = [FactsService, FeedsService, InferenceService, ResolveService];

@Global()
@Module({ providers: SERVICES, exports: SERVICES })
export class FactsModule {}
