import type { KeyColumn } from '../../model/definition.js';
import type { BusinessKey } from '../../model/value.js';
import type { Sql } from '../database.js';
import { fetchRows } from '../sql/cursor.js';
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

/** Some versions, column by column. The driver would spend more on a million rows than all the rest of a fact file. */
export type PackedPage = [
  /** In hexadecimal, as big-endian 64-bit microseconds from 2000-01-01. */
  starts: string,
  ends: string,
  /** A line for each `packedKey`. */
  keys: string,
  /** A line for each: one digit of marks, the surrogate key, and a JSON array of any durable key and values. */
  answers: string,
];

const PAGE_BLOCKS = 256;
const PAGE_ROWS = 16_384;
/** A longer version is left out, which bounds a page. */
const RECORD_BYTES = 1024;

/** How many rows the table has, counting no further than `most`. */
export async function countVersions(sql: Sql, layout: Layout, most: number): Promise<number> {
  const [row] = await sql.query(`SELECT count(*) FROM (SELECT 1 FROM ${layout.storedTable} LIMIT $1) v`, [most]);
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

function versionsSql(layout: Layout, { present, durableKey, columns }: Packing): string {
  const v = layout.row('v');
  const parts = layout.dimension.definition.businessKey.map((part, i) => partText(v.key[i]!, part));
  const key = parts.length === 1 ? `nullif(${parts[0]}, '')` : `array_to_json(ARRAY[${parts.join(', ')}])::text`;
  const bound = (sql: string) => `(${present ? 'NULL' : sql})::timestamptz`;
  // Unlike a cast, `concat` prints a value as a query does.
  const extras = [...(durableKey ? [v.durableKey] : []), ...columns.map((i) => v.values[i]!)].map(
    (column) => `CASE WHEN ${column} IS NOT NULL THEN concat(${column}) END`,
  );
  const marks = (bits: number) => `CASE WHEN ${v.inferred} THEN '${bits + INFERRED}' ELSE '${bits}' END`;
  const answer = [
    `CASE WHEN ${v.deleted} THEN ${marks(DELETED)} ELSE ${marks(0)} END`,
    `${v.surrogateKey}::text`,
    ...(extras.length > 0 ? [`array_to_json(ARRAY[${extras.join(', ')}])::text`] : []),
  ];
  // An erased key is null in every part.
  const wanted = `${present ? v.present : v.standing} AND (${v.key.map((part) => `${part} IS NOT NULL`).join(' OR ')})`;
  return `SELECT ${v.surrogateKey} AS surrogate_key, ${bound(v.from)} AS starts, ${bound(v.to)} AS ends,
    ${key} COLLATE "C" AS key, ${answer.join(' || ')} AS answer FROM ${layout.table} v WHERE ${wanted}`;
}

const FITS = `octet_length(key) + octet_length(answer) <= ${RECORD_BYTES} AND strpos(key, chr(10)) = 0`;

/** The columns of a `PackedPage`. */
function pageSql(filter = ''): string {
  const times = (column: string, open: string) =>
    `encode(string_agg(coalesce(timestamptz_send(${column}), '\\x${open}'), '') ${filter}, 'hex')`;
  const lines = (column: string) => `string_agg(${column}, chr(10)) ${filter}`;
  return [times('starts', '8000000000000000'), times('ends', '7fffffffffffffff'), lines('key'), lines('answer')].join();
}

/** Most of the standing versions. The database packs the next page while one is taken in. */
export function packedVersions(sql: Sql, layout: Layout, packing: Packing): AsyncGenerator<PackedPage> {
  if (layout.past) return pagesInOnePass(sql, versionsSql(layout, packing));
  return (layout.sharded ? pagesByKey : pagesByBlock)(sql, layout, versionsSql(layout, packing));
}

type PageRow = PackedPage | [null, null, null, null];

/** Reads the table as it lies on disk, with no index. */
async function* pagesByBlock(sql: Sql, layout: Layout, versions: string): AsyncGenerator<PackedPage> {
  const size = `SELECT pg_relation_size($1::regclass) / current_setting('block_size')::int`;
  const blocks = Number((await sql.query(size, [layout.table]))[0]?.[0]);
  // Without OFFSET, the condition would work out each answer a second time.
  const page = (block: number) =>
    sql.query<PageRow>(
      `SELECT ${pageSql()} FROM (${versions} AND v.ctid >= $1::tid AND v.ctid < $2::tid OFFSET 0) page WHERE ${FITS}`,
      [`(${block},0)`, `(${block + PAGE_BLOCKS},0)`],
    );
  for (let block = 0, next = page(0); block < blocks;) {
    const row = (await next)[0]!;
    if ((block += PAGE_BLOCKS) < blocks) next = page(block);
    if (row[0] !== null) yield row;
  }
}

/** The blocks of a sharded table are elsewhere. */
async function* pagesByKey(sql: Sql, layout: Layout, versions: string): AsyncGenerator<PackedPage> {
  const lastKey = layout.keyType === 'uuid' ? 'max(surrogate_key::text COLLATE "C")' : 'max(surrogate_key)';
  const isNext = `$1::${layout.keyType} IS NULL OR ${layout.row('v').surrogateKey} > $1`;
  const page = (after: string | null) =>
    sql.query<[string | null, ...PageRow]>(
      `SELECT ${lastKey}, ${pageSql(`FILTER (WHERE ${FITS})`)}
       FROM (${versions} AND (${isNext}) ORDER BY 1 LIMIT ${PAGE_ROWS}) page`,
      [after],
    );
  for (let next = page(null); ;) {
    const [last, ...row] = (await next)[0]!;
    if (last === null) return;
    next = page(last);
    if (row[0] !== null) yield row;
  }
}

/** A past state has neither blocks nor an index of keys. */
async function* pagesInOnePass(sql: Sql, versions: string): AsyncGenerator<PackedPage> {
  const pages = `SELECT ${pageSql()} FROM (
    SELECT *, row_number() OVER () / ${PAGE_ROWS} AS page FROM (${versions} OFFSET 0) v WHERE ${FITS}) numbered GROUP BY page`;
  for await (const rows of fetchRows<PackedPage>(sql, pages, [], 1)) yield* rows;
}
