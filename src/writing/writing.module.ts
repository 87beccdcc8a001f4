import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { DimensionWrites } from './dimension-writes.js';
import { Threads } from './threads/threads.js';
import { Turns } from './turns.js';

/** The one way to change a dimension. */
@Module({
  imports: [PersistenceModule],
  providers: [DimensionWrites, Threads, Turns],
  exports: [DimensionWrites, Threads, Turns],
})
export class WritingModule {}
