import type { Query } from './query';
import { setQuery, useParameter } from './router';

const PREFIX = 'page.';

/** A list's place, which the address holds as `page.<list>=<number>.<cursor>`. Without one, it is on page `usual`. */
export function usePage(list: string, usual = 1) {
  const place = useParameter(PREFIX + list);
  const [, digits = usual, cursor] = /^([1-9]\d*)\.(.*)$/.exec(place) ?? [];
  const number = Number(digits);
  const go = (to: string) => setQuery({ [PREFIX + list]: to });
  // A cursor leads only forwards, so the tab keeps the way back. Where it has none, that is the first page.
  const wayBack = (from: string) => `dimkeeper.before ${location.pathname} ${from}`;
  const before = sessionStorage.getItem(wayBack(place));
  return {
    number,
    cursor,
    back: () => go(before ?? ''),
    backSkips: before === null && number > 2,
    forward: (next: string) => {
      const to = `${number + 1}.${next}`;
      sessionStorage.setItem(wayBack(to), place);
      go(to);
    },
    /** For a list that is whole in memory. */
    turnTo: (to: number) => go(to === usual ? '' : `${to}.`),
  };
}

/** Sets what decides the rows of a page's lists, which then start from the top. */
export function setFilter(query: Query): void {
  const places = [...new URLSearchParams(location.search).keys()].filter((name) => name.startsWith(PREFIX));
  setQuery({ ...Object.fromEntries(places.map((name) => [name, undefined])), ...query });
}
