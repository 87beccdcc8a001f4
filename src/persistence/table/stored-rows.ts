import type { Sql, TextRow } from '../database.js';
import { changedKeysSql } from '../feeds/edits.js';
import { fetchRows } from '../sql/cursor.js';
import { hiddenArray, identifier, plainArray } from '../sql/sql-text.js';
import { Layout } from './layout.js';
import type { TableColumn } from './table-columns.js';

const KEYS_AT_A_TIME = 5000;

const changedKeys = (layout: Layout) => `SELECT DISTINCT key FROM (${changedKeysSql(layout, '$1')}) changed (key)`;

/** Whether these feeds changed more rows than `most`. It reads no further than that takes. */
export async function changedMoreThan(
  sql: Sql,
  layout: Layout,
  feeds: readonly string[],
  most: number,
): Promise<boolean> {
  const query = `SELECT FROM (${changedKeysSql(layout, '$1')}) changed OFFSET ${most} LIMIT 1`;
  return (await sql.query(query, [plainArray(feeds)])).length > 0;
}

/** The table's rows as PostgreSQL prints them, in no order: all, or those that some feeds changed. */
export async function* storedRows(
  sql: Sql,
  layout: Layout,
  columns: readonly TableColumn[],
  feeds: readonly string[] | 'all',
): AsyncGenerator<TextRow[], void> {
  const select = `SELECT ${columns.map(({ name }) => `v.${identifier(name)}`).join(', ')} FROM ${layout.table} v`;
  if (feeds === 'all') yield* fetchRows(sql, select);
  if (feeds === 'all' || feeds.length === 0) return;
  // No join: this takes the index whatever the statistics say, and works on shards too.
  const byKey = `${select} WHERE ${layout.row('v').surrogateKey} = ANY (${hiddenArray(1, layout.keyType)}::${layout.keyType}[])`;
  for await (const keys of fetchRows<[string]>(
    sql,
    `${changedKeys(layout)} ORDER BY 1`,
    [plainArray(feeds)],
    KEYS_AT_A_TIME,
  )) {
    yield* fetchRows(sql, byKey, [plainArray(keys.flat())]);
  }
}
