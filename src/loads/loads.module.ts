import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { BatchesService } from './batches.service.js';
import { LoadRunner } from './load-runner.js';
import { LoadsService } from './loads.service.js';
import { QueueWorker } from './queue/queue-worker.js';

/** Batches, from their bodies to their commits, and the queue. */
@Module({
  imports: [WritingModule, PersistenceModule],
  providers: [LoadsService, BatchesService, LoadRunner, QueueWorker],
  exports: [LoadsService, BatchesService],
})
export class LoadsModule {}
