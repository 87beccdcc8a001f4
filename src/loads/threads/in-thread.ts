import { Worker } from 'node:worker_threads';
import { DimkeeperError } from '../../domain/errors.js';
import type { Reporter } from '../applying/load.js';
import type { LoadResult } from '../run-load.js';
import type { ThreadMessage, ThreadTask } from './messages.js';

/** Rows die young, and a nursery of this size lets them. A thread that outgrows the rest fails its batch alone. */
const HEAP = { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 2000 };

/** Applies a batch in a thread of its own, so that lookups are answered meanwhile. `report` may throw to end it. */
export function runInThread(task: ThreadTask, report: Reporter): Promise<LoadResult> {
  const thread = new Worker(new URL('load-thread.js', import.meta.url), { workerData: task, resourceLimits: HEAP });
  return new Promise((resolve, reject) => {
    const end = (error: Error) => void thread.terminate().finally(() => reject(error));
    thread.on('message', (message: ThreadMessage) => {
      if ('result' in message) return resolve(message.result);
      if ('refusal' in message) return reject(new DimkeeperError(message.refusal.code, message.refusal.details));
      try {
        report(message.progress);
      } catch (error) {
        end(error as Error);
      }
    });
    thread.on('error', (error: NodeJS.ErrnoException) => end(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge() : error));
  });
}

function tooLarge(): DimkeeperError {
  return new DimkeeperError('limit_exceeded', {
    detail: `The batch needs more than ${HEAP.maxOldGenerationSizeMb} MB of memory.`,
    hint: 'Nothing was changed. Split it, or write a Parquet file with smaller row groups.',
  });
}
