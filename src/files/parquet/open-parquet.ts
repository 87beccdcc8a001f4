import { setImmediate as breathe } from 'node:timers/promises';
import {
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type AsyncBuffer,
  type DecodedArray,
  type FileMetaData,
  type RowGroup,
} from 'hyparquet';
import { markGeoColumns } from 'hyparquet/src/geoparquet.js';
import { getTreePath } from 'hyparquet/src/schema.js';
import type { Limits } from '../../config/limits.js';
import { DimkeeperError } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';
import type { Cell } from '../../values/cells.js';
import { readRange } from '../body-content.js';
import { checkFieldLength, CHUNK_ROWS, type Records, type SourceRecord } from '../records.js';
import { malformedBody, overLimit } from '../refusals.js';
import { cellMaker, EXACT_PARSERS, isPlainBytes } from './cells.js';
import { checkPages } from './check-pages.js';
import { checkUnpackedSize, countingCompressors } from './unpacking.js';

/** What a value takes in memory at the least, however well it is encoded. */
const VALUE_BYTES = 8;

const bufferOf = (body: SpooledBody): AsyncBuffer => ({
  byteLength: body.size,
  slice: async (start, end = body.size) => new Uint8Array(await readRange(body, Math.max(start, 0), end)).buffer,
});

export async function openParquet(body: SpooledBody, limits: Limits): Promise<Records> {
  try {
    return new ParquetRecords(bufferOf(body), await readFooter(body), limits);
  } catch (error) {
    throw asDamage(error);
  }
}

/** The library's search for GeoParquet columns never ends in a schema with a negative count. */
export async function readFooter(body: SpooledBody): Promise<FileMetaData> {
  const footer = await parquetMetadataAsync(bufferOf(body), { geoparquet: false });
  if (footer.schema.some(({ num_children = 0 }) => !(num_children >= 0))) throw new Error('The schema is no tree.');
  markGeoColumns(footer.schema, footer.key_value_metadata);
  return footer;
}

function asDamage(error: unknown): DimkeeperError {
  if (error instanceof DimkeeperError) return error;
  return malformedBody(
    'The Parquet file cannot be read: it is damaged, cut off, encrypted or of another format.',
    'Write it again and send all of it, as binary (with curl, --data-binary). Check the Content-Type too.',
    error,
  );
}

class ParquetRecords implements Records {
  readonly namedByRow = false;
  readonly pointMayGroup = false;
  readonly names: string[];
  private readonly binary: boolean[];
  private readonly makers: ((value: unknown) => Cell)[];

  constructor(
    private readonly file: AsyncBuffer,
    private readonly metadata: FileMetaData,
    private readonly limits: Limits,
  ) {
    const columns = parquetSchema(metadata).children;
    if (columns.length > limits.columns) throw overLimit('The file', 'columns', limits);
    if (metadata.num_rows > limits.rows) throw overLimit('The file', 'rows', limits);
    this.names = columns.map(({ element }) => element.name);
    if (this.names.some((name) => typeof name !== 'string')) throw new Error('A column has no name.');
    this.binary = columns.map(({ element }) => isPlainBytes(element));
    this.makers = columns.map((column) => cellMaker(column));
    for (const group of metadata.row_groups) this.checkSize(group);
  }

  allNames = () => Promise.resolve(this.names);

  warnings = () => [];

  holdsBytes = (position: number) => this.binary[position] ?? false;

  async *chunks(): AsyncGenerator<SourceRecord[]> {
    let row = 0;
    for (const group of this.metadata.row_groups) {
      const end = row + Number(group.num_rows);
      const columns = await this.readGroup(group, row, end);
      while (row < end) {
        const records: SourceRecord[] = [];
        while (row < end && records.length < CHUNK_ROWS) {
          records.push(checkFieldLength({ row: ++row, line: undefined, cells: this.nextCells(columns) }, this.limits));
        }
        yield records;
        await breathe();
      }
    }
  }

  /** A damaged schema may promise a type that the values do not have. */
  private nextCells(columns: Iterator<unknown, unknown>[]): Cell[] {
    try {
      return this.makers.map((make, i) => make(columns[i]!.next().value));
    } catch (error) {
      throw asDamage(error);
    }
  }

  private checkSize({ columns }: RowGroup): void {
    const sum = (size: (column: NonNullable<RowGroup['columns'][number]['meta_data']>) => bigint) =>
      columns.reduce((total, { meta_data: column }) => total + Number(column ? size(column) : 0), 0);
    const bytes = sum((column) => column.total_uncompressed_size);
    checkUnpackedSize(bytes, this.file.byteLength, this.limits);
    if (sum((column) => column.num_values) * VALUE_BYTES > this.limits.rowGroupBytes) {
      throw overLimit('A row group', 'rowGroupBytes', this.limits);
    }
  }

  private async checkGroup({ columns, num_rows: rows }: RowGroup): Promise<void> {
    const tree = parquetSchema(this.metadata);
    const codecs = countingCompressors(this.file.byteLength, this.limits);
    for (const column of columns.map(({ meta_data }) => meta_data!)) {
      const start = Number(column.dictionary_page_offset || column.data_page_offset);
      const chunk = await this.file.slice(start, start + Number(column.total_compressed_size));
      checkPages(chunk, column, getTreePath(tree, column.path_in_schema), Number(rows), codecs);
    }
  }

  /** Each column's values. */
  private async readGroup(group: RowGroup, rowStart: number, rowEnd: number): Promise<Iterator<unknown, unknown>[]> {
    const pages = new Map(this.names.map((name) => [name, [] as DecodedArray[]]));
    try {
      await this.checkGroup(group);
      await parquetRead({
        file: this.file,
        metadata: this.metadata,
        rowStart,
        rowEnd,
        utf8: false,
        parsers: EXACT_PARSERS,
        compressors: countingCompressors(this.file.byteLength, this.limits),
        onChunk: ({ columnName, columnData }) => pages.get(columnName)!.push(columnData),
      });
      // The library hands a column over just after it resolves.
      await breathe();
      return this.names.map((name) => valuesOf(pages.get(name)!, rowEnd - rowStart));
    } catch (error) {
      throw asDamage(error);
    }
  }
}

function valuesOf(pages: DecodedArray[], rows: number): Iterator<unknown, unknown> {
  if (pages.reduce((sum, { length }) => sum + length, 0) !== rows) throw new Error('A column is not whole.');
  return (function* () {
    for (let page; (page = pages.shift());) yield* page;
  })();
}
