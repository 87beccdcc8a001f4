// The library believes every count in a page. A damaged one makes it loop for minutes, or fill the memory.
import type { ColumnMetaData, Compressors, Encoding, SchemaTree } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, isFlatColumn } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';

/** Writers fill a page's last run up to a whole block. */
const MOST_PADDING = 4096;
const IN_RUNS: Encoding[] = ['RLE', 'RLE_DICTIONARY', 'PLAIN_DICTIONARY'];

/** Throws unless the pages of one column of a row group hold no more values than the footer says. */
export function checkPages(
  chunk: ArrayBuffer,
  column: ColumnMetaData,
  path: SchemaTree[],
  rows: number,
  codecs: Compressors,
) {
  const levelWidths = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].map((most) => 32 - Math.clz32(most));
  const unpacked = (bytes: Uint8Array, size: number) => decompressPage(bytes, size, column.codec, codecs);
  const reader = { view: new DataView(chunk), offset: 0 };
  const wanted = isFlatColumn(path) ? rows : Infinity;
  for (let seen = 0; seen < wanted && reader.offset < chunk.byteLength - 1;) {
    const header = parquetHeader(reader);
    let size = header.uncompressed_page_size;
    let bytes: Uint8Array = new Uint8Array(chunk, reader.offset, upTo(chunk.byteLength, header.compressed_page_size));
    reader.offset += bytes.length;
    if (header.type === 'DICTIONARY_PAGE') {
      upTo(8 * size, header.dictionary_page_header?.num_values);
      continue;
    }
    const v2 = header.type === 'DATA_PAGE' ? undefined : header.data_page_header_v2!;
    const { num_values: count, encoding } = v2 ?? header.data_page_header!;
    seen += upTo(Number(column.num_values) - seen, count);
    if (v2) upTo(count, v2.num_nulls);
    else bytes = unpacked(bytes, size);

    for (const [level, width] of levelWidths.entries()) {
      const stated =
        v2 && upTo(size, level === 0 ? v2.repetition_levels_byte_length : v2.definition_levels_byte_length);
      if (width > 0) checkRuns(bytes.subarray(v2 ? 0 : 4), width, count);
      const length = stated ?? (width > 0 ? 4 + viewOf(bytes).getUint32(0, true) : 0);
      bytes = bytes.subarray(length);
      size -= length;
    }
    if (!IN_RUNS.includes(encoding)) continue;
    if (v2 && v2.is_compressed !== false && size > 0) bytes = unpacked(bytes, size);
    if (v2 ? encoding === 'RLE' : column.type === 'BOOLEAN') checkRuns(bytes.subarray(4), 1, count);
    else checkRuns(bytes.subarray(1), upTo(32, bytes[0] ?? 0), count);
  }
}

/** A run repeats one value of `width` bits, or packs groups of eight. */
function checkRuns(bytes: Uint8Array, width: number, count: number): void {
  const reader = { view: viewOf(bytes), offset: 0 };
  for (let left = count; left > 0 && reader.offset < bytes.length;) {
    const header = readVarInt(reader);
    const [isPacked, length] = [header & 1, header >>> 1];
    left -= upTo(left + MOST_PADDING, isPacked ? 8 * length : length);
    reader.offset += isPacked ? Math.max(length * width, 1) : Math.ceil(width / 8);
  }
}

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

function upTo(most: number, count: number | undefined): number {
  if (count !== undefined && Number.isInteger(count) && count >= 0 && count <= most) return count;
  throw new Error('A page has a count that cannot be true.');
}
