import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { doubtfulDatesIn, plainDatesIn } from '../model/file-names.js';
import { Failure } from './failure.js';
import { formatOf, ROW_FORMATS } from './formats.js';
import { note } from './terminal.js';

export interface DatedFile {
  path: string;
  asOf: string;
}

/** What systems and spreadsheets leave beside people's files. */
const LITTER = /^(\.|~\$)/;

function asOfIn(path: string): string {
  const [doubtful] = doubtfulDatesIn(basename(path));
  if (doubtful) {
    throw new Failure({
      detail: `The name ${path} holds ${doubtful}, which is no day of the calendar or could be either of two, so nothing was loaded.`,
      hint: 'For a backfill, write its date as year, month and day, such as 2024-03-01. If the files are parts of one export, add --parts.',
    });
  }
  const [date, second] = plainDatesIn(basename(path));
  if (!date || second) {
    throw new Failure({
      detail: `The name ${path} holds ${second ? 'more than one' : 'no'} date, so nothing was loaded.`,
      hint: 'If the files are parts of one export, add --parts. For a backfill, put one date such as 2024-03-01 in each name.',
    });
  }
  return date;
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path)).isDirectory();
}

async function filesIn(folder: string, anyExtension: boolean): Promise<string[]> {
  const paths: string[] = [];
  const names = (await readdir(folder)).filter((entry) => !LITTER.test(entry));
  // A zip beside files of rows is most likely a copy of them.
  const unzipped = ROW_FORMATS.filter((format) => format !== 'zip');
  const formats = names.some((name) => formatOf(name, unzipped)) ? unzipped : ROW_FORMATS;
  for (const name of names) {
    const path = join(folder, name);
    if (await isFolder(path)) note(`Skipping ${path}, which is a folder.`);
    else if (anyExtension || formatOf(name, formats)) paths.push(path);
    else note(`Skipping ${path}, which is not a file of rows.`);
  }
  if (paths.length > 0) return paths;
  throw new Failure({
    detail: `${folder} holds no files of rows.`,
    hint: `Their names end in ${ROW_FORMATS.join(', ')}, with or without .gz. For other names, give --format. To load all below it as one batch, add --parts.`,
  });
}

/** These files and those in these folders, oldest first. */
export async function datedFiles(paths: string[], anyExtension: boolean): Promise<DatedFile[]> {
  const files: DatedFile[] = [];
  for (const given of paths) {
    const found = (await isFolder(given)) ? await filesIn(given, anyExtension) : [given];
    for (const path of found) files.push({ path, asOf: asOfIn(path) });
  }
  const order = ({ asOf, path }: DatedFile): string => `${asOf} ${path}`;
  return files.sort((a, b) => (order(a) < order(b) ? -1 : 1));
}

/** Whether two files of a backfill have one date. Parts that are numbered `_0001` and `_0002` read as two minutes. */
export function lookLikeParts(first: DatedFile, next: DatedFile | undefined): boolean {
  return [first.asOf, first.asOf.replace(/T00:01:00$/, 'T00:02:00')].includes(next?.asOf ?? '');
}
