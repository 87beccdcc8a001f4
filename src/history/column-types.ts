import { type ColumnType, valueColumns, type ValueType } from '../model/definition.js';
import { Layout } from '../persistence/table/layout.js';
import type { TableColumn } from '../persistence/table/table-columns.js';

const SYSTEM_TYPES: Record<string, ColumnType> = {
  bigint: 'bigint',
  boolean: 'boolean',
  date: 'date',
  integer: 'integer',
  text: 'text',
  timestamptz: 'timestamp',
  uuid: 'uuid',
};

/** The table's columns but the service's own. */
export const shownColumns = ({ columns }: Layout): TableColumn[] => columns.filter(({ role }) => role !== 'member');

/** The type of what the table holds in a column. */
export function storedType({ dimension: { definition } }: Layout, { name, role, sqlType }: TableColumn): ValueType {
  if (role === 'key') return definition.businessKey.find((part) => part.name === name)!;
  if (role === 'value') return valueColumns(definition).find((each) => each.name === name)!.attribute;
  return { type: SYSTEM_TYPES[sqlType]! };
}
