import { BUNDLE_TYPES, MEDIA_TYPES as ROW_TYPES } from '../model/file-names.js';

export { formatOf, isGzipped } from '../model/file-names.js';

export const MEDIA_TYPES = { ...ROW_TYPES, zip: BUNDLE_TYPES.zip, yaml: 'application/yaml' } as const;
export type Format = keyof typeof MEDIA_TYPES;

export const ROW_FORMATS = ['csv', 'tsv', 'json', 'ndjson', 'xlsx', 'parquet', 'zip'] as const;
