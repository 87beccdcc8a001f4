import { MEDIA_TYPES } from '../../files/media-types.js';
import { parquetType } from '../../files/output/parquet-types.js';
import { ParquetTable } from '../../files/output/parquet-writer.js';
import { CsvWriter, exactCsvField, type PausingWriter, tableWriter } from '../../files/output/table-writer.js';
import { valueCell } from '../../files/output/value-cell.js';
import { Spill } from '../../files/spill.js';
import type { ValueType } from '../../model/definition.js';
import { invalidRequest } from '../../model/errors.js';
import { readDimension } from '../../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../../persistence/database.js';
import { editsSince, lastEdit } from '../../persistence/feeds/edits.js';
import { Layout } from '../../persistence/table/layout.js';
import { pinLayouts } from '../../persistence/table/pin-layout.js';
import { changedMoreThan, storedRows } from '../../persistence/table/stored-rows.js';
import { type Cell, quoted } from '../../values/cells.js';
import { storedValueReader } from '../../values/stored-value.js';
import type { ReadJob } from '../../writing/threads/job.js';
import { shownColumns, storedType } from '../column-types.js';

export const PUBLISHED_FORMATS = [MEDIA_TYPES.ndjson, MEDIA_TYPES.csv, MEDIA_TYPES.parquet] as const;
export type PublishedFormat = (typeof PUBLISHED_FORMATS)[number];

export interface RowsTask {
  name: string;
  after: string | undefined;
  format: PublishedFormat;
  /** The caller's scratch file, for the answer. */
  fd: number;
  storedBytes: number;
  /** It gives up, with nothing written, where more rows than this may have changed. */
  mostRows?: number;
}

export interface WrittenRows {
  /** Bytes in the answer. */
  size: number;
  count: number;
  cursor: string;
  /** With `all`, the rows replace the copy, whose columns may have been others. */
  extent: 'all' | 'changed';
}

/** Writes the rows that changed since a cursor, and takes the next cursor from the same state. */
export const job: ReadJob<RowsTask, WrittenRows | null> = {
  url: import.meta.url,

  async read(task, database) {
    const readLayout = async () => new Layout(await readDimension(database, task.name));
    for (let layout = await readLayout(); ;) {
      try {
        return await database.read((sql) => writeRows(sql, layout, task));
      } catch (error) {
        const [old, latest] = [layout.dimension, (layout = await readLayout()).dimension];
        if (old.id === latest.id && old.revision === latest.revision) throw error;
      }
    }
  },
};

async function writeRows(sql: Sql, layout: Layout, task: RowsTask): Promise<WrittenRows | null> {
  const { after, mostRows } = task;
  await pinLayouts(sql, [layout]);
  const feeds = after === undefined ? 'all' : await editsSince(sql, layout.dimension, after);
  if (feeds === 'unknown') {
    throw invalidRequest(
      `The cursor ${quoted(after ?? '')} is not from the past of ${task.name}. It may be another dimension's, a deleted one's, or from before a restore.`,
      'Pass the last `Rows-Cursor` of this dimension as `after`, or leave it out and replace the copy.',
    );
  }
  if (mostRows !== undefined && (feeds === 'all' || (await changedMoreThan(sql, layout, feeds, mostRows)))) return null;

  const cursor = await lastEdit(sql, layout.dimension);
  const extent = feeds === 'all' ? 'all' : 'changed';
  const columns = shownColumns(layout).map((column) => ({ ...column, type: storedType(layout, column) }));
  const readers = columns.map(({ type }) => cellReader(type));
  const output = new Spill(0, task.fd);
  const writer = writerOf(task.format, columns, output, {
    'dimkeeper.dimension': task.name,
    'dimkeeper.extent': extent,
  });
  let count = 0;
  for await (const rows of storedRows(sql, layout, columns, feeds)) {
    await writer.write(rows.map((row) => row.map((text, i) => (text === null ? null : readers[i]!(text)))));
    count += rows.length;
  }
  await writer.end();
  return { size: output.size, count, cursor, extent };
}

function writerOf(
  format: PublishedFormat,
  columns: { name: string; type: ValueType }[],
  output: Spill,
  notes: Record<string, string>,
): PausingWriter {
  if (format === MEDIA_TYPES.parquet) {
    return new ParquetTable(
      columns.map(({ name, type }) => ({ name, type: parquetType(type) })),
      output,
      notes,
    );
  }
  const names = columns.map(({ name }) => name);
  return format === MEDIA_TYPES.csv ? new CsvWriter(names, output, exactCsvField) : tableWriter(format, names, output);
}

/** Rows in a run often have the same value, which is then not read again. */
function cellReader(type: ValueType): (text: string) => Cell {
  const read = storedValueReader(type);
  const isTime = type.type === 'date' || type.type === 'timestamp';
  let last: string | undefined;
  let cell: Cell = null;
  return (text) => {
    if (text !== last) cell = valueCell(type, read(isTime ? inIsoYears(text) : text));
    last = text;
    return cell;
  };
}

/** The inclusive end of an empty interval at the start of the calendar is in 1 BC, which ISO 8601 calls the year 0. */
const inIsoYears = (text: string) => (text.endsWith(' BC') ? text.replace(/^0001(.*) BC$/, '0000$1') : text);
