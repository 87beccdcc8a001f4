import { useEffect, useEffectEvent, useState } from 'react';
import { Store, useStore } from '../store';
import { apiKey } from './api-key';
import { isOutage, problemOf } from './problem';
import { request } from './request';
import type { Problem } from './types';

export interface Resource<T> {
  /** The last answer, which stays while the next one is on its way, and through an outage. */
  data?: T;
  problem?: Problem;
  loading: boolean;
}

export interface ResourceOptions<T> {
  fetcher?: (url: string, options: { signal: AbortSignal }) => Promise<T>;
  /** In how many milliseconds to ask again, for an answer that changes by itself. */
  again?: (data: T) => number | false;
}

const generation = new Store(0);

/** Fetches everything on the page again, after a write or a failure. */
export function refresh(): void {
  generation.set(generation.get() + 1);
}

apiKey.subscribe(refresh);

/** What the API answers at a URL. */
export function useResource<T>(url: string, { fetcher = request, again }: ResourceOptions<T> = {}): Resource<T> {
  const wanted = `${useStore(generation)} ${url}`;
  const [answer, setAnswer] = useState<{ to?: string; url?: string; data?: T; problem?: Problem }>({});
  const [round, setRound] = useState(0);

  const ask = useEffectEvent(async (signal: AbortSignal) => {
    const next = await fetcher(url, { signal }).then(
      (data) => ({ data }),
      (error: unknown) => {
        const problem = problemOf(error);
        return { problem, data: isOutage(problem) && answer.url === url ? answer.data : undefined };
      },
    );
    if (signal.aborted) return;
    setAnswer({ to: wanted, url, ...next });
    const pause = next.data !== undefined && again?.(next.data);
    if (pause) setTimeout(() => whenVisible(() => signal.aborted || setRound(round + 1)), pause);
  });

  useEffect(() => {
    const controller = new AbortController();
    void ask(controller.signal);
    return () => controller.abort();
  }, [wanted, round]);

  const loading = answer.to !== wanted;
  return { data: answer.data, problem: loading ? undefined : answer.problem, loading };
}

/** A tab that is left open in the background asks nothing of the service. */
function whenVisible(then: () => void): void {
  if (document.hidden) document.addEventListener('visibilitychange', then, { once: true });
  else then();
}
