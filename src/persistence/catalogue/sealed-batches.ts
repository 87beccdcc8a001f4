// The batches that a seal before a time has reached. A whole seal moves the dimension's `sealedThrough` instead.
import type { BatchId } from '../../model/log.js';
import type { Sql } from '../database.js';

export async function markSealed(sql: Sql, batches: readonly BatchId[]): Promise<void> {
  await sql.query('UPDATE dimkeeper.batches SET sealed = true WHERE id = ANY ($1::bigint[]) AND NOT sealed', [batches]);
}

export async function isMarkedSealed(sql: Sql, batch: BatchId): Promise<boolean> {
  return (await sql.query('SELECT 1 FROM dimkeeper.batches WHERE id = $1 AND sealed', [batch])).length > 0;
}
