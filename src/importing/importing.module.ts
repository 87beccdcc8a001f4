import { Module } from '@nestjs/common';
import { WritingModule } from '../writing/writing.module.js';
import { ImportsService } from './imports.service.js';

/** Taking over an existing table. */
@Module({ imports: [WritingModule], providers: [ImportsService], exports: [ImportsService] })
export class ImportingModule {}
