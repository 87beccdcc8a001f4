import { invalidDefinition } from '../../definition/faults.js';
import { fittingFields } from '../../files/headings.js';
import { listNames } from '../../files/refusals.js';
import { DimkeeperError } from '../../model/errors.js';
import { showTable, type TablePlace } from '../../model/table-place.js';
import type { Sql } from '../../persistence/database.js';
import { describeTable, type UserColumn, type UserTable } from '../../persistence/user-tables/describe-table.js';
import { partsOf, type TablePart } from '../../persistence/user-tables/table-parts.js';
import { quoted } from '../../values/cells.js';
import { type Fact, fieldsRead, fieldsStored } from '../check-fact.js';

/** A fact definition's fields, as the columns of its table. */
export interface FactColumns {
  table: UserTable;
  parts: Map<string, TablePart>;
  /** By field. */
  inputs: Map<string, UserColumn>;
  outputs: Map<string, UserColumn>;
}

export async function findColumns(sql: Sql, fact: Fact, place: TablePlace): Promise<FactColumns> {
  const table = await describeTable(sql, place);
  const parts = await partsOf(sql, table);
  if ([...parts.values()].some(({ isLocal }) => !isLocal)) {
    const hint = 'Name a table whose rows are all on this server, or key the facts with POST /v1/facts/{name}/resolve.';
    throw invalidDefinition(
      'table',
      `is ${showTable(place)}, which is a view, or a foreign or distributed table`,
      hint,
    );
  }
  const [read, stored] = [fieldsRead(fact), fieldsStored(fact)];
  const names = table.columns.map(({ name }) => name);
  const columnOf = (field: string): [string, UserColumn] => {
    // A column that is read may be spelt as loosely as a file's field. One that is written must be meant for certain.
    const fitting = read.includes(field) ? fittingFields(names, field, new Set([...read, ...stored])) : [];
    const column = table.columns[names.includes(field) || fitting.length !== 1 ? names.indexOf(field) : fitting[0]!];
    if (column) return [field, column];
    throw new DimkeeperError('missing_column', {
      detail: `${showTable(place)} has no column ${quoted(field)}. It has ${listNames(names)}.`,
      hint: `Add the column, or correct the fact's definition${stored.includes(field) ? ', whose `drop` may leave it out' : ''}.`,
    });
  };
  return { table, parts, inputs: new Map(read.map(columnOf)), outputs: new Map(stored.map(columnOf)) };
}
