import { isUtf8 } from 'node:buffer';
import { escape } from 'mysql2';
import { uuidOf } from '../files/uuid-bytes.js';
import { type Dialect, isInteger, isTime, type SourceColumn } from './open-table.js';

const TYPES: [RegExp, string][] = [
  [/^(bigint.*unsigned|decimal|bit\(64\))/, 'numeric'],
  [/^(bigint|int.*unsigned|bit)/, 'int8'],
  [/^((tiny|small|medium)?int|year)/, 'int4'],
  [/^(float|double)/, 'float8'],
  [/^datetime/, 'timestamp'],
  [/^timestamp/, 'timestamptz'],
  [/^date/, 'date'],
  [/^json/, 'json'],
  [/^uuid/, 'uuid'],
];

/** `declared` is an `information_schema.columns.column_type`. */
export function mysqlColumn(name: string, declared: string): SourceColumn {
  const type = TYPES.find(([pattern]) => pattern.test(declared))?.[1] ?? 'text';
  return { name, type, declaredType: /^bigint.*unsigned/.test(declared) ? 'decimal(20,0)' : declared };
}

const quotedName = (name: string) => `\`${name.replaceAll('`', '``')}\``;

export const MYSQL: Dialect = {
  name: quotedName,
  // The server prints numbers and times, so that no parser of the driver's can round them.
  printed({ name, type, declaredType }) {
    const field = `t.${quotedName(name)}`;
    if (/^(geom|point|linestring|polygon|multi)/.test(declaredType)) return `ST_AsText(${field})`;
    if (type === 'text' || type === 'json') return field;
    return `CAST(${field}${/^(bit|year)|zerofill/.test(declaredType) ? ' + 0' : ''} AS CHAR)`;
  },
  // Against a text, a large integer would be compared as a float.
  value: (text, column) =>
    isInteger(column) && /^-?\d+$/.test(text) ? text : escape(isTime(column) ? text.replace(/\+00$/, '') : text),
  // A zero date is read as null.
  isNull: (field, column) => `${field} IS NULL${isTime(column) ? ` OR ${field} = 0` : ''}`,
  nullsFirst: '',
};

/** Spells a column's values as PostgreSQL would print them. */
export function mysqlPrinter(column: SourceColumn): (value: string | Buffer) => string | null {
  if (isTime(column)) {
    const zone = column.type === 'timestamptz' ? '+00' : '';
    return (value) =>
      String(value).startsWith('0000-00-00') ? null : String(value).replace(/(\.\d*[1-9])0+$|\.0+$/, '$1') + zone;
  }
  const isUuid = column.declaredType === 'binary(16)';
  return (value) => {
    if (typeof value === 'string') return value;
    if (isUuid) return uuidOf(value);
    return isUtf8(value) && !value.includes(0) ? value.toString() : `\\x${value.toString('hex')}`;
  };
}
