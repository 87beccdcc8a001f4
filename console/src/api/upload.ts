import { isGzipped } from '../../../src/model/file-names';
import { withQuery } from '../navigation/query';
import { RequestFailure } from './problem';
import { FILE_TYPES, formatOfFile, readingFor, type Reading } from './reading';
import { request, type RequestOptions } from './request';
import type { Batch } from './types';
import type { Task } from './use-action';

export interface Upload {
  file: File;
  reading: Reading;
}

/** A browser will not send a file that has changed since it was chosen, and that looks like a failure of the network. */
async function post<T>(url: string, file: File, options: RequestOptions): Promise<T> {
  try {
    return await request<T>(url, options);
  } catch (error) {
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new RequestFailure({
          code: 'file_changed',
          title: 'The file has changed',
          detail: `${file.name} was changed or moved after you chose it.`,
          hint: 'Drop or choose it again.',
        });
      });
    throw error;
  }
}

const reporting = (file: File, task: Task, then: string) => ({
  method: 'POST' as const,
  signal: task.signal,
  onUpload: (share: number) => task.report(share < 1 ? { label: `Sending ${file.name}`, share } : { label: then }),
});

/** A dry run of a first load, under a definition that is not registered. */
export function sendTrial(url: string, definition: string, { file, reading }: Upload, task: Task): Promise<Batch> {
  const { charset, ...query } = readingFor(file, reading);
  const body = new FormData();
  body.set('definition', definition);
  if (charset) body.set('charset', charset);
  body.set('file', file);
  return post(withQuery(url, query), file, { ...reporting(file, task, 'Trying the load'), body });
}

/** Posts a file, and reports how far it has come. `then` says what happens once it is sent. */
export function sendFile<T>(
  url: string,
  { file, reading }: Upload,
  task: Task,
  then: string,
  headers = {},
): Promise<T> {
  const { charset, ...query } = readingFor(file, reading);
  const type = FILE_TYPES[formatOfFile(file)];
  return post<T>(withQuery(url, query), file, {
    ...reporting(file, task, then),
    body: file,
    headers: {
      'Content-Type': charset ? `${type}; charset=${charset}` : type,
      ...(isGzipped(file.name) && { 'Content-Encoding': 'gzip' }),
      ...headers,
    },
  });
}
