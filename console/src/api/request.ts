import { withQuery } from '../navigation/query';
import { authorization } from './api-key';
import { parseJson } from './json';
import { foreignAnswer, RequestFailure, UNREACHABLE } from './problem';
import type { Page, Problem } from './types';

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  headers?: Record<string, string>;
  body?: Blob | FormData | string;
  signal?: AbortSignal;
  /** Called with the share of the body that has been sent. */
  onUpload?: (share: number) => void;
}

/** Calls the API. It uses `XMLHttpRequest`, since `fetch` cannot tell how far an upload has come. */
export async function request<T>(url: string, options: RequestOptions = {}): Promise<T> {
  const answer = await send(url, options);
  return (answer.status === 204 ? undefined : await jsonOf(answer)) as T;
}

/** Saves an answer as a file. A link cannot, as it would carry neither the key nor the format. */
export async function download(url: string, type: string, name: string, { signal }: RequestOptions): Promise<void> {
  const answer = await send(url, { signal, headers: { Accept: type } });
  if (!answer.getResponseHeader('Content-Type')?.startsWith(type)) await jsonOf(answer);
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(answer.response as Blob),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function jsonOf(answer: XMLHttpRequest): Promise<unknown> {
  if (!answer.getResponseHeader('Content-Type')?.includes('json'))
    throw new RequestFailure(foreignAnswer(answer.status));
  const body = parseJson(await (answer.response as Blob).text());
  if (answer.status >= 400) throw new RequestFailure(body as Problem);
  return body;
}

export function postJson<T>(url: string, body: unknown, { signal, headers }: RequestOptions): Promise<T> {
  const type = body !== undefined && { 'Content-Type': 'application/json' };
  return request<T>(url, { method: 'POST', signal, headers: { ...type, ...headers }, body: JSON.stringify(body) });
}

const LARGEST_PAGE = 10_000;

/** Every item of a list, for one that is shown as a whole. */
export async function wholeList<T>(url: string, options: RequestOptions): Promise<T[]> {
  const pages: Page<T>[] = [];
  do {
    const after = pages.at(-1)?.next ?? undefined;
    pages.push(await request<Page<T>>(withQuery(url, { limit: LARGEST_PAGE, after }), options));
  } while (pages.at(-1)?.next);
  return pages.flatMap(({ items }) => items);
}

function send(url: string, { method = 'GET', headers, body, signal, onUpload }: RequestOptions) {
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open(method, url);
    xhr.responseType = 'blob';
    for (const [name, value] of Object.entries({ Accept: 'application/json', ...authorization(), ...headers })) {
      xhr.setRequestHeader(name, value);
    }
    if (onUpload) xhr.upload.onprogress = ({ loaded, total }) => onUpload(total ? loaded / total : 1);
    xhr.onload = () => resolve(xhr);
    xhr.onerror = xhr.onabort = () => reject(new RequestFailure(UNREACHABLE));
    signal?.addEventListener('abort', () => xhr.abort());
    xhr.send(body);
  });
}
