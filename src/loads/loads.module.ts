import { Global, Module } from '@nestjs/common';
import { BatchesService } from './batches.service.js';
import { LoadRunner } from './load-runner.js';
import { LoadsService } from './loads.service.js';
import { QueueWorker } from './queue/queue-worker.js';
import { Threads } from './threads/threads.js';
import { Turns } from './turns.js';

const SERVICES = [LoadsService, BatchesService, Threads, Turns];

@Global()
@Module({ providers: [...SERVICES, LoadRunner, QueueWorker], exports: SERVICES })
export class LoadsModule {}
