import { Injectable } from '@nestjs/common';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { Layout } from '../persistence/table/layout.js';
import { storedBytes } from '../persistence/table/upkeep.js';
import { Writing } from '../writing/writing.service.js';
import { job, type SealSummary } from './seal-members.js';

@Injectable()
export class SealsService {
  constructor(
    private readonly writing: Writing,
    private readonly database: Database,
  ) {}

  async seal(name: string, dryRun?: boolean): Promise<SealSummary> {
    const layout = new Layout(await readDimension(this.database, name));
    return this.writing.runJob([name], { dryRun }, job, { storedBytes: await storedBytes(this.database, layout) });
  }
}
