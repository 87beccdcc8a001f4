import { randomUUID } from 'node:crypto';
import { open, readdir, stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { BUNDLE_TYPES, isLitter, plainDatesIn } from '../model/file-names.js';
import { isFolder } from './dated-files.js';
import { Failure } from './failure.js';
import { isGzipped, ROW_FORMATS } from './formats.js';
import { count } from './terminal.js';
import { chunksOf, headersFor, type InputFlags, type Upload } from './upload.js';

interface LocalPart {
  path: string;
  /** As rejects show it. */
  name: string;
  size: number;
}

/** These files, and all those in and below these folders, by name. */
async function partsIn(paths: string[], names = paths.map((path) => path.split(sep).join('/'))): Promise<LocalPart[]> {
  const parts: LocalPart[] = [];
  for (const [i, path] of paths.entries()) {
    const name = names[i]!;
    if (isLitter(name)) continue;
    const stats = await stat(path);
    if (stats.isFile()) parts.push({ path, name, size: stats.size });
    else if (stats.isDirectory()) {
      const entries = (await readdir(path)).sort(new Intl.Collator('en', { numeric: true }).compare);
      const within = entries.map((entry) => `${name.replace(/\/$/, '')}/${entry}`);
      parts.push(
        ...(await partsIn(
          entries.map((entry) => join(path, entry)),
          within,
        )),
      );
    } else throw new Failure({ detail: `${path} is not a file.`, hint: 'Save it as one, or load it by itself.' });
  }
  return parts;
}

/** Files are parts of one export unless a name has a date, or their folders have several. */
export async function areParts(paths: string[]): Promise<boolean> {
  for (const path of paths) {
    const names = (await isFolder(path)) ? await readdir(path) : [basename(path)];
    if (names.some((name) => plainDatesIn(name).length > 0)) return false;
  }
  return new Set((await partsIn(paths)).map(({ path }) => plainDatesIn(path).join())).size <= 1;
}

/** A form of the files, which are opened one at a time. */
export async function uploadOfParts(paths: string[], flags: InputFlags): Promise<Upload> {
  const boundary = randomUUID();
  const parts = (await partsIn(paths))
    .filter(({ size }) => size > 0)
    .map((part) => ({ ...part, head: headOf(part, boundary, flags) }));
  if (parts.length === 0) {
    throw new Failure({
      detail: `${paths.join(', ')} holds no files of rows.`,
      hint: 'Name the part files, or their folder.',
    });
  }
  const end = Buffer.from(`\r\n--${boundary}--\r\n`);
  const charset = flags.charset ? `; charset=${flags.charset}` : '';
  return {
    name: count(parts.length, 'file'),
    size: parts.reduce((sum, { head, size }) => sum + head.length + size, end.length),
    headers: { 'content-type': `${BUNDLE_TYPES.form}; boundary=${boundary}${charset}` },
    async *read() {
      for (const { path, name, size, head } of parts) {
        yield head;
        const file = await open(path);
        try {
          yield* chunksOf(file, size, name);
        } finally {
          await file.close();
        }
      }
      yield end;
    },
  };
}

function headOf({ path, name }: LocalPart, boundary: string, { format, gzip }: InputFlags): Buffer {
  const filename = gzip && !isGzipped(name) ? `${name}.gz` : name;
  const encoded = Buffer.from(filename).toString('hex').replace(/../g, '%$&');
  const lines = [
    `--${boundary}`,
    `Content-Disposition: form-data; name="file"; filename*=UTF-8''${encoded}`,
    `Content-Type: ${headersFor(path, { format }, ROW_FORMATS)['content-type']}`,
  ];
  return Buffer.from(`\r\n${lines.join('\r\n')}\r\n\r\n`);
}
