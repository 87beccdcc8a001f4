import type { Definition } from '../../model/definition.js';
import type { Sql } from '../database.js';
import { identifier } from '../sql/sql-text.js';
import { Layout } from '../table/layout.js';
import { ledAnswersSql } from './routes.js';

/** Unquoted, in the schema of the dimension table. */
export const keysViewName = ({ table }: Definition): string => `${table.name}_keys`;

/** The business key of the link `l`, as the table's own columns. */
export function linkedKeySql({ columns }: Layout): string[] {
  return columns
    .filter(({ role }) => role === 'key')
    .map(({ name, sqlType }, i) => `(l.key::json ->> ${i})::${sqlType} AS ${identifier(name)}`);
}

/** Null where a column of the key has the name of one of its others. */
export function keysViewDdl(layout: Layout): string | null {
  const { definition } = layout.dimension;
  const names = [
    ...definition.businessKey.map(({ name }) => name),
    'valid_from',
    'valid_to',
    definition.columns.surrogateKey,
  ];
  if (new Set(names).size < names.length) return null;
  const v = layout.row('v');
  return `CREATE VIEW ${layout.inSchema(keysViewName(definition))} (${names.map(identifier).join(', ')}) AS
  SELECT ${v.key.join(', ')}, ${v.from}, ${v.to}, ${v.surrogateKey} FROM ${layout.table} v WHERE ${v.standing}
  UNION ALL
  SELECT ${linkedKeySql(layout).join(', ')}, led.valid_from, led.valid_to, led.surrogate_key
  FROM (${ledAnswersSql(layout)}) led JOIN ${layout.stores.links} l USING (member)`;
}

/** Its quoted name, unless it was never made or something else has that name. */
export async function ownKeysView(sql: Sql, layout: Layout): Promise<string | null> {
  const name = layout.inSchema(keysViewName(layout.dimension.definition));
  const rows = await sql.query(
    `SELECT FROM pg_rewrite w JOIN pg_depend d ON d.objid = w.oid AND d.classid = 'pg_rewrite'::regclass
     WHERE w.ev_class = to_regclass($1) AND d.refobjid = to_regclass($2)`,
    [name, layout.stores.routes],
  );
  return rows.length > 0 ? name : null;
}
