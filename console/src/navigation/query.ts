export type Query = Record<string, string | number | boolean | readonly string[] | undefined>;

/** A URL with these parameters set, in place of any of their names. One that is undefined or empty is left out. */
export function withQuery(url: string, query: Query): string {
  const { pathname, searchParams } = new URL(url, location.origin);
  for (const [name, value] of Object.entries(query)) {
    searchParams.delete(name);
    if (typeof value === 'object') for (const part of value) searchParams.append(name, part);
    else if (value !== undefined && value !== '') searchParams.set(name, String(value));
  }
  return searchParams.size > 0 ? `${pathname}?${searchParams.toString()}` : pathname;
}
