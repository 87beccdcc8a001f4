import type { ReactNode } from 'react';
import type { Page } from '../api/types';
import { useResource, type ResourceOptions } from '../api/use-resource';
import { formatCount } from '../format/numbers';
import { usePage } from '../navigation/paging';
import { withQuery } from '../navigation/query';
import { Loaded } from './loaded';

interface PagedProps<T> extends ResourceOptions<Page<T>> {
  /** What the address calls this list. */
  name: string;
  url: string;
  size?: number;
  empty: ReactNode;
  children: (items: T[]) => ReactNode;
}

/** One page of a list at a time, so that a long list costs what a short one does. */
export function Paged<T>({ name, url, size = 50, empty, children, ...options }: PagedProps<T>) {
  const { number, cursor, back, backSkips, forward } = usePage(name);
  const page = useResource<Page<T>>(withQuery(url, { limit: size, after: cursor }), options);
  const skipped = (number - 1) * size;
  return (
    <Loaded resource={page}>
      {({ items, next }) =>
        items.length === 0 && number === 1 ? (
          empty
        ) : (
          <>
            {children(items)}
            <Pager
              name={name}
              shown={`${formatCount(skipped + 1)} to ${formatCount(skipped + items.length)}`}
              backLabel={backSkips ? 'First page' : undefined}
              onBack={number > 1 && back}
              onForward={next !== null && (() => page.loading || forward(next))}
            />
          </>
        )
      }
    </Loaded>
  );
}

const ROWS_AT_ONCE = 100;

interface PagedRowsProps<T> extends Pick<PagedProps<T>, 'name' | 'children'> {
  rows: T[];
  /** The row whose page is shown until another is turned to. */
  opensAt?: T;
}

/** The same for a list that is whole in memory. */
export function PagedRows<T>({ name, rows, opensAt, children }: PagedRowsProps<T>) {
  const page = usePage(name, opensAt ? Math.floor(rows.indexOf(opensAt) / ROWS_AT_ONCE) + 1 : 1);
  const number = Math.min(page.number, Math.ceil(rows.length / ROWS_AT_ONCE));
  const [start, end] = [(number - 1) * ROWS_AT_ONCE, Math.min(rows.length, number * ROWS_AT_ONCE)];
  return (
    <div>
      {children(rows.slice(start, end))}
      <Pager
        name={name}
        shown={`${formatCount(start + 1)} to ${formatCount(end)} of ${formatCount(rows.length)}`}
        onBack={number > 1 && (() => page.turnTo(number - 1))}
        onForward={end < rows.length && (() => page.turnTo(number + 1))}
      />
    </div>
  );
}

interface PagerProps {
  name: string;
  shown: string;
  backLabel?: string;
  onBack: (() => void) | false;
  onForward: (() => void) | false;
}

function Pager({ name, shown, backLabel = 'Previous', onBack, onForward }: PagerProps) {
  if (!onBack && !onForward) return null;
  // The buttons are never `disabled`, which would take the keyboard's focus from them.
  return (
    <nav className="pager" aria-label={`Pages of ${name}`}>
      <span role="status">{shown}</span>
      <button type="button" aria-disabled={!onBack} onClick={onBack || undefined}>
        {backLabel}
      </button>
      <button type="button" aria-disabled={!onForward} onClick={onForward || undefined}>
        Next
      </button>
    </nav>
  );
}
