import { Injectable } from '@nestjs/common';
import { Writing } from '../writing/writing.service.js';
import { sealAll } from './sealing.js';

export interface SealSummary {
  dimension: string;
  members: number;
  /** The last batch that can no longer be reverted. */
  sealedThrough: string | null;
}

@Injectable()
export class SealsService {
  constructor(private readonly writing: Writing) {}

  seal(name: string, dryRun?: boolean): Promise<SealSummary> {
    return this.writing.run(name, { dryRun }, async (workspace) => {
      const members = await sealAll(workspace);
      const { sealedThrough } = workspace.dimension;
      return { dimension: name, members, sealedThrough: sealedThrough > 0 ? String(sealedThrough) : null };
    });
  }
}
