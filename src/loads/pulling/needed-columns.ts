import { sourcesOf } from '../../files/column-reader.js';
import { fittingFields, looseName, rivalFields } from '../../files/headings.js';
import { asSentBy, keyFieldsOf } from '../../files/reading.js';
import type { LoadParameters } from '../../model/batch.js';
import type { Definition } from '../../model/definition.js';
import type { OpenTable, SourceColumn } from '../../sources/open-table.js';
import { missingColumns } from '../../sources/table-lines.js';
import { withDefaults } from '../load-request.js';

/** The columns that a field may be: its own, and those that it reaches into. */
function columnsFor({ columns }: OpenTable, field: string): SourceColumn[] {
  const paths = field.split('.').map((_, i, parts) => looseName(parts.slice(0, i + 1).join('.')));
  return columns.filter(({ name }) => paths.includes(looseName(name)));
}

/** The columns that a batch reads, or `missing_column`, even where the table has no rows to show it. */
export function neededColumns(table: OpenTable, dimension: Definition, parameters: LoadParameters): SourceColumn[] {
  const definition = asSentBy(dimension, parameters.source);
  const { businessKey, attributes, source } = definition;
  const columns = [...businessKey, ...attributes.filter(({ discontinued }) => !discontinued)];
  const fields = [...columns.flatMap(sourcesOf), source.effectiveAt].filter((field) => field !== undefined);
  const required = withDefaults(parameters).missingFields === 'fail' ? fields : keyFieldsOf(definition);
  const missing = [...new Set(required)].filter((field) => columnsFor(table, field).length === 0);
  if (missing.length > 0) {
    throw missingColumns(table, missing, `Add it, or name the one that feeds the column in the column's "source".`);
  }
  const marks = [source.sequence, source.deletedWhen?.field, source.ignoredWhen?.field];
  const read = new Set([...fields, ...marks].flatMap((field) => (field === undefined ? [] : columnsFor(table, field))));
  if (read.size === 0) throw missingColumns(table, fields, "Name the table's columns in the definition.");
  return table.columns.filter((column) => read.has(column));
}

/** The column that the table's `cursor` or `snapshotsBy` names. */
export function leadingColumn(table: OpenTable, field: string, setting: string): SourceColumn {
  const names = table.columns.map(({ name }) => name);
  const fitting = names.includes(field) ? [names.indexOf(field)] : fittingFields(names, field, new Set());
  if (fitting.length > 1) throw rivalFields(names, fitting, field);
  if (fitting.length === 0) throw missingColumns(table, [field], `Add it, or correct ${setting}.`);
  return table.columns[fitting[0]!]!;
}
