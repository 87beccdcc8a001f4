import { BUNDLE_TYPES, formatOf, isGzipped, MEDIA_TYPES } from '../../../src/model/file-names';
import { withQuery, type Query } from '../navigation/query';
import { request } from './request';
import type { Task } from './use-action';

/** How to read a file, where it does not say. An empty setting leaves it to the service. */
export type Reading = Partial<Record<'charset' | 'dateOrder' | 'decimalMark' | 'sheet', string>>;

export interface Upload {
  file: File;
  reading: Reading;
}

const TYPES = { ...MEDIA_TYPES, zip: BUNDLE_TYPES.zip };
const FORMATS = Object.keys(TYPES) as (keyof typeof TYPES)[];

/** A browser's own guess is no help: on Windows it calls a CSV file a workbook. */
export const formatOfFile = ({ name }: File) => formatOf(name, [...FORMATS, 'xls']) ?? 'csv';

/** Posts a file, and reports how far it has come. `then` says what happens once it is sent. */
export function sendFile<T>(
  url: string,
  { file, reading }: Upload,
  task: Task,
  then: string,
  headers = {},
): Promise<T> {
  const { charset, ...query } = reading;
  const format = formatOfFile(file);
  const type = format === 'xls' ? 'application/vnd.ms-excel' : TYPES[format];
  return request<T>(withQuery(url, query as Query), {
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
