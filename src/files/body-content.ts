import { read } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { BodyPart, SpooledBody } from '../model/rows.js';
import { malformedBody } from './refusals.js';

const readAt = promisify(read);

/** Small enough that what is made from one piece dies young, which is what keeps the collector cheap. */
const PIECE_BYTES = 2 ** 16;
/** Each read waits for another thread, so one brings several pieces. */
const READ_BYTES = 8 * PIECE_BYTES;

/** Reads by position, so any number of readers, in any thread, can share one body. */
export async function readRange({ content, size }: SpooledBody, start: number, end: number): Promise<Uint8Array> {
  if ('bytes' in content) return content.bytes.subarray(start, end);
  const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, size) - start));
  const from = (content.start ?? 0) + start;
  for (let filled = 0; filled < bytes.length;) {
    const { bytesRead } = await readAt(content.fd, bytes, filled, bytes.length - filled, from + filled);
    if (bytesRead === 0) throw new Error('A spooled body is shorter than its size.');
    filled += bytesRead;
  }
  return bytes;
}

export async function* readBytes(body: SpooledBody, start = 0, end = body.size): AsyncGenerator<Uint8Array> {
  for (let at = start; at < end; at += READ_BYTES) {
    const bytes = await readRange(body, at, Math.min(at + READ_BYTES, end));
    for (let from = 0; from < bytes.length; from += PIECE_BYTES) {
      if (from > 0) await breathe();
      yield bytes.subarray(from, from + PIECE_BYTES);
    }
  }
}

/** Fails with a `TypeError` on bytes that do not fit. */
export async function* decodeText(pieces: AsyncIterable<Uint8Array>, charset: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(charset, { fatal: true });
  for await (const piece of pieces) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}

export async function* readText(body: SpooledBody): AsyncGenerator<string> {
  const charset = body.charset ?? 'utf-8';
  try {
    yield* decodeText(readBytes(body), charset);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw malformedBody(
      `The body is not valid ${charset} text.`,
      `Save it as UTF-8, or name its charset, as in "Content-Type: ${body.mediaType}; charset=windows-1252" ` +
        '(or utf-16). A compressed file needs "Content-Encoding: gzip", and a workbook its own Content-Type.',
      error,
    );
  }
}

export function bodyOfPart(
  { content }: SpooledBody,
  { mediaType, charset, start, size }: Omit<BodyPart, 'name'>,
): SpooledBody {
  const own = 'bytes' in content ? { bytes: content.bytes.subarray(start, start + size) } : { fd: content.fd, start };
  return { mediaType, charset, size, content: own, digest: undefined };
}
