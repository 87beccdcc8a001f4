import type { Limits } from '../config/limits.js';
import { invalidRequest } from '../model/errors.js';
import type { RowOptions, SpooledBody } from '../model/rows.js';
import type { Json } from '../values/json.js';
import { openDelimited } from './delimited/open-delimited.js';
import { DebeziumRecords } from './json/debezium-records.js';
import { JsonRecords } from './json/json-records.js';
import { MEDIA_TYPES } from './media-types.js';
import { withTrueType } from './parts/json-part.js';
import { PartRecords } from './parts/part-records.js';
import type { Records } from './records.js';
import { TABLE_ROWS, TableRecords } from './table-records.js';

type Options = Pick<RowOptions, 'delimiter' | 'quote' | 'escape' | 'fields' | 'sheet' | 'envelope'>;

/** The formats that each option is for. */
const OPTION_FORMATS: Record<keyof Options, string[]> = {
  delimiter: [MEDIA_TYPES.csv, MEDIA_TYPES.tsv],
  quote: [MEDIA_TYPES.csv, MEDIA_TYPES.tsv],
  escape: [MEDIA_TYPES.csv, MEDIA_TYPES.tsv],
  fields: [MEDIA_TYPES.csv, MEDIA_TYPES.tsv, MEDIA_TYPES.xlsx],
  sheet: [MEDIA_TYPES.xlsx],
  envelope: [MEDIA_TYPES.json, MEDIA_TYPES.ndjson],
};

/** The one way in for batches, imports and fact files. A header is the first row that holds `keyFields`. */
export async function openRecords(
  body: SpooledBody,
  keyFields: readonly string[],
  options: Options & Pick<RowOptions, 'formatDefaults'> & { flatten?: (row: Json) => Json },
  limits: Limits,
): Promise<Records> {
  if (body.parts) {
    const open = async (part: SpooledBody) =>
      openRecords(await withTrueType(part, keyFields, limits), keyFields, options, limits);
    return PartRecords.open(body, open, limits);
  }
  if (body.mediaType === TABLE_ROWS) return TableRecords.open(body, limits);
  for (const [option, formats] of Object.entries(OPTION_FORMATS)) {
    if (options[option as keyof Options] === undefined || formats.includes(body.mediaType)) continue;
    throw invalidRequest(
      `\`${option}\` does not go with ${body.mediaType}.`,
      `Leave it out, or set Content-Type to ${formats.join(' or ')}.`,
    );
  }
  const { formatDefaults: usual = {} } = options;
  switch (body.mediaType) {
    case MEDIA_TYPES.json:
    case MEDIA_TYPES.ndjson:
      return options.envelope ? new DebeziumRecords(body, limits) : new JsonRecords(body, limits, options.flatten);
    // These two are loaded on demand, so that a thread that reads text starts quickly.
    case MEDIA_TYPES.xlsx: {
      const { openWorkbook } = await import('./xlsx/open-workbook.js');
      return openWorkbook(body, keyFields, { ...options, sheet: options.sheet ?? usual.sheet }, limits);
    }
    case MEDIA_TYPES.parquet:
      return (await import('./parquet/open-parquet.js')).openParquet(body, limits);
    default: {
      // The type of a TSV file names its delimiter.
      const delimiter = options.delimiter ?? (body.mediaType === MEDIA_TYPES.csv ? usual.delimiter : undefined);
      const text = { ...body, charset: body.charset ?? usual.charset };
      return openDelimited(text, keyFields, { ...options, delimiter }, limits);
    }
  }
}
