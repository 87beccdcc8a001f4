import { setTimeout as sleep } from 'node:timers/promises';

/** Stops waiting for `work` after that long. The work itself goes on. */
export async function within<T>(millis: number, work: Promise<T>): Promise<T> {
  const timer = new AbortController();
  const late = sleep(millis, undefined, { signal: timer.signal }).then(() => Promise.reject(new Error('It is late.')));
  try {
    return await Promise.race([work, late]);
  } finally {
    timer.abort();
  }
}
