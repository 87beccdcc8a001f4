import { randomUUID } from 'node:crypto';
import { open, unlink, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { Failure } from './failure.js';
import { formatOf, isGzipped, MEDIA_TYPES, ROW_FORMATS, type Format } from './formats.js';

export const STANDARD_INPUT = '-';
const CHUNK_BYTES = 2 ** 20;

export interface InputFlags {
  format?: Format;
  charset?: string;
  gzip?: boolean;
}

/** A body that can be sent again. */
export interface Upload {
  name: string;
  size: number;
  headers: Record<string, string>;
  read(): AsyncIterable<Uint8Array>;
}

/** Opens a file, a pipe or standard input for as long as `use` runs. Without an extension it has the first format. */
export async function withUpload<T>(
  path: string,
  flags: InputFlags,
  use: (upload: Upload) => Promise<T>,
  formats: readonly [Format, ...Format[]] = ROW_FORMATS,
): Promise<T> {
  const headers = headersFor(path, flags, formats);
  const file = await openForReplay(path);
  try {
    const { size } = await file.stat();
    const name = path === STANDARD_INPUT ? 'standard input' : basename(path);
    return await use({ name, size, headers, read: () => chunksOf(file, size, name) });
  } finally {
    await file.close();
  }
}

export function headersFor(
  path: string,
  flags: InputFlags,
  formats: readonly [Format, ...Format[]],
): Record<string, string> {
  const format = flags.format ?? formatOf(path, formats) ?? (extname(path) ? undefined : formats[0]);
  if (!format) {
    throw new Failure({
      detail: `The name ${path} does not tell its format.`,
      hint: `Name it with --format: ${formats.join(', ')}.`,
    });
  }
  return {
    'content-type': MEDIA_TYPES[format] + (flags.charset ? `; charset=${flags.charset}` : ''),
    ...((flags.gzip ?? isGzipped(path)) && { 'content-encoding': 'gzip' }),
  };
}

async function openForReplay(path: string): Promise<FileHandle> {
  if (path === STANDARD_INPUT) {
    if (!process.stdin.isTTY) return copyToDisk(process.stdin);
    throw new Failure({ detail: 'There is no input.', hint: 'Name a file, or pipe one in.' });
  }
  const file = await open(path);
  const stats = await file.stat();
  if (stats.isFile()) return file;
  if (!stats.isDirectory()) return copyToDisk(file.createReadStream());
  await file.close();
  throw new Failure({ detail: `${path} is a folder.`, hint: 'Name one of its files.' });
}

/** A pipe can be read only once, and a retry must send the same bytes. The copy has no name, so none is left behind. */
async function copyToDisk(pipe: Readable): Promise<FileHandle> {
  const path = join(tmpdir(), `dimkeeper-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await unlink(path);
  await writeFile(file, pipe);
  return file;
}

export async function* chunksOf(file: FileHandle, size: number, name: string): AsyncIterable<Uint8Array> {
  for (let position = 0; position < size;) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - position));
    const { bytesRead } = await file.read(chunk, 0, chunk.length, position);
    position += bytesRead;
    // The last bytes are held back from a file that changed, so that the service never takes it for a whole one.
    if (bytesRead === 0 || (position === size && (await file.stat()).size !== size)) {
      throw new Failure({ detail: `${name} changed while it was sent.`, hint: 'Send it again once it is complete.' });
    }
    yield chunk.subarray(0, bytesRead);
  }
}
