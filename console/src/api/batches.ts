import { formatCount } from '../format/numbers';
import { batchUrl } from '../navigation/paths';
import { withQuery } from '../navigation/query';
import { underOneDefinition } from './definitions';
import { isOutage, problemOf, RequestFailure } from './problem';
import { request, postJson } from './request';
import type { Batch } from './types';
import type { Progress, Task } from './use-action';
import type { Write } from './use-write';

export const POLL_INTERVAL = 500;
/** How often a page looks for batches that others have sent. */
export const WATCH_INTERVAL = 4000;
const SENDINGS = 3;

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const isPending = ({ status }: Batch): boolean => status === 'queued' || status === 'running';

export function progressOf({ id, status, progress }: Batch): Progress {
  if (status === 'queued') return { label: `Batch ${id} waits for earlier batches` };
  const done =
    progress &&
    `: ${progress.phase}, ${formatCount(progress.rows)} ${progress.phase === 'reading' ? 'rows' : 'members'}`;
  return { label: `Batch ${id} is running${done ?? ''}` };
}

export const newIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Has a batch queued. Where the answer is lost it is sent again, and its key keeps it from being loaded twice. */
export async function queue<T>(
  key: string,
  task: Task,
  send: (headers: Record<string, string>) => Promise<T>,
): Promise<T> {
  for (let sending = 1; ; sending++) {
    try {
      return await send({ Prefer: 'respond-async', 'Idempotency-Key': key });
    } catch (error) {
      if (task.signal.aborted || sending === SENDINGS || !isOutage(problemOf(error))) throw error;
      task.report({ label: 'The answer was lost. Sending it again' });
      await pause(sending * POLL_INTERVAL);
    }
  }
}

/** Follows a batch until it has ended, through any outage. It throws if the batch was found `stale` in its turn. */
export async function followBatch(batch: Batch, { signal, report }: Task): Promise<void> {
  let latest = batch;
  for (let isHeard = true; latest.id !== null && isPending(latest);) {
    report(isHeard ? progressOf(latest) : { label: `Batch ${latest.id} is stored. Waiting for the service to answer` });
    await pause(POLL_INTERVAL);
    try {
      latest = await request<Batch>(batchUrl(latest.id), { signal });
      isHeard = true;
    } catch (error) {
      if (signal.aborted || !isOutage(problemOf(error))) throw error;
      isHeard = false;
    }
  }
  if (latest.error?.code === 'stale') throw new RequestFailure({ title: 'Nothing was applied', ...latest.error });
}

/** A batch that is made by one request with a JSON body, or none. */
export function batchWrite(dimension: string, url: string, body: unknown, then: (batch: Batch) => void): Write<Batch> {
  const key = newIdempotencyKey();
  return underOneDefinition<Batch>(dimension, {
    preview: (task) => postJson(withQuery(url, { dryRun: true }), body, task),
    async apply({ lastBatch }, { signal }) {
      const headers = { 'Idempotency-Key': `${key}-${lastBatch}` };
      then(await postJson(withQuery(url, { ifLastBatch: lastBatch }), body, { signal, headers }));
    },
  });
}
