import type { Sql } from '../database.js';
import { identifier } from '../sql/sql-text.js';
import { Layout, type VersionSql } from '../table/layout.js';
import type { UserColumn, UserTable } from './describe-table.js';

/** A lookup, as the columns of a fact table. */
export interface PlainJoin {
  layout: Layout;
  key: UserColumn[];
  at: UserColumn | undefined;
  surrogateKey: UserColumn;
  durableKey: UserColumn | undefined;
}

const ofFact = ({ name }: UserColumn) => `f.${identifier(name)}`;

function conditionsOf({ layout, key, at }: PlainJoin, v: VersionSql): string[] {
  const collation = layout.dimension.collatedKeys ? '"C"' : '"default"';
  const parts = key.map((column, i) =>
    column.type === 'text' || column.type === 'varchar'
      ? // A text such as ="007" would be read as another key.
        `${v.key[i]} = ${ofFact(column)} COLLATE ${collation} AND NOT starts_with(${ofFact(column)} COLLATE "C", '=')`
      : `${v.key[i]} = ${ofFact(column)}`,
  );
  return [...parts, at ? `${v.covers(ofFact(at))} AND ${ofFact(at)} < '9999-01-01'` : v.present];
}

/** Keys the rows that lack a key and have a version in every dimension. Gives how many. */
export async function joinFacts(sql: Sql, table: UserTable, joins: readonly PlainJoin[]): Promise<number> {
  const rows = joins.map(({ layout }, i) => layout.row(`v${i}`));
  const assigned = joins.flatMap(({ surrogateKey, durableKey }, i) => {
    const set = ({ name, plainType }: UserColumn, key: string) => `${identifier(name)} = ${key}::${plainType}`;
    return [set(surrogateKey, rows[i]!.surrogateKey), ...(durableKey ? [set(durableKey, rows[i]!.durableKey)] : [])];
  });
  await sql.query("SET LOCAL work_mem = '128MB'");
  const [done] = await sql.query(
    `WITH done AS (
       UPDATE ${table.quotedName} f SET ${assigned.join(', ')} FROM ${joins.map(({ layout }, i) => `${layout.table} v${i}`).join(', ')}
       WHERE (${joins.map(({ surrogateKey }) => `${ofFact(surrogateKey)} IS NULL`).join(' OR ')})
         AND ${joins.flatMap((join, i) => conditionsOf(join, rows[i]!)).join(' AND ')}
       RETURNING 1)
     SELECT count(*) FROM done`,
  );
  return Number(done![0]);
}
