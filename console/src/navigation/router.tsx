import { useMemo, type ComponentProps, type MouseEvent } from 'react';
import { Store, useStore } from '../store';
import { mayLeave } from './leaving';
import { withQuery, type Query } from './query';

const address = new Store(location.href);
addEventListener('popstate', () => {
  if (location.pathname === new URL(address.get()).pathname || mayLeave()) address.set(location.href);
  // The browser has gone back already, so to stay is to return.
  else history.pushState(null, '', address.get());
});

export function useAddress(): URL {
  const href = useStore(address);
  return useMemo(() => new URL(href), [href]);
}

const lastSearches = new Map<string, string>();

/** A page with the date, search and place that it had when a link last led away from it. */
export const asLastSeen = (path: string): string => path + (lastSearches.get(path) ?? '');

export function navigate(to: string, { replace = false } = {}): void {
  lastSearches.set(location.pathname, location.search);
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  address.set(location.href);
}

/** Puts a page's state in its address, so that it can be shared, without a step for the Back button. */
export function setQuery(query: Query): void {
  history.replaceState(null, '', withQuery(location.href, query));
  address.set(location.href);
}

export function useParameter(name: string): string {
  return useAddress().searchParams.get(name) ?? '';
}

export function Link({ to, ...rest }: { to: string } & ComponentProps<'a'>) {
  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (mayLeave()) navigate(to);
  }
  return <a href={to} onClick={follow} {...rest} />;
}
