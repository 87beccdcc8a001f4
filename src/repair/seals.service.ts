import { Injectable } from '@nestjs/common';
import type { BatchSummary } from '../model/batch.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { Layout } from '../persistence/table/layout.js';
import { storedBytes } from '../persistence/table/upkeep.js';
import { Writing } from '../writing/writing.service.js';
import type { RevertOptions } from './reverts.service.js';
import { job as sealJob, type SealSummary } from './run-seal.js';
import { job as unsealJob } from './run-unseal.js';

export interface SealOptions {
  dryRun?: boolean | undefined;
  /** A date or a time, as the caller gave it. Without it, all is sealed. */
  before?: string | undefined;
}

@Injectable()
export class SealsService {
  constructor(
    private readonly writing: Writing,
    private readonly database: Database,
  ) {}

  async seal(name: string, { dryRun, before }: SealOptions): Promise<SealSummary> {
    return this.writing.runJob([name], { dryRun }, sealJob, { before, storedBytes: await this.sizeOf(name) });
  }

  /** Turns sealed versions into ordinary observations. It is a batch of its own. */
  async unseal(name: string, { dryRun, label, sentBy, ifLastBatch }: RevertOptions): Promise<BatchSummary> {
    const request = { label: label ?? null, sentBy, ifLastBatch, storedBytes: await this.sizeOf(name) };
    return this.writing.runJob([name], { dryRun }, unsealJob, request);
  }

  private async sizeOf(name: string): Promise<number> {
    return storedBytes(this.database, new Layout(await readDimension(this.database, name)));
  }
}
