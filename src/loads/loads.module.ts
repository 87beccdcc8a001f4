import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { SourcesModule } from '../sources/sources.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { BatchesService } from './batches.service.js';
import { LoadRunner } from './load-runner.js';
import { LoadsService } from './loads.service.js';
import { PullsService } from './pulling/pulls.service.js';
import { QueueWorker } from './queue/queue-worker.js';

/** Batches, from their bodies to their commits, and the queue. */
@Module({
  imports: [SourcesModule, WritingModule, PersistenceModule],
  providers: [LoadsService, BatchesService, LoadRunner, QueueWorker, PullsService],
  exports: [PullsService, LoadsService, BatchesService],
})
export class LoadsModule {}
