import { createHash, hash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { finished, PassThrough, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Limits } from '../config/limits.js';
import { DimkeeperError } from '../model/errors.js';
import type { SpooledBody } from '../model/rows.js';
import { readContentType } from './media-types.js';
import { isArchiveBomb, malformedBody, overLimit } from './refusals.js';
import { openScratchFile, rethrowDiskError } from './scratch-file.js';

export interface SpoolOptions {
  contentType: string | undefined;
  contentEncoding?: string | undefined;
  contentLength?: string | number | undefined;
  digest?: boolean;
}

/** The most that is held in memory: a small body whole, or a large one's next write. */
const MEMORY_BYTES = 2 ** 20;

/** A handle closes its file when it is collected, so each is held here until its body is discarded. */
const openFiles = new Map<SpooledBody['content'], FileHandle>();

/** Takes in a whole body, so that a slow client holds no lock. The caller must `discard` it, in this thread. */
export async function spool(source: Readable, options: SpoolOptions, limits: Limits): Promise<SpooledBody> {
  const format = readContentType(options.contentType);
  const gzipped = isGzipped(options.contentEncoding);
  if (Number(options.contentLength) > limits.bodyBytes) throw overLimit('The body', 'bodyBytes', limits);

  const sha256 = options.digest ? createHash('sha256') : undefined;
  let file: FileHandle | undefined;
  let held: Buffer[] = [];
  let size = 0;
  let written = 0;
  const flush = async () => {
    file ??= await openScratchFile();
    await file.writeFile(Buffer.concat(held));
    held = [];
    written = size;
  };
  try {
    for await (const bytes of unpack(source, gzipped, limits)) {
      size += bytes.length;
      sha256?.update(bytes);
      held.push(bytes);
      if (size - written > MEMORY_BYTES) await flush();
    }
    if (file) await flush();
  } catch (error) {
    await file?.close();
    rethrowDiskError(error);
  }
  const content = file ? { fd: file.fd } : { bytes: Buffer.concat(held) };
  if (file) openFiles.set(content, file);
  return { ...format, size, content, digest: sha256?.digest('hex') };
}

/** A body that is in memory already. `contentType` may name a charset. */
export function bodyOf(content: Uint8Array | string, contentType: string): SpooledBody {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { ...readContentType(contentType), size: bytes.length, content: { bytes }, digest: hash('sha256', bytes) };
}

/** Frees a body's space. A second call does nothing. */
export async function discard(body: SpooledBody): Promise<void> {
  const file = openFiles.get(body.content);
  openFiles.delete(body.content);
  await file?.close();
}

function isGzipped(contentEncoding = ''): boolean {
  const encoding = contentEncoding.trim().toLowerCase();
  if (encoding === 'gzip' || encoding === 'x-gzip') return true;
  if (encoding === '' || encoding === 'identity') return false;
  throw new DimkeeperError('unsupported_media_type', {
    detail: `Content-Encoding ${contentEncoding} is not supported.`,
    hint: 'Use gzip, or send the file as it is. A charset belongs in Content-Type.',
  });
}

async function* unpack(source: Readable, gzipped: boolean, limits: Limits): AsyncGenerator<Buffer> {
  const gunzip = gzipped ? createGunzip({ chunkSize: 2 ** 16 }) : undefined;
  const output = gunzip ?? new PassThrough();
  // Not `pipeline`: it would destroy the request on a refusal, and the client would never hear why.
  source.pipe(output);
  const stopWatching = finished(source, { writable: false }, (error) => {
    if (error instanceof DimkeeperError) output.destroy(error);
    else if (error) output.destroy(malformedBody('The upload broke off before its end.', 'Send it again.', error));
  });
  let size = 0;
  try {
    for await (const bytes of output as AsyncIterable<Buffer>) {
      size += bytes.length;
      if (size > limits.bodyBytes) throw overLimit('The body', 'bodyBytes', limits);
      if (gunzip && isArchiveBomb(gunzip.bytesWritten, size, limits))
        throw overLimit('The body', 'unpackRatio', limits);
      yield bytes;
    }
  } catch (error) {
    if (error instanceof DimkeeperError) throw error;
    throw malformedBody(
      'The body is not a whole gzip stream: it is damaged, cut off or not compressed.',
      'Compress the file again, or leave out Content-Encoding if it is not compressed.',
      error,
    );
  } finally {
    stopWatching();
    source.unpipe(output);
    source.on('error', () => undefined).resume();
  }
}
