import { DimkeeperError } from '../../model/errors.js';
import { showTable, type TablePlace } from '../../model/table-place.js';
import { sqlState } from '../connections/database-errors.js';
import type { Sql } from '../database.js';
import { identifier } from '../sql/sql-text.js';

export interface UserColumn {
  name: string;
  /** One that is dropped and added again has another. */
  number: string;
  /** PostgreSQL's own name of the type, such as `int8` or `_text`; for a domain, of the type beneath it. */
  type: string;
  /** For a cast that never shortens or rounds a value. */
  plainType: string;
  /** With its length, or its precision and scale. */
  declaredType: string;
}

/** A table or view of the user's in PostgreSQL. */
export interface UserTable {
  oid: string;
  /** As in `pg_class.relkind`. */
  kind: string;
  /** Quoted, with its schema. */
  quotedName: string;
  columns: UserColumn[];
}

export const quotedPlace = ({ schema, name }: TablePlace): string => `${identifier(schema)}.${identifier(name)}`;

/** An undefined table or schema. */
export const isMissingTable = (error: unknown): boolean => ['42P01', '3F000'].includes(sqlState(error) ?? '');

export function tableMissing(place: TablePlace): DimkeeperError {
  return new DimkeeperError('table_missing', {
    detail: `There is no table ${showTable(place)}.`,
    hint: 'Nothing was changed. Create it, or correct its schema and name, whose case counts.',
  });
}

export async function describeTable(sql: Sql, place: TablePlace): Promise<UserTable> {
  const rows = await sql.query<[string, string, string | null, string, string, string, string]>(
    `SELECT c.oid, c.relkind, a.attname, t.typname, format_type(t.oid, -1), format_type(t.oid, t.typmod), a.attnum
     FROM pg_class c JOIN pg_namespace s ON s.oid = c.relnamespace
     LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
     LEFT JOIN LATERAL (
       WITH RECURSIVE types AS (
         SELECT oid, typname, typbasetype, typtypmod, a.atttypmod AS typmod FROM pg_type WHERE oid = a.atttypid
         UNION ALL
         SELECT b.oid, b.typname, b.typbasetype, b.typtypmod, d.typtypmod FROM types d JOIN pg_type b ON b.oid = d.typbasetype)
       SELECT * FROM types WHERE typbasetype = 0) t ON true
     WHERE s.nspname = $1 AND c.relname = $2 AND c.relkind IN ('r', 'p', 'v', 'm', 'f') ORDER BY a.attnum`,
    [place.schema, place.name],
  );
  if (!rows[0]) throw tableMissing(place);
  const columns = rows.flatMap(([, , name, type, plainType, declaredType, number]) =>
    name === null ? [] : { name, number, type, plainType, declaredType },
  );
  return { oid: rows[0][0], kind: rows[0][1], quotedName: quotedPlace(place), columns };
}
