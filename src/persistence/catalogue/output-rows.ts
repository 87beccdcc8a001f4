import type { BatchId } from '../../model/log.js';
import type { Sql } from '../database.js';
import { KEY_LIFE } from './batch-rows.js';

/** `retriable` pages last as long as an idempotency key, and others only until they are sent. */
export async function saveOutputPage(sql: Sql, batch: BatchId, n: number, page: string, retriable: boolean) {
  const life = retriable ? `${KEY_LIFE} + interval '1 hour'` : "interval '1 day'";
  await sql.query(`INSERT INTO dimkeeper.outputs VALUES ($1, $2, $3, clock_timestamp() + ${life})`, [batch, n, page]);
}

export async function readOutputPage(sql: Sql, batch: BatchId, n: number): Promise<string | undefined> {
  const [row] = await sql.query<[string]>('SELECT page FROM dimkeeper.outputs WHERE batch_id = $1 AND n = $2', [
    batch,
    n,
  ]);
  return row?.[0];
}

export async function dropOutputs(sql: Sql, batch: BatchId): Promise<void> {
  await sql.query('DELETE FROM dimkeeper.outputs WHERE batch_id = $1', [batch]);
}

export async function dropExpiredOutputs(sql: Sql): Promise<void> {
  await sql.query('DELETE FROM dimkeeper.outputs WHERE expires_at < now()');
}
