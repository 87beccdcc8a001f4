import { withQuery, type Query } from './query';

/** A page of the console about a dimension. */
export function dimensionPath(name: string, page = '', query: Query = {}): string {
  return withQuery(`/dimensions/${encodeURIComponent(name)}${page && `/${page}`}`, query);
}

export function batchPath(id: string, page = '', query: Query = {}): string {
  return withQuery(`/batches/${encodeURIComponent(id)}${page && `/${page}`}`, query);
}

/** The API's routes are laid out as the console's pages are, under its version. */
export const dimensionUrl: typeof dimensionPath = (...parts) => `/v1${dimensionPath(...parts)}`;
export const batchUrl: typeof batchPath = (...parts) => `/v1${batchPath(...parts)}`;
