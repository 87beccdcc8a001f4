import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import { Admission } from '../definition/admission.js';
import { alreadyRegistered } from '../definition/registration.js';
import type { BatchSummary } from '../model/batch.js';
import type { Reach } from '../model/reach.js';
import { type BatchResult, summaryOf } from '../writing/run-batch.js';
import { Writing } from '../writing/writing.service.js';
import { checkRequest, type LoadRequest } from './load-request.js';
import { job } from './run-load.js';

export type TrialRequest = Pick<LoadRequest, 'dimension' | 'body' | 'parameters' | 'sentBy'>;

/** Rehearses a first load on a definition that is not registered. */
@Injectable()
export class TrialsService {
  constructor(
    private readonly admission: Admission,
    private readonly writing: Writing,
    private readonly limits: Limits,
  ) {}

  /** Refuses a trial for what is wrong whatever its definition and its file. */
  async foresee(request: Omit<TrialRequest, 'body'>): Promise<void> {
    checkRequest(request);
    if (await this.admission.standing(request.dimension)) throw alreadyRegistered(request.dimension);
  }

  /** `sent` is what `parseDefinition` gives. */
  async run(request: TrialRequest, sent: unknown, reach: Reach): Promise<BatchSummary> {
    await this.foresee(request);
    const onTrial = await this.admission.admit(request.dimension, sent, reach);
    const task = { ...request, parameters: { ...request.parameters, dryRun: true }, limits: this.limits };
    // A dry run is never a retry, and waits behind no queue.
    return summaryOf((await this.writing.runJob([request.dimension], { onTrial }, job, task)) as BatchResult);
  }
}
