import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { BatchSummary } from '../model/batch.js';
import { Reach } from '../model/reach.js';
import type { SpooledBody } from '../model/rows.js';
import type { TablePlace } from '../model/table-place.js';
import type { OpenTable } from '../sources/open-table.js';
import { Sources } from '../sources/sources.service.js';
import { tableLines } from '../sources/table-lines.js';
import { summaryOf } from '../writing/run-batch.js';
import { Writing } from '../writing/writing.service.js';
import type { ImportParameters } from './imported-row.js';
import { job } from './run-import.js';

@Injectable()
export class ImportsService {
  constructor(
    private readonly writing: Writing,
    private readonly sources: Sources,
    private readonly limits: Limits,
  ) {}

  async import(
    name: string,
    body: SpooledBody,
    parameters: ImportParameters,
    sentBy: string | null,
  ): Promise<BatchSummary> {
    const task = { body, parameters, sentBy, limits: this.limits };
    return summaryOf(await this.writing.runJob([name], { dryRun: parameters.dryRun }, job, task));
  }

  importTable(
    name: string,
    place: TablePlace,
    parameters: ImportParameters,
    sentBy: string | null,
    reach: Reach,
  ): Promise<BatchSummary> {
    const lines = (table: OpenTable) => tableLines(table, { columns: table.columns }, this.limits);
    return this.sources.spooled(place, reach, lines, (body) => this.import(name, body, parameters, sentBy));
  }
}
