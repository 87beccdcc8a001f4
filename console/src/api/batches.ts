import { formatCount } from '../format/numbers';
import { batchUrl } from '../navigation/paths';
import { request } from './request';
import type { Batch } from './types';
import type { Progress, Task } from './use-action';

const POLL_INTERVAL = 400;

export const isPending = ({ status }: Batch): boolean => status === 'queued' || status === 'running';

export function progressOf({ status, progress }: Batch): Progress {
  if (status === 'queued') return { label: 'Waiting for earlier batches' };
  return { label: progress ? `Applying: ${progress.phase}, ${formatCount(progress.rows)} rows` : 'Applying' };
}

/** Follows a batch until it has been applied or has failed. */
export async function followBatch(batch: Batch, { signal, report }: Task): Promise<Batch> {
  let latest = batch;
  while (latest.id !== null && isPending(latest)) {
    report(progressOf(latest));
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
    latest = await request<Batch>(batchUrl(latest.id), { signal });
  }
  return latest;
}
