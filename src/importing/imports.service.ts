import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { BatchSummary } from '../model/batch.js';
import type { SpooledBody } from '../model/rows.js';
import { summaryOf } from '../writing/run-batch.js';
import { Writing } from '../writing/writing.service.js';
import type { ImportParameters } from './imported-row.js';
import { job } from './run-import.js';

@Injectable()
export class ImportsService {
  constructor(
    private readonly writing: Writing,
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
}
