import { finished } from 'node:stream/promises';
import { MIMEType, promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Request } from 'express';
import type { Limits } from '../../config/limits.js';
import { malformedBody } from '../../files/refusals.js';
import { isGzipped } from '../../files/spool.js';
import { DimkeeperError } from '../../model/errors.js';
import { inviteBody } from './expect-continue.js';

export interface BodyText {
  text: string;
  /** One of those that the route accepts. */
  mediaType: string;
  /** How deeply its JSON may nest. */
  maxDepth: number;
}

/** A body that is small enough to hold in memory, unpacked and decoded. */
export async function readText(request: Request, mediaTypes: readonly string[], limits: Limits): Promise<BodyText> {
  const { mediaType, decoder } = readContentType(request.headers['content-type'], mediaTypes);
  const gzipped = isGzipped(request.headers['content-encoding']);
  const sent = await readBytes(request, limits);
  const bytes = gzipped ? await unpack(sent, limits) : sent;
  try {
    // Only in stream mode does the decoder get windows-1252 right, but UTF-8 is far quicker without it.
    const text =
      decoder.encoding === 'utf-8' ? decoder.decode(bytes) : decoder.decode(bytes, { stream: true }) + decoder.decode();
    return { mediaType, maxDepth: limits.jsonDepth, text };
  } catch (error) {
    const hint = 'Save it as UTF-8, or name its charset, as in "Content-Type: application/json; charset=windows-1252".';
    throw malformedBody(`The body is not valid ${decoder.encoding}.`, hint, error);
  }
}

function readContentType(header: string | undefined, mediaTypes: readonly string[]) {
  try {
    const { essence, params } = new MIMEType(header ?? '');
    const decoder = new TextDecoder(params.get('charset') ?? 'utf-8', { fatal: true });
    if (mediaTypes.includes(essence)) return { mediaType: essence, decoder };
  } catch {
    // A header that cannot be read has the same remedy as one that names another type.
  }
  throw new DimkeeperError('unsupported_media_type', {
    detail: header ? `This route does not read ${header}.` : 'The request has no Content-Type.',
    hint: `Set Content-Type to ${mediaTypes.join(' or ')}.`,
  });
}

function readBytes(request: Request, limits: Limits): Promise<Buffer> {
  if (Number(request.headers['content-length']) > limits.jsonBodyBytes) throw tooLarge(limits);
  inviteBody(request);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limits.jsonBodyBytes) chunks.push(chunk);
      else reject(tooLarge(limits));
    });
    finished(request).then(
      () => resolve(Buffer.concat(chunks)),
      (error) => reject(malformedBody('The upload broke off before its end.', 'Send it again.', error)),
    );
  });
}

function unpack(bytes: Buffer, limits: Limits): Promise<Buffer> {
  return promisify(gunzip)(bytes, { maxOutputLength: limits.jsonBodyBytes }).catch((error: unknown) => {
    if (error instanceof RangeError) throw tooLarge(limits);
    throw malformedBody(
      'The body is not a whole gzip stream.',
      'Compress it again, or leave out Content-Encoding.',
      error,
    );
  });
}

function tooLarge({ jsonBodyBytes }: Limits): DimkeeperError {
  return new DimkeeperError('limit_exceeded', {
    detail: `The body is over the limit of ${jsonBodyBytes.toLocaleString('en-US')} bytes (jsonBodyBytes).`,
    hint: "Split the request, or have the service's jsonBodyBytes limit raised.",
  });
}
