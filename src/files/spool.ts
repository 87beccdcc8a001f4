import { hash } from 'node:crypto';
import { finished, PassThrough, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Limits } from '../config/limits.js';
import { DimkeeperError } from '../model/errors.js';
import { BUNDLE_TYPES } from '../model/file-names.js';
import type { SpooledBody } from '../model/rows.js';
import { discard, store } from './body-store.js';
import { readContentType } from './media-types.js';
import { spoolParts } from './parts/spool-parts.js';
import { isArchiveBomb, malformedBody, overLimit } from './refusals.js';

export interface SpoolOptions {
  contentType: string | undefined;
  contentEncoding?: string | undefined;
  contentLength?: string | number | undefined;
  digest?: boolean;
  /** Called once nothing in the headers stands against the body. */
  onReady?: () => void;
}

/** Takes in a whole body, so that a slow client holds no lock. The caller must `discard` it, in this thread. */
export async function spool(source: Readable, options: SpoolOptions, limits: Limits): Promise<SpooledBody> {
  const format = readContentType(options.contentType);
  const { bytes, received } = takeIn(source, options, limits);
  if (!Object.values<string>(BUNDLE_TYPES).includes(format.mediaType)) {
    return { ...format, ...(await store(bytes, options.digest)) };
  }
  const bundle = { ...format, ...(await store(bytes)) };
  try {
    return await spoolParts(bundle, { ...options, packedBytes: received.bytes }, limits);
  } finally {
    await discard(bundle);
  }
}

/** A body's bytes without their `Content-Encoding`, and how many have been received so far. */
export function takeIn(source: Readable, options: SpoolOptions, limits: Limits) {
  const gzipped = isGzipped(options.contentEncoding);
  if (Number(options.contentLength) > limits.bodyBytes) throw overLimit('The body', 'bodyBytes', limits);
  options.onReady?.();
  const received = { bytes: 0 };
  return { bytes: unpack(source, gzipped, received, limits), received };
}

/** A body that is in memory already. `contentType` may name a charset. */
export function bodyOf(content: Uint8Array | string, contentType: string): SpooledBody {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { ...readContentType(contentType), size: bytes.length, content: { bytes }, digest: hash('sha256', bytes) };
}

export function isGzipped(contentEncoding = ''): boolean {
  const encoding = contentEncoding.trim().toLowerCase();
  if (encoding === 'gzip' || encoding === 'x-gzip') return true;
  if (encoding === '' || encoding === 'identity') return false;
  throw new DimkeeperError('unsupported_media_type', {
    detail: `Content-Encoding ${contentEncoding} is not supported.`,
    hint: 'Use gzip, or send the file as it is. A charset belongs in Content-Type.',
  });
}

async function* unpack(
  source: Readable,
  gzipped: boolean,
  received: { bytes: number },
  limits: Limits,
): AsyncGenerator<Buffer> {
  const gunzip = gzipped ? createGunzip({ chunkSize: 2 ** 16 }) : undefined;
  const output = gunzip ?? new PassThrough({ highWaterMark: 2 ** 18 });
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
      received.bytes = gunzip?.bytesWritten ?? size;
      if (size > limits.bodyBytes) throw overLimit('The body', 'bodyBytes', limits);
      if (gunzip && isArchiveBomb(received.bytes, size, limits)) throw overLimit('The body', 'unpackRatio', limits);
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
