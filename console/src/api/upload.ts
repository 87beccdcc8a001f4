import { isGzipped } from '../../../src/model/file-names';
import { withQuery } from '../navigation/query';
import { FILE_TYPES, formatOfFile, readingFor, type Reading } from './reading';
import { request } from './request';
import type { Task } from './use-action';

export interface Upload {
  file: File;
  reading: Reading;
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
  return request<T>(withQuery(url, query), {
    method: 'POST',
    body: file,
    signal: task.signal,
    headers: {
      'Content-Type': charset ? `${type}; charset=${charset}` : type,
      ...(isGzipped(file.name) && { 'Content-Encoding': 'gzip' }),
      ...headers,
    },
    onUpload: (share) => task.report(share < 1 ? { label: `Sending ${file.name}`, share } : { label: then }),
  });
}
