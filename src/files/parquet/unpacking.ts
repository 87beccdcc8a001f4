import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import type { Compressors } from 'hyparquet';
import { compressors, decompressZstd } from 'hyparquet-compressors';
import type { Limits } from '../../config/limits.js';
import { isArchiveBomb, overLimit } from '../refusals.js';

/** None of these writes past the size that a page states. */
const BOUNDED: Compressors = {
  ...compressors,
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: Math.max(length, 1) }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: Math.max(length, 1) }),
  ZSTD: (input, length) => (decompressZstd as Unpack)(input, new Uint8Array(length)),
};

type Unpack = (input: Uint8Array, output: Uint8Array) => Uint8Array;

export function checkUnpackedSize(bytes: number, fileBytes: number, limits: Limits): void {
  if (bytes > limits.rowGroupBytes) throw overLimit('A row group', 'rowGroupBytes', limits);
  if (isArchiveBomb(fileBytes, bytes, limits)) throw overLimit('A row group', 'unpackRatio', limits);
}

/** For one row group. Its footer may understate its size, so the pages are counted as they are unpacked. */
export function countingCompressors(fileBytes: number, limits: Limits): Compressors {
  let unpacked = 0;
  return Object.fromEntries(
    Object.entries(BOUNDED).map(([codec, unpack]) => [
      codec,
      (input: Uint8Array, length: number) => {
        checkUnpackedSize((unpacked += length), fileBytes, limits);
        // The dictionary of a column of nulls is empty, which the LZ4 reader refuses.
        return length === 0 ? new Uint8Array() : unpack(input, length);
      },
    ]),
  );
}
