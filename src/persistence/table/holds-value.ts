import type { Sql } from '../database.js';
import { identifier } from '../sql/sql-text.js';
import type { Layout } from './layout.js';

/** Whether any row has the value in any of these columns. `type` is the value's own, which may be another number's. */
export async function holdsValue(sql: Sql, layout: Layout, columns: readonly string[], value: string, type: string) {
  const list = columns.map((name) => `v.${identifier(name)}`).join(', ');
  const query = `SELECT 1 FROM ${layout.table} v WHERE ${layout.row('v').known} AND $1::${type} IN (${list}) LIMIT 1`;
  return (await sql.query(query, [value])).length > 0;
}
