// The journal of a dimension's writes, batches or not, in commit order. It says where the feed has each one's changes.
import type { Dimension } from '../../model/definition.js';
import type { BatchId } from '../../model/log.js';
import type { Sql } from '../database.js';
import { Layout } from '../table/layout.js';
import { IS_CHANGE } from './blocks.js';

/** What a write did to the table. */
export interface Edit {
  /** What its changes are recorded under: a batch's id, or one from `unbatchedFeed`. */
  feed?: BatchId;
  /** It may have changed any row, and has no records of that. */
  whole?: boolean;
}

/** A state of a dimension, as text to keep. It has the edit's time, so that no other past has the same mark. */
export type EditMark = string;

/** The rest of a statement whose `counted` has raised a dimension's `writes`, and returns that with its `id`. */
export function journalSql({ feed, whole = false }: Edit): string {
  return `INSERT INTO dimkeeper.edits (dimension_id, n, feed, whole, begun_at, made_at)
    SELECT id, writes, ${feed ?? 'NULL'}, ${whole}, now(), ${timeSql('counted.id', 'counted.writes')} FROM counted`;
}

/** The time of an edit: later than that of the one before it, even if the clock was set back. */
function timeSql(dimension: string, n: string): string {
  return `greatest(clock_timestamp(), (
    SELECT earlier.made_at + interval '1 microsecond' FROM dimkeeper.edits earlier
    WHERE earlier.dimension_id = ${dimension} AND earlier.n < ${n} ORDER BY earlier.n DESC LIMIT 1))`;
}

/** Just before the commit, gives the transaction's edits from this feed's on the one time from which they are known. */
export function stampSql({ id }: Dimension, feed: BatchId): string {
  const first = `(SELECT n FROM dimkeeper.edits WHERE feed = ${feed} AND dimension_id = ${id})`;
  return `UPDATE dimkeeper.edits SET made_at = (SELECT ${timeSql(String(id), first)})
    WHERE dimension_id = ${id} AND n >= ${first} RETURNING made_at`;
}

/** The number that the next write will have. The caller holds the dimension. */
export async function nextEdit(sql: Sql, { id }: Dimension): Promise<number> {
  const [row] = await sql.query<[string]>('SELECT writes + 1 FROM dimkeeper.dimensions WHERE id = $1', [id]);
  return Number(row![0]);
}

/** For the next write, if that is no batch. It is negative. */
export async function unbatchedFeed(sql: Sql, dimension: Dimension): Promise<BatchId> {
  return -(await nextEdit(sql, dimension));
}

async function markOf(sql: Sql, { id }: Dimension, n: string | null): Promise<[mark: EditMark, writes: string]> {
  const [row] = await sql.query<[string, string]>(
    `SELECT concat_ws('.', d.id, least(writes, $2::bigint), (extract(epoch FROM coalesce(begun_at, made_at)) * 1000000)::bigint), writes
     FROM dimkeeper.dimensions d LEFT JOIN dimkeeper.edits ON dimension_id = d.id AND n = least(writes, $2::bigint)
     WHERE d.id = $1`,
    [id, n],
  );
  return row!;
}

export async function lastEdit(sql: Sql, dimension: Dimension): Promise<EditMark> {
  return (await markOf(sql, dimension, null))[0];
}

/** The feeds of the edits after a mark; `all` where any row may have changed; `unknown` where it is of another past. */
export async function editsSince(
  sql: Sql,
  dimension: Dimension,
  mark: EditMark,
): Promise<string[] | 'all' | 'unknown'> {
  const n = /^\d+\.(\d{1,15})(?:\.\d+)?$/.exec(mark)?.[1];
  if (n === undefined) return 'unknown';
  const [own, writes] = await markOf(sql, dimension, n);
  if (own !== mark) return 'unknown';
  const edits = await sql.query<[string | null, string]>(
    'SELECT feed, whole FROM dimkeeper.edits WHERE dimension_id = $1 AND n > $2 ORDER BY n',
    [dimension.id, n],
  );
  // A replica of an older release counts its writes, and keeps no journal.
  if (edits.length < Number(writes) - Number(n) || edits.some(([, whole]) => whole === 't')) return 'all';
  return edits.flatMap(([feed]) => feed ?? []);
}

/** Selects the surrogate keys of the rows that some feeds changed, maybe more than once. `feeds` is an array parameter. */
export function changedKeysSql({ stores, sharded }: Layout, feeds: string): string {
  const wanted = `batch = ANY (${feeds}::bigint[])`;
  return sharded
    ? `SELECT surrogate_key FROM ${stores.changes} WHERE ${wanted}`
    : `SELECT e.key FROM ${stores.feed} f, unnest(string_to_array(f.ops, NULL), f.keys) e (op, key) WHERE ${wanted} AND ${IS_CHANGE}`;
}
