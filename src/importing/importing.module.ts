import { Module } from '@nestjs/common';
import { SourcesModule } from '../sources/sources.module.js';
import { WritingModule } from '../writing/writing.module.js';
import { ImportsService } from './imports.service.js';

/** Taking over an existing table. */
@Module({ imports: [SourcesModule, WritingModule], providers: [ImportsService], exports: [ImportsService] })
export class ImportingModule {}
