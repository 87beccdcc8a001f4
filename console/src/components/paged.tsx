import { useState, type ReactNode } from 'react';
import type { Page } from '../api/types';
import { useResource } from '../api/use-resource';
import { formatCount } from '../format/numbers';
import { withQuery } from '../navigation/query';
import { Loaded } from './loaded';

interface PagedProps<T> {
  url: string;
  size?: number;
  empty: ReactNode;
  children: (items: T[]) => ReactNode;
}

/** One page of a list at a time, so that a long list costs what a short one does. */
export function Paged<T>({ url, size = 50, empty, children }: PagedProps<T>) {
  const [trail, setTrail] = useState({ url, cursors: [] as string[] });
  if (trail.url !== url) setTrail({ url, cursors: [] });
  const { cursors } = trail;
  const page = useResource<Page<T>>(withQuery(url, { limit: size, after: cursors.at(-1) }));
  const skipped = cursors.length * size;

  // The buttons are never `disabled`, which would take the keyboard's focus from them.
  const turn = (label: string, to: string[] | false) => (
    <button type="button" aria-disabled={!to} onClick={() => to && !page.loading && setTrail({ url, cursors: to })}>
      {label}
    </button>
  );

  return (
    <Loaded resource={page}>
      {({ items, next }) =>
        items.length === 0 && skipped === 0 ? (
          empty
        ) : (
          <>
            {children(items)}
            {(next !== null || skipped > 0) && (
              <nav className="pager" aria-label="Pages">
                <span role="status">
                  {formatCount(skipped + 1)} to {formatCount(skipped + items.length)}
                </span>
                {turn('Previous', skipped > 0 && cursors.slice(0, -1))}
                {turn('Next', next !== null && [...cursors, next])}
              </nav>
            )}
          </>
        )
      }
    </Loaded>
  );
}
