import type { PullRecord } from '../../model/batch.js';
import type { Dimension } from '../../model/definition.js';
import type { Sql } from '../database.js';

const OF_SOURCE = "pulled IS NOT NULL AND dimension_id = $1 AND coalesce(source, '') = $2";
const OF_SERIES = "pulled IS NOT NULL AND pulled ->> 'series' = $1";
const MARK = `(pulled ->> 'mark') COLLATE "C"`;
const STANDS_OR_WAITS = "status IN ('queued', 'applied')";

/** Waits for a pull that is being applied or queued, and holds later ones off until the transaction ends. */
export async function lockPulls(sql: Sql, { id }: Dimension, source = ''): Promise<void> {
  await sql.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`dimkeeper.pulls ${id} ${source}`]);
}

/** The source's last pull that is applied or queued. */
export async function lastPull(sql: Sql, { id }: Dimension, source = '') {
  const [row] = await sql.query<[string, string]>(
    `SELECT id, pulled FROM dimkeeper.batches WHERE ${OF_SOURCE} AND ${STANDS_OR_WAITS} ORDER BY id DESC LIMIT 1`,
    [id, source],
  );
  return row && { id: Number(row[0]), ...(JSON.parse(row[1]) as PullRecord) };
}

/** A pull that is only queued does not count, since it may yet fail. */
export async function highestMark(sql: Sql, series: string): Promise<string | undefined> {
  const [row] = await sql.query<[string]>(
    `SELECT ${MARK} FROM dimkeeper.batches WHERE ${OF_SERIES} AND ${MARK} IS NOT NULL AND status = 'applied'
     ORDER BY 1 DESC LIMIT 1`,
    [series],
  );
  return row?.[0];
}

/** The values of the dated copies that are applied or queued. */
export async function copiesRead(sql: Sql, series: string): Promise<string[]> {
  const rows = await sql.query<[string]>(
    `SELECT ${MARK} FROM dimkeeper.batches WHERE ${OF_SERIES} AND ${STANDS_OR_WAITS}`,
    [series],
  );
  return rows.flat();
}

export async function isCopyRead(sql: Sql, { series, mark }: PullRecord): Promise<boolean> {
  const rows = await sql.query(
    `SELECT FROM dimkeeper.batches WHERE ${OF_SERIES} AND ${MARK} = $2 AND ${STANDS_OR_WAITS}`,
    [series, mark],
  );
  return rows.length > 0;
}

/** Whether any copy of the same pull has been applied. */
export async function followsOwnCopy(sql: Sql, { id }: Dimension, { firstCopy }: PullRecord): Promise<boolean> {
  if (firstCopy === undefined) return false;
  const rows = await sql.query(
    `SELECT FROM dimkeeper.batches WHERE dimension_id = $1 AND id >= $2 AND position IS NOT NULL
       AND (id = $2 OR (pulled ->> 'firstCopy')::bigint = $2) LIMIT 1`,
    [id, firstCopy],
  );
  return rows.length > 0;
}
