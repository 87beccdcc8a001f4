import { MEDIA_TYPES } from '../files/media-types.js';
import { tableWriter, writeOutput, type OutputFile } from '../files/output/table-writer.js';
import { valueCell } from '../files/output/value-cell.js';
import { WorkbookWriter } from '../files/output/workbook-writer.js';
import { valueColumns } from '../model/definition.js';
import type { Value } from '../model/value.js';
import type { MemberVersion } from '../model/version.js';
import type { Sql } from '../persistence/database.js';
import type { Layout } from '../persistence/table/layout.js';
import type { TableColumn } from '../persistence/table/table-columns.js';
import { streamVersions, type VersionFilter } from '../persistence/table/versions.js';
import { isAudit } from '../persistence/table/write-versions.js';
import { fromPostgresTime, showTime } from '../time/time.js';
import { numberCell, timeCell, type Cell } from '../values/cells.js';
import { stringifyJson } from '../values/json.js';
import { versionShower } from './show-version.js';

export const EXPORT_FORMATS = [MEDIA_TYPES.csv, MEDIA_TYPES.ndjson, MEDIA_TYPES.xlsx] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type CellOf = (version: MemberVersion, audit: Value[]) => Cell;

/** How a text starts that a spreadsheet would run, also in the full-width forms and after spaces. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

const defused = (text: string) => (FORMULA.test(text) ? `'${text}` : text);

/** NDJSON has versions as the API shows them. CSV and workbooks have the table's columns, which an import reads. */
export function exportVersions(
  sql: Sql,
  layout: Layout,
  filter: VersionFilter,
  format: ExportFormat,
  raw: boolean,
): Promise<OutputFile> {
  return writeOutput(format, async (output) => {
    const pages = streamVersions(sql, layout, filter);
    if (format === MEDIA_TYPES.ndjson) {
      const show = versionShower(layout.dimension.definition);
      for await (const page of pages)
        output.append(page.map(({ version }) => `${stringifyJson(show(version))}\n`).join(''));
      return;
    }
    const safe = format === MEDIA_TYPES.csv && !raw ? defused : (text: string) => text;
    const columns = layout.columns.filter(({ role }) => role !== 'member');
    const names = columns.map(({ name }) => safe(name));
    const cells = columns.map((column) => cellsOf(layout, column, safe));
    const writer = format === MEDIA_TYPES.csv ? tableWriter(format, names, output) : new WorkbookWriter(names, output);
    for await (const page of pages)
      writer.write(page.map(({ version, audit }) => cells.map((cell) => cell(version, audit))));
    writer.end();
  });
}

/** Ends are exclusive and flags are booleans, as everywhere in the API. */
function cellsOf(
  { columns, dimension: { definition } }: Layout,
  column: TableColumn,
  safe: (text: string) => string,
): CellOf {
  const time = (value: Value) => (value === null ? null : timeCell(showTime(value)));
  const { role, name } = column;
  switch (role) {
    case 'key':
    case 'value': {
      const type =
        definition.businessKey.find((part) => part.name === name) ??
        valueColumns(definition).find((each) => each.name === name)!.attribute;
      return (version) => {
        const value = column.write(version, '');
        if (value === null || type.type === 'text') return value && safe(value);
        const cell = valueCell(type, value);
        return typeof cell === 'string' && type.type !== 'uuid' ? numberCell(cell) : cell;
      };
    }
    case 'validFrom':
      return ({ from }) => time(from);
    case 'validTo':
      return ({ to }) => time(to);
    case 'current':
      return ({ to }) => to === null;
    case 'deleted':
    case 'inferred':
    case 'retired':
      return (version) => version[role];
    case 'insertedAt':
    case 'updatedAt':
    case 'changedAt': {
      const place = columns.filter(isAudit).indexOf(column);
      return (_, audit) => time(audit[place] ? fromPostgresTime(audit[place]) : null);
    }
    default:
      return (version) => {
        const value = column.write(version, '');
        return value === null || column.sqlType === 'uuid' ? value : numberCell(value);
      };
  }
}
