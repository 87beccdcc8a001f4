// What a file's name says of it. The command line and the console read names alike.

export const MEDIA_TYPES = {
  json: 'application/json',
  ndjson: 'application/x-ndjson',
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  parquet: 'application/vnd.apache.parquet',
} as const;

/** What holds several files that are one batch. */
export const BUNDLE_TYPES = { zip: 'application/zip', form: 'multipart/form-data' } as const;

const LITTER =
  /(^|\/)(__MACOSX\/.*|\._[^/]*|~\$[^/]*|[^/]*\.crc|\.DS_Store|Thumbs\.db|_SUCCESS|_(common_)?metadata|_(started|committed)_\w+)$/;

/** What Spark, Hadoop and desktops leave beside part files. Any other file may hold rows. */
export const isLitter = (path: string): boolean => LITTER.test(path);

const OTHER_EXTENSIONS = new Map(Object.entries({ txt: 'csv', tab: 'tsv', jsonl: 'ndjson', yml: 'yaml' }));

export const isGzipped = (name: string): boolean => /\.gz$/i.test(name);

/** Which of these formats the extension names, whether or not `.gz` follows it. */
export function formatOf<F extends string>(name: string, formats: readonly F[]): F | undefined {
  const extension = /\.(\w+?)(?:\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '';
  return formats.find((format) => format === (OTHER_EXTENSIONS.get(extension) ?? extension));
}

const DAY = String.raw`(?<!\d)((?:19|20)\d\d)([-_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`[T_ -]?([01]\d|2[0-3])[-_.:]?([0-5]\d)(?:[-_.:]?([0-5]\d))?(Z)?`;
export const DATE_IN_NAME = new RegExp(`${DAY}(?:${TIME})?(?!\\d)`, 'g');

/** The dates or times in a name such as `customers_2024-03-01.csv` or `20240301T0630.csv`. */
export function datesIn(name: string): string[] {
  return [...name.matchAll(DATE_IN_NAME)].map(
    ([, year, , month, day, hour, minute, seconds = '00', zone = '']) =>
      `${year}-${month}-${day}${hour ? `T${hour}:${minute}:${seconds}${zone}` : ''}`,
  );
}
