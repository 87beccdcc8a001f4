import type { KeyColumn } from '../../model/definition.js';
import type { BusinessKey } from '../../model/value.js';
import type { Sql } from '../database.js';
import type { Layout } from './layout.js';

/** What a lookup needs of each version. */
export interface Packing {
  /** Only the current versions, each as if it covered all time. */
  present: boolean;
  durableKey: boolean;
  /** Places in `valueColumns`. */
  columns: number[];
}

/** The bits of a packed version's marks. */
export const DELETED = 1;
export const INFERRED = 2;

const PAGE_ROWS = 16_384;
/** A longer version is left out, which bounds a page. */
const RECORD_BYTES = 1024;
const NUL = `'\\x00'::bytea`;

/** How many rows the table has, counting no further than `most`. */
export async function countVersions(sql: Sql, layout: Layout, most: number): Promise<number> {
  const [row] = await sql.query(`SELECT count(*) FROM (SELECT 1 FROM ${layout.table} LIMIT $1) v`, [most]);
  return Number(row?.[0]);
}

/** A business key as `packedVersions` spells it. */
export function packedKey(key: BusinessKey): string {
  return key.length === 1 ? (key[0] ?? '') : JSON.stringify(key);
}

/** A key part in canonical text. Where PostgreSQL spells it otherwise, as it may a float, it is only not found. */
function partText(column: string, { type }: KeyColumn): string {
  if (type === 'decimal') return `trim_scale(${column})::text`;
  if (type === 'timestamp') return `to_char(${column}, 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')`;
  return `${column}::text`;
}

function recordSql(layout: Layout, { present, durableKey, columns }: Packing): string {
  const v = layout.row('v');
  const parts = layout.dimension.definition.businessKey.map((part, i) => partText(v.key[i]!, part));
  const key = parts.length === 1 ? `nullif(${parts[0]}, '')` : `array_to_json(ARRAY[${parts.join(', ')}])::text`;
  const bound = (sql: string, open: string) => `timestamptz_send(coalesce((${sql})::timestamptz, '${open}'))`;
  // Unlike a cast, `concat` prints a value as a query does.
  const extras = [...(durableKey ? [v.durableKey] : []), ...columns.map((i) => v.values[i]!)].map(
    (column) => `CASE WHEN ${column} IS NOT NULL THEN concat(${column}) END`,
  );
  const answer = [
    `${v.deleted}::int * ${DELETED} + ${v.inferred}::int * ${INFERRED}`,
    v.surrogateKey,
    ...(extras.length > 0 ? [`array_to_json(ARRAY[${extras.join(', ')}])`] : []),
  ];
  // An erased key is null in every part.
  return `CASE WHEN ${present ? v.present : v.standing} AND (${v.key.map((part) => `${part} IS NOT NULL`).join(' OR ')})
    THEN ${bound(present ? 'NULL' : v.from, '-infinity')} || ${bound(present ? 'NULL' : v.to, 'infinity')}
      || textsend(${key}) || ${NUL} || textsend(concat(${answer.join(', ')})) || ${NUL} END`;
}

/**
 * Most of the standing versions, as pages of records in hexadecimal. The driver would spend more on a million rows
 * than all the rest of a fact file costs. A record has:
 *
 * - its start and end, as big-endian 64-bit microseconds from 2000-01-01
 * - its `packedKey`, and a NUL
 * - one digit of marks, the surrogate key, a JSON array of any durable key and values, and a NUL
 */
export async function* packedVersions(sql: Sql, layout: Layout, packing: Packing): AsyncGenerator<string> {
  const { surrogateKey } = layout.row('v');
  const lastKey = layout.keyType === 'uuid' ? 'max(surrogate_key::text COLLATE "C")' : 'max(surrogate_key)';
  const page = (after: string | null) =>
    sql.query<[string | null, string | null]>(
      `SELECT ${lastKey}, encode(string_agg(record, '') FILTER (WHERE length(record) <= ${RECORD_BYTES}), 'hex')
       FROM (SELECT ${surrogateKey} AS surrogate_key, ${recordSql(layout, packing)} AS record FROM ${layout.table} v
             WHERE $1::${layout.keyType} IS NULL OR ${surrogateKey} > $1 ORDER BY 1 LIMIT ${PAGE_ROWS}) page`,
      [after],
    );
  for (let next = page(null); ;) {
    const [last = null, records = null] = (await next)[0] ?? [];
    if (last === null) return;
    // The database packs the next page while this one is taken in.
    next = page(last);
    if (records !== null) yield records;
  }
}
