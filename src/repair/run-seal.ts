import { readTimeParameter } from '../values/request-values.js';
import type { WriteJob } from '../writing/threads/job.js';
import { sealAll, sealAllBefore } from './seal-members.js';

export interface SealSummary {
  dimension: string;
  members: number;
  /** No batch up to this one can be reverted. A seal before a time does not move it. */
  sealedThrough: string | null;
}

export const job: WriteJob<{ before: string | undefined }, SealSummary> = {
  url: import.meta.url,
  async write({ before }, workspace) {
    const { dimension } = workspace;
    const members = await (before === undefined
      ? sealAll(workspace)
      : sealAllBefore(workspace, readTimeParameter(dimension.definition, 'before', before)));
    const { name, sealedThrough } = dimension;
    return { dimension: name, members, sealedThrough: sealedThrough > 0 ? String(sealedThrough) : null };
  },
};
