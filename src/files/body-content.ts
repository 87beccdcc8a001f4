import { isAscii, isUtf8, transcode } from 'node:buffer';
import { read } from 'node:fs';
import { ReadableStream, TextDecoderStream } from 'node:stream/web';
import { setImmediate as breathe } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { SpooledBody } from '../model/rows.js';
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
export function decodeText(bytes: AsyncIterable<Uint8Array>, charset: string): AsyncIterable<string> {
  const decoder = new TextDecoderStream(charset, { fatal: true });
  return decoder.encoding === 'utf-8' ? decodeUtf8(bytes) : ReadableStream.from(bytes).pipeThrough(decoder);
}

/** Gives what a `TextDecoder` would, several times as quickly. */
async function* decodeUtf8(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let rest = Buffer.alloc(0);
  let isFirst = true;
  for await (const piece of pieces) {
    const bytes =
      rest.length > 0 ? Buffer.concat([rest, piece]) : Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    const whole = bytes.subarray(0, endOfCharacters(bytes));
    rest = Buffer.from(bytes.subarray(whole.length));
    if (whole.length === 0) continue;
    if (!isUtf8(whole)) throw new TypeError('The bytes are not UTF-8.');
    let text = isAscii(whole) ? whole.toString('latin1') : transcode(whole, 'utf8', 'utf16le').toString('utf16le');
    if (isFirst && text.startsWith('\ufeff')) text = text.slice(1);
    isFirst = false;
    if (text !== '') yield text;
  }
  if (rest.length > 0) throw new TypeError('The bytes end inside a character.');
}

/** Leaves out a last character whose first byte announces more bytes than there are. */
function endOfCharacters(bytes: Uint8Array): number {
  for (let have = 1; have <= Math.min(3, bytes.length); have++) {
    const byte = bytes[bytes.length - have]!;
    if (byte >= 0xc0) return Math.clz32(~byte << 24) > have ? bytes.length - have : bytes.length;
  }
  return bytes.length;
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
