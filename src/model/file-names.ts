// What a file's name says of it.
import { isCalendarDay } from '../time/calendar.js';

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

const YEAR = String.raw`(?:19|20)\d\d`;
const PLAIN_DAY = String.raw`(?<year>${YEAR})(?<mark>[-_.]?)(?<month>0[1-9]|1[0-2])\k<mark>(?<day>0[1-9]|[12]\d|3[01])`;
// Without marks, digits such as 20241399 are more likely an id than a mistyped date.
const MARKED_DAY = String.raw`(?<year>${YEAR})(?<mark>[-_.])(?<month>\d\d)\k<mark>(?<day>\d\d)`;
const YEAR_LAST = String.raw`(?<day>\d\d?)(?<markBeforeYear>[-_.])(?<month>\d\d?)\k<markBeforeYear>(?<year>${YEAR})`;
const TIME = String.raw`[T_ -]?(?<hour>[01]\d|2[0-3])[-_.:]?(?<minute>[0-5]\d)(?:[-_.:]?(?<seconds>[0-5]\d))?(?<zone>Z)?`;
// What follows a day is no time where it is a second day, or the number of a part.
const SURE_TIME = String.raw`(?![-_ ](?:${YEAR}[-_.]\d\d[-_.]\d\d|000\d(?![-_.:]?\d)))${TIME}`;

const spelling = (day: string, time: string) => new RegExp(String.raw`(?<!\d)${day}(?:${time})?(?!\d)`, 'g');

const PLAIN = spelling(PLAIN_DAY, TIME);

/** The surest first. A name is read in one spelling only, so `store_01_15_2024_03_01` has one date. */
const SPELLINGS = [PLAIN_DAY, YEAR_LAST, MARKED_DAY].map((day) => spelling(day, SURE_TIME));

type Parts = Record<string, string | undefined>;

interface Candidate {
  text: string;
  /** Set where it can be only one. */
  date: string | undefined;
}

function candidatesIn(name: string): Candidate[] {
  const matches = SPELLINGS.map((each) => [...name.matchAll(each)]).find(({ length }) => length > 0) ?? [];
  return matches.map(({ 0: text, groups: parts = {} }) => ({ text, date: dateOf(parts) }));
}

function dateOf(parts: Parts): string | undefined {
  const { year = '', month = '', day = '', markBeforeYear = '' } = parts;
  const days = new Set([calendarDay(year, month, day)]);
  // Dots put the day first wherever they are used. Other marks leave the order open.
  if (/[-_]/.test(markBeforeYear)) days.add(calendarDay(year, day, month));
  const [only, another] = [...days].filter((each) => each !== undefined);
  return only && !another ? withTime(only, parts) : undefined;
}

function withTime(day: string, { hour, minute, seconds = '00', zone = '' }: Parts): string {
  return hour ? `${day}T${hour}:${minute}:${seconds}${zone}` : day;
}

function calendarDay(year: string, month: string, day: string): string | undefined {
  if (!isCalendarDay(Number(year), Number(month), Number(day))) return undefined;
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** The dates or times in a name such as `customers_2024-03-01.csv`, `20240301T0630.csv` or `15.03.2024.csv`. */
export function datesIn(name: string): string[] {
  return candidatesIn(name).flatMap(({ date }) => date ?? []);
}

/** What looks like a date but gives none: `2024-02-31` is no day, and `01-02-2024` may be either of two. */
export function doubtfulDatesIn(name: string): string[] {
  return candidatesIn(name).flatMap(({ text, date }) => (date ? [] : text));
}

/**
 * The dates and times that are written year first, whether or not the month has that day. The command line acts on
 * them unasked, so reading more or fewer here changes what running programs load.
 */
export function plainDatesIn(name: string): string[] {
  return [...name.matchAll(PLAIN)].map(({ groups: parts = {} }) =>
    withTime(`${parts.year}-${parts.month}-${parts.day}`, parts),
  );
}

/** The name without all that looks like a date, doubtful or not. */
export function withoutDates(name: string): string {
  return SPELLINGS.reduce((rest, each) => rest.replace(each, ''), name);
}
