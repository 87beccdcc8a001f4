import { invalidRequest } from './errors.js';

export const DEFAULT_PAGE_SIZE = 100;
export const MAX_PAGE_SIZE = 10_000;

export interface PageRequest {
  limit?: number | undefined;
  /** The `next` of the page before. */
  after?: string | undefined;
}

/** Up to `limit` rows of a list, from after a place on. */
export interface Slice<Place> {
  after: Place | null;
  limit: number;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

/** A page as services give it. GraphQL shows a cursor for each item; JSON leaves the function out. */
export interface CursorPage<T> extends Page<T> {
  cursorAt: (index: number) => string;
}

/** A place in a list: the values that it is sorted by. */
export type CursorParts = (string | null)[];

/** `list` names the kind of list, so that a cursor of another kind is refused. */
export function encodeCursor(list: string, parts: CursorParts): string {
  return Buffer.from(JSON.stringify([list, ...parts])).toString('base64url');
}

/** A client can forge a cursor, so `fits` must check that the parts are safe to cast in SQL. */
export function decodeCursor<P extends CursorParts>(
  list: string,
  cursor: string,
  fits: (parts: CursorParts) => boolean,
): P {
  const [kind, ...parts] = parseList(Buffer.from(cursor, 'base64url').toString());
  if (kind === list && parts.every((part) => part === null || typeof part === 'string') && fits(parts))
    return parts as P;
  throw invalidRequest(
    '`after` is not a cursor of this list.',
    'Pass the cursor of the page before, unchanged, or leave out `after` to start at the top.',
  );
}

export const listOfCursor = (cursor: string): unknown => parseList(Buffer.from(cursor, 'base64url').toString())[0];

/** For `decodeCursor`: whether the parts are `count` whole numbers that fit a `bigint`. */
export function areIds(count: number): (parts: CursorParts) => boolean {
  return (parts) => parts.length === count && parts.every((part) => /^-?\d{1,18}$/.test(part ?? ''));
}

/** Checks a page's size. `name` is the parameter that gave it. */
export function pageSize(limit: number | null | undefined, name = 'limit', least = 1): number {
  if (limit === undefined || limit === null) return DEFAULT_PAGE_SIZE;
  if (Number.isInteger(limit) && limit >= least && limit <= MAX_PAGE_SIZE) return limit;
  throw invalidRequest(
    `\`${name}\` is ${limit}.`,
    `Give a whole number from ${least} to ${MAX_PAGE_SIZE}, and page through the rest with \`after\`.`,
  );
}

/** The page in `found`, which was read with `LIMIT size + 1` to learn whether more follow. */
export function pageOf<T>(found: T[], size: number, cursorOf: (item: T) => string): CursorPage<T> {
  const items = found.slice(0, size);
  const cursorAt = (index: number) => cursorOf(items[index]!);
  return { items, next: found.length > size ? cursorAt(size - 1) : null, cursorAt };
}

export function mapPage<T, U>(page: CursorPage<T>, show: (item: T) => U): CursorPage<U> {
  return { ...page, items: page.items.map((item) => show(item)) };
}

function parseList(text: string): unknown[] {
  try {
    const value: unknown = JSON.parse(text);
    return Array.isArray(value) ? value : [];
  } catch {
    return [];
  }
}
