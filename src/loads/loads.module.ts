import { Module } from '@nestjs/common';
import { DefinitionModule } from '../definition/definition.module.js';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { SourcesModule } from '../sources/sources.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { BatchesService } from './batches.service.js';
import { LoadRunner } from './load-runner.js';
import { LoadsService } from './loads.service.js';
import { PullsService } from './pulling/pulls.service.js';
import { QueueWorker } from './queue/queue-worker.js';
import { TrialsService } from './trials.service.js';

/** Batches, from their bodies to their commits, and the queue. */
@Module({
  imports: [DefinitionModule, SourcesModule, WritingModule, PersistenceModule],
  providers: [LoadsService, BatchesService, LoadRunner, QueueWorker, PullsService, TrialsService],
  exports: [PullsService, LoadsService, BatchesService, TrialsService],
})
export class LoadsModule {}
