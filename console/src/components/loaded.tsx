import type { ReactNode } from 'react';
import { refresh, type Resource } from '../api/use-resource';
import { ProblemView } from './problem-view';

interface LoadedProps<T> {
  resource: Resource<T>;
  children: (data: T) => ReactNode;
}

/** A resource's loading and error states. Its last answer stays in place while the next one is fetched. */
export function Loaded<T>({ resource: { data, problem, loading }, children }: LoadedProps<T>) {
  const failure = problem && <ProblemView problem={problem} onRetry={refresh} />;
  if (data === undefined) return failure ?? <Skeleton />;
  return (
    <div className="loaded" aria-busy={loading}>
      {failure}
      {children(data)}
    </div>
  );
}

export function Skeleton() {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}
