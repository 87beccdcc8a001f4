import { BUNDLE_TYPES, formatOf, MEDIA_TYPES } from '../../../src/model/file-names';
import { listOf } from '../format/values';
import type { ReadingName } from '../messages/controls';

/** How to read a file, where it does not say. An empty setting leaves it to the service. */
export type Reading = Partial<Record<ReadingName, string>>;

export const FILE_TYPES = { ...MEDIA_TYPES, zip: BUNDLE_TYPES.zip, xls: 'application/vnd.ms-excel' };
type Format = keyof typeof FILE_TYPES;

/** A browser's own guess is no help: on Windows it calls a CSV file a workbook. */
export const formatOfFile = ({ name }: File): Format => formatOf(name, Object.keys(FILE_TYPES) as Format[]) ?? 'csv';

const DELIMITED: ReadingName[] = ['charset', 'delimiter', 'quote', 'escape', 'fields'];
const LAYOUTS: Partial<Record<Format, ReadingName[]>> = {
  csv: DELIMITED,
  tsv: DELIMITED,
  zip: [...DELIMITED, 'sheet', 'envelope'],
  xlsx: ['sheet', 'fields'],
  json: ['charset', 'envelope'],
  ndjson: ['charset', 'envelope'],
};

/** The settings that mean something for a file or, without one, for a table. The service refuses the others. */
export function readingNames(file?: File): ReadingName[] {
  return [...((file && LAYOUTS[formatOfFile(file)]) ?? []), 'dateOrder', 'yearsFrom', 'decimalMark', 'nullValues'];
}

/** As the API takes them. */
export function readingFor(file: File | undefined, reading: Reading) {
  const given: Reading = Object.fromEntries(readingNames(file).map((name) => [name, reading[name] || undefined]));
  return { ...given, nullValues: listOf(given.nullValues ?? '') };
}

type BySource = Record<string, Reading | undefined>;
const itemOf = (dimension: string) => `dimkeeper.reading.${dimension}`;
const stored = (dimension: string) => JSON.parse(localStorage.getItem(itemOf(dimension)) ?? '{}') as BySource;

/** They are kept in the browser, since a key that may load need not be one that may change the definition. */
export function rememberReading(dimension: string, source: string, reading: Reading): void {
  localStorage.setItem(itemOf(dimension), JSON.stringify({ ...stored(dimension), [source]: reading }));
}

export const rememberedReading = (dimension: string, source: string): Reading => stored(dimension)[source] ?? {};
export const forgetReadings = (dimension: string): void => localStorage.removeItem(itemOf(dimension));
