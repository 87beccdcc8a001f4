import { Module } from '@nestjs/common';
import { KeysModule } from '../keys/keys.module.js';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { ProcessingModule } from '../processing/processing.module.js';
import { Threads } from './threads/threads.js';
import { Workspaces } from './workspace.js';
import { Writing } from './writing.service.js';

/** The one way to change a dimension. */
@Module({
  imports: [ProcessingModule, KeysModule, PersistenceModule],
  providers: [Writing, Workspaces, Threads],
  exports: [Writing],
})
export class WritingModule {}
