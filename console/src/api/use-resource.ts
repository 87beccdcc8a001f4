import { useEffect, useState } from 'react';
import { Store, useStore } from '../store';
import { apiKey } from './api-key';
import { problemOf } from './problem';
import { request } from './request';
import type { Problem } from './types';

export interface Resource<T> {
  /** The last answer, which stays while the next one is on its way. */
  data?: T;
  problem?: Problem;
  loading: boolean;
}

export type Fetcher<T> = (url: string, options: { signal: AbortSignal }) => Promise<T>;

const generation = new Store(0);

/** Fetches everything on the page again, after a write or a failure. */
export function refresh(): void {
  generation.set(generation.get() + 1);
}

apiKey.subscribe(refresh);

/** What the API answers at a URL. `fetcher` must be the same function at every render. */
export function useResource<T>(url: string, fetcher: Fetcher<T> = request): Resource<T> {
  const wanted = `${useStore(generation)} ${url}`;
  const [answer, setAnswer] = useState<{ to?: string; data?: T; problem?: Problem }>({});

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    fetcher(url, { signal }).then(
      (data) => signal.aborted || setAnswer({ to: wanted, data }),
      (error: unknown) => signal.aborted || setAnswer({ to: wanted, problem: problemOf(error) }),
    );
    return () => controller.abort();
  }, [url, wanted, fetcher]);

  const loading = answer.to !== wanted;
  return { data: answer.data, problem: loading ? undefined : answer.problem, loading };
}
