import { Module } from '@nestjs/common';
import { Engine } from './engine.js';

/** The rules of history. This is their one file that knows Nest. */
@Module({ providers: [Engine], exports: [Engine] })
export class ProcessingModule {}
