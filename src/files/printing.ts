import { hash } from 'node:crypto';
import type { Print } from '../model/rows.js';
import type { Field } from './field.js';
import type { FileReader } from './file-reader.js';
import { Printer } from './printer.js';
import type { SourceRecord } from './records.js';

/** How the records of one file get their prints. */
export interface Printing {
  /** Hashes all that decides which row a print stands for. It is the prints' key. */
  context: string;
  /** Whether prints are of whole lines. That is quicker, but then no field may change unread, nor the time apart. */
  byLine: boolean;
  printOf: (record: SourceRecord) => Print | undefined;
}

/** `fields` are all that a row is read from, apart from its time. `settings` are whatever else decides that. */
export function printingOf(
  file: FileReader,
  fields: readonly Field[],
  timeField: Field | undefined,
  settings: unknown,
): Printing {
  const { records } = file;
  const read = new Set(fields.flatMap(({ positions }) => positions));
  const byLine = records.lineSyntax !== undefined && !timeField && read.size === records.names.length;
  const bytes = fields.map(({ positions }) => positions.some((at) => records.holdsBytes?.(at)));
  const traits = [records.pointMayGroup, records.namedByRow, bytes, byLine && records.lineSyntax];
  const context = hash('sha256', JSON.stringify([settings, traits]));
  if (byLine) return { context, byLine, printOf: ({ print }) => print };
  const printer = new Printer(context, fields, timeField);
  return { context, byLine, printOf: (record) => printer.printOf(record, file.part?.namedByRow ?? false) };
}
