import { AsyncLocalStorage } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';
import { DimkeeperError } from '../model/errors.js';

const LINGER_MILLIS = 3_600_000;

const departures = new AsyncLocalStorage<AbortSignal>();
let waiting = 0;

/** Fires when the caller of the present work has gone. Only long reads heed it: a write goes on to its end. */
export const callerDeparture = (): AbortSignal | undefined => departures.getStore();

/** Starts `work` for a caller. `ended` settles once that is done, with whether the caller has left before its answer. */
export function forCaller(ended: Promise<boolean>, work: () => void): void {
  const departure = new AbortController();
  // One GraphQL query may have many reads.
  setMaxListeners(0, departure.signal);
  waiting++;
  void ended.then((hasLeft) => {
    // Work that is still on its way must find the signal, so a caller that has left is counted a while longer.
    if (!hasLeft) return forget();
    departure.abort(new DimkeeperError('cancelled', { detail: 'The caller has gone.', hint: 'Ask again.' }));
    setTimeout(forget, LINGER_MILLIS).unref();
  });
  departures.run(departure.signal, work);
}

/** Before Node 24 the storage slows every promise while it is on, those of lookups too. */
function forget(): void {
  if (--waiting === 0) departures.disable();
}
