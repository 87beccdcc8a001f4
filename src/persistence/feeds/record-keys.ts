import type { BusinessKey } from '../../model/value.js';
import { storedValueReader } from '../../values/stored-value.js';
import type { TextRow } from '../database.js';
import type { Layout } from '../table/layout.js';

/** A feed's records hold no business key, so that an erasure has only the table to clear. This joins it on. */
export function withBusinessKey(layout: Layout, page: string, surrogateKey: string, order: string): string {
  const v = layout.row('v');
  const sameMember = layout.sharded ? `${v.member} = page.member AND` : '';
  return `SELECT ${v.key.join(', ')}, page.* FROM (${page}) page
    LEFT JOIN ${layout.table} v ON ${sameMember} ${v.surrogateKey} = page.${surrogateKey}
    ORDER BY ${order}`;
}

/** Splits rows that start with a business key. */
export function splitKeys<R extends TextRow>({ dimension }: Layout, rows: TextRow[]): [key: BusinessKey, rest: R][] {
  const readers = dimension.definition.businessKey.map(storedValueReader);
  return rows.map((row) => [
    readers.map((read, i) => (typeof row[i] === 'string' ? read(row[i]) : null)),
    row.slice(readers.length) as R,
  ]);
}
