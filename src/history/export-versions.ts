import { MEDIA_TYPES } from '../files/media-types.js';
import { parquetType } from '../files/output/parquet-types.js';
import { ParquetTable } from '../files/output/parquet-writer.js';
import { type OutputFile, tableWriter, writeOutput } from '../files/output/table-writer.js';
import { valueCell } from '../files/output/value-cell.js';
import { WorkbookWriter } from '../files/output/workbook-writer.js';
import type { Value } from '../model/value.js';
import type { MemberVersion } from '../model/version.js';
import type { Difference } from '../persistence/table/differences.js';
import type { Layout } from '../persistence/table/layout.js';
import type { TableColumn } from '../persistence/table/table-columns.js';
import { isAudit } from '../persistence/table/write-versions.js';
import { fromPostgresTime, showTime } from '../time/time.js';
import { type Cell, numberCell, timeCell } from '../values/cells.js';
import { defused } from '../values/export-habits.js';
import { stringifyJson } from '../values/json.js';
import { shownColumns, storedType } from './column-types.js';
import type { Omitted } from './included-columns.js';
import { changeOf, differenceShower } from './show-difference.js';
import { versionShower } from './show-version.js';

export const EXPORT_FORMATS = [MEDIA_TYPES.csv, MEDIA_TYPES.ndjson, MEDIA_TYPES.xlsx] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
export const VERSION_FORMATS = [...EXPORT_FORMATS, MEDIA_TYPES.parquet] as const;
export type VersionFormat = (typeof VERSION_FORMATS)[number];

type VersionPages = AsyncIterable<{ version: MemberVersion; audit: Value[] }[]>;

type CellOf = (version: MemberVersion, audit: Value[]) => Cell;

const BESIDE_EACH_OTHER: TableColumn['role'][] = ['surrogateKey', 'validFrom', 'validTo', 'value'];
const FLAGS: TableColumn['role'][] = ['current', 'deleted', 'inferred', 'retired'];

export interface ExportOptions {
  /** Leaves alone text that a spreadsheet would run. */
  raw: boolean;
  omitted: Omitted;
}

type Safe = (text: string) => string;
type Column<T> = [name: string, cell: (item: T) => Cell];

/** How the items of an export are written. NDJSON has them as the API shows them; CSV and workbooks have columns. */
interface Shape<T> {
  show: (item: T) => unknown;
  columns: (safe: Safe) => Column<T>[];
}

function exportPages<T>(pages: AsyncIterable<T[]>, format: ExportFormat, raw: boolean, shape: Shape<T>) {
  return writeOutput(format, async (output) => {
    if (format === MEDIA_TYPES.ndjson) {
      for await (const page of pages)
        output.append(page.map((item) => `${stringifyJson(shape.show(item))}\n`).join(''));
      return;
    }
    const safe = format === MEDIA_TYPES.csv && !raw ? defused : (text: string) => text;
    const columns = shape.columns(safe);
    const names = columns.map(([name]) => safe(name));
    const writer = format === MEDIA_TYPES.csv ? tableWriter(format, names, output) : new WorkbookWriter(names, output);
    for await (const page of pages) writer.write(page.map((item) => columns.map(([, cell]) => cell(item))));
    writer.end();
  });
}

/** The columns are the table's, which an import reads. */
export function exportVersions(
  layout: Layout,
  pages: VersionPages,
  format: VersionFormat,
  { raw, omitted }: ExportOptions,
): Promise<OutputFile> {
  const kept = shownColumns(layout).filter(({ name }) => !omitted.has(name));
  if (format === MEDIA_TYPES.parquet) return exportParquet(layout, pages, kept);
  const show = versionShower(layout.dimension.definition, omitted);
  return exportPages(pages, format, raw, {
    show: ({ version }) => show(version),
    columns: (safe) =>
      kept.map((column) => {
        const cell = cellsOf(layout, column, safe);
        return [column.name, ({ version, audit }) => cell(version, audit)];
      }),
  });
}

function exportParquet(layout: Layout, pages: VersionPages, kept: TableColumn[]): Promise<OutputFile> {
  const columns = kept.map((column) => ({
    name: column.name,
    type: parquetType(FLAGS.includes(column.role) ? { type: 'boolean' } : storedType(layout, column)),
    cell: cellsOf(layout, column, (text) => text),
  }));
  return writeOutput(MEDIA_TYPES.parquet, async (output) => {
    const table = new ParquetTable(columns, output);
    for await (const page of pages)
      await table.write(page.map(({ version, audit }) => columns.map(({ cell }) => cell(version, audit))));
    await table.end();
  });
}

export function exportDifferences(
  layout: Layout,
  pages: AsyncIterable<Difference[]>,
  format: ExportFormat,
  { raw, omitted }: ExportOptions,
): Promise<OutputFile> {
  const show = differenceShower(layout.dimension.definition, omitted);
  return exportPages(pages, format, raw, { show, columns: (safe) => differenceColumns(layout, omitted, safe) });
}

/** The key, the change, and each column of the two versions side by side. */
function differenceColumns(layout: Layout, omitted: Omitted, safe: Safe): Column<Difference>[] {
  const columnOf = (name: string, column: TableColumn, side: 'anchor' | 'before' | 'after'): Column<Difference> => {
    const cell = cellsOf(layout, column, safe);
    return [name, (difference) => difference[side] && cell(difference[side], [])];
  };
  const pairs = layout.columns
    .filter(({ role, name }) => BESIDE_EACH_OTHER.includes(role) && !omitted.has(name))
    .flatMap((column) =>
      (['before', 'after'] as const).map((side) => columnOf(`${side}_${column.name}`, column, side)),
    );
  const taken = new Set(['change', ...pairs.map(([name]) => name)]);
  const key = layout.columns
    .filter(({ role }) => role === 'key')
    .map((column) => {
      let { name } = column;
      while (taken.has(name)) name = `key_${name}`;
      taken.add(name);
      return columnOf(name, column, 'anchor');
    });
  return [...key, ['change', changeOf], ...pairs];
}

/** Ends are exclusive and flags are booleans, as everywhere in the API. */
function cellsOf(layout: Layout, column: TableColumn, safe: Safe): CellOf {
  const { role } = column;
  switch (role) {
    case 'key':
    case 'value': {
      const type = storedType(layout, column);
      return (version) => {
        const value = column.write(version, '');
        if (value === null || type.type === 'text') return value && safe(value);
        const cell = valueCell(type, value);
        return typeof cell === 'string' && type.type !== 'uuid' ? numberCell(cell) : cell;
      };
    }
    case 'validFrom':
      return timesOf(({ from }) => from, showTime);
    case 'validTo':
      return timesOf(({ to }) => to, showTime);
    case 'current':
      return ({ to }) => to === null;
    case 'deleted':
    case 'inferred':
    case 'retired':
      return (version) => version[role];
    case 'insertedAt':
    case 'updatedAt':
    case 'changedAt': {
      const place = layout.columns.filter(isAudit).indexOf(column);
      return timesOf(
        (_, audit) => audit[place] ?? null,
        (text) => showTime(fromPostgresTime(text)),
      );
    }
    default:
      return (version) => {
        const value = column.write(version, '');
        return value === null || column.sqlType === 'uuid' ? value : numberCell(value);
      };
  }
}

/** A batch gives many rows the same time, so the last one is not spelt again. */
function timesOf(timeOf: (...row: Parameters<CellOf>) => Value, show: (time: string) => string): CellOf {
  let last: Value = null;
  let cell: Cell = null;
  return (version, audit) => {
    const time = timeOf(version, audit);
    if (time === null) return null;
    if (time !== last) cell = timeCell(show((last = time)));
    return cell;
  };
}
