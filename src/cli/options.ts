import { Option } from 'commander';
import { Parameter } from './command.js';
import { ROW_FORMATS, type Format } from './formats.js';

/** For a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const dryRun = new Parameter('--dry-run', 'show what would happen, and keep nothing');

export const ifLastBatch = new Parameter(
  '--if-last-batch <batch>',
  'refuse unless this is the last batch applied (0 for none), as a dry run shows it',
);

export const paging = [
  new Parameter('--limit <count>', 'print one page of at most this many (default: all pages)'),
  new Parameter('--after <cursor>', 'start after this cursor'),
];

export const asKnown = [
  new Parameter('--known-after <batch>', 'answer as it was known once this batch had been applied'),
  new Parameter('--known-at <time>', 'answer as it was known at this time'),
];

/** For a command that sends a file of rows. */
export const fileOptions = [
  new Option('--format <format>', 'the format of the input (default: by its extension, else csv)').choices(ROW_FORMATS),
  new Option('--charset <name>', 'the encoding of the input, such as windows-1252 (default: utf-8)'),
  new Option('--gzip', 'the input is gzipped (default: where its name ends in .gz)'),
  new Parameter('--date-order <order>', 'how to read 01/03/2024').choices(['dmy', 'mdy']),
  new Parameter('--decimal-mark <mark>', 'how to read 1,234').choices(['.', ',']),
  new Parameter('--years-from <year>', 'with 1950, a year of two digits is one of 1950 to 2049'),
  new Parameter('--null-values <text>', 'a text that means null (repeat for several)').argParser(repeated),
  new Parameter('--delimiter <character>', 'what separates fields (default: found from the header)'),
  new Parameter('--quote <character>', 'what encloses a value (default: the double quote)').choices(['"', 'none']),
  new Parameter('--escape <style>', 'backslash for the escapes of COPY, MySQL and Spark').choices([
    'none',
    'backslash',
  ]),
  new Parameter('--fields <names>', 'for a file with no header: its fields, separated by commas'),
  new Parameter('--sheet <name>', 'the sheet of a workbook (default: the first with the header)'),
];

/** For a command that writes a file of rows. */
export function outputOptions(formats: readonly Format[], formatFlags = '--output-format'): Option[] {
  const format = new Option(
    `${formatFlags} <format>`,
    'the format of the output (default: by its extension, else csv)',
  );
  return [new Option('-o, --output <file>', 'write to this file (default: standard output)'), format.choices(formats)];
}
