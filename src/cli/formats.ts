import { extname } from 'node:path';

export const MEDIA_TYPES = {
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  json: 'application/json',
  ndjson: 'application/x-ndjson',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  parquet: 'application/vnd.apache.parquet',
  yaml: 'application/yaml',
} as const;
export type Format = keyof typeof MEDIA_TYPES;

export const ROW_FORMATS = ['csv', 'tsv', 'json', 'ndjson', 'xlsx', 'parquet'] as const;

const OTHER_EXTENSIONS = new Map<string, Format>([
  ['txt', 'csv'],
  ['tab', 'tsv'],
  ['jsonl', 'ndjson'],
  ['yml', 'yaml'],
]);

export function isGzipped(path: string): boolean {
  return extname(path).toLowerCase() === '.gz';
}

/** Which of these formats the file's extension names, whether or not `.gz` follows it. */
export function formatOf<F extends Format>(path: string, formats: readonly F[]): F | undefined {
  const extension = extname(isGzipped(path) ? path.slice(0, -3) : path)
    .slice(1)
    .toLowerCase();
  const named = OTHER_EXTENSIONS.get(extension) ?? extension;
  return formats.find((format) => format === named);
}
