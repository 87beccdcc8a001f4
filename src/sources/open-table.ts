import { DimkeeperError } from '../model/errors.js';
import { showTable, type TablePlace } from '../model/table-place.js';

export interface SourceColumn {
  name: string;
  /** As PostgreSQL names the type whose printed values it gives, whatever the database. */
  type: string;
  /** As its own database says it, with its precision and scale. */
  declaredType: string;
}

/** Which rows to read. Values are spelt as their column prints them, or as ISO 8601 in UTC with a space for the T. */
export interface Selection {
  columns: readonly SourceColumn[];
  /** Rows with a null there are read too. */
  where?: { column: SourceColumn } & ({ atLeast: string } | { noneOf: readonly string[] });
  /** Nulls come first. */
  orderBy?: SourceColumn;
  limit?: number;
}

/** A table for as long as it is being read. No one can change its columns meanwhile. */
export interface OpenTable {
  readonly place: TablePlace;
  readonly columns: readonly SourceColumn[];
  primaryKey(): Promise<string[]>;
  /** One statement's rows, and so one state of the table, in COPY's text format. The pieces are cut anywhere. */
  rows(selection: Selection): AsyncIterable<Buffer>;
}

/** What differs between databases in a `SELECT`. */
export interface Dialect {
  name: (name: string) => string;
  printed: (column: SourceColumn) => string;
  value: (text: string, column: SourceColumn) => string;
  isNull: (field: string, column: SourceColumn) => string;
  nullsFirst: string;
}

export function selectSql(place: TablePlace, { columns, where, orderBy, limit }: Selection, dialect: Dialect): string {
  // With its table, a name cannot be taken for that of a printed column.
  const field = ({ name }: SourceColumn) => `t.${dialect.name(name)}`;
  const clauses = [
    `SELECT ${columns.map(dialect.printed).join(', ')} FROM ${dialect.name(place.schema)}.${dialect.name(place.name)} t`,
  ];
  if (where && ('atLeast' in where || where.noneOf.length > 0)) {
    const value = (text: string) => dialect.value(text, where.column);
    const test = 'atLeast' in where ? `>= ${value(where.atLeast)}` : `NOT IN (${where.noneOf.map(value).join(', ')})`;
    clauses.push(`WHERE ${field(where.column)} ${test} OR ${dialect.isNull(field(where.column), where.column)}`);
  }
  if (orderBy) clauses.push(`ORDER BY ${field(orderBy)} ${dialect.nullsFirst}`);
  if (limit !== undefined) clauses.push(`LIMIT ${limit}`);
  return clauses.join(' ');
}

export const isTime = ({ type }: SourceColumn): boolean => ['date', 'timestamp', 'timestamptz'].includes(type);

export const isInteger = ({ type, declaredType }: SourceColumn): boolean =>
  /^int[248]$/.test(type) || (type === 'numeric' && /\(\d+,0\)/.test(declaredType));

/** `why` must be the service's own words or a code: a driver's message may name the host or the user. */
export function sourceUnavailable(place: TablePlace, why: string): DimkeeperError {
  return new DimkeeperError('source_unavailable', {
    detail: `The table ${showTable(place)} could not be read: ${why}.`,
    hint: "Nothing of it was loaded. Check that its database is up and lets the service's user read it, and try again.",
  });
}

/** Says what went wrong by the code of an error or of its cause, such as a SQLSTATE or `ECONNREFUSED`. */
export function failureOf(error: unknown): string {
  const { code } = (error instanceof DimkeeperError ? (error.cause ?? {}) : error) as { code?: unknown };
  if (typeof code !== 'string' || !/^\w{1,60}$/.test(code)) return 'the connection failed';
  return /^(E[A-Z]+|EAI_\w+|PROTOCOL_\w+)$/.test(code)
    ? `the connection failed (${code})`
    : `the database answered with the error ${code}`;
}
