import { randomUUID } from 'node:crypto';
import type { LoadParameters, Progress } from '../../model/batch.js';
import type { Dimension } from '../../model/definition.js';
import type { BatchId } from '../../model/log.js';
import type { BodyPart } from '../../model/rows.js';
import type { Sql } from '../database.js';
import { FORMAT } from '../formats/upgrades.js';

export interface QueuedRequest {
  parameters: LoadParameters;
  contentType: string;
  parts?: BodyPart[];
}

export interface Claim extends QueuedRequest {
  batch: BatchId;
  dimension: string;
  input: string;
  /** Counts this one. */
  attempts: number;
}

/** A claim that is not renewed for this long is taken to have died with its replica. */
const LEASE = "interval '4 seconds'";

/** Gives the id by which `enqueue` takes the input over. */
export async function saveInput(sql: Sql, pieces: AsyncIterable<Uint8Array>): Promise<string> {
  const input = randomUUID();
  let n = 0;
  for await (const bytes of pieces)
    await sql.query('INSERT INTO dimkeeper.inputs VALUES ($1, $2, $3)', [input, n++, bytes]);
  return input;
}

export async function* readInput(sql: Sql, input: string): AsyncGenerator<Buffer> {
  for (let n = 0; ; n++) {
    const [row] = await sql.query<[string]>(
      "SELECT encode(bytes, 'base64') FROM dimkeeper.inputs WHERE input = $1 AND n = $2",
      [input, n],
    );
    if (!row) return;
    yield Buffer.from(row[0], 'base64');
  }
}

export async function enqueue(sql: Sql, { id }: Dimension, batch: BatchId, request: QueuedRequest, input: string) {
  await sql.query('INSERT INTO dimkeeper.queue (batch_id, dimension_id, request, input) VALUES ($1, $2, $3, $4)', [
    batch,
    id,
    JSON.stringify(request),
    input,
  ]);
}

export async function countQueued(sql: Sql): Promise<number> {
  const [row] = await sql.query('SELECT count(*) FROM dimkeeper.queue');
  return Number(row?.[0]);
}

/** The oldest batch that is first in its dimension's queue and that no one is applying, in a known format. */
export async function claimNext(sql: Sql, exceptBatches: readonly BatchId[]): Promise<Claim | undefined> {
  const free = (alias: string) => `coalesce(${alias}.seen_at < clock_timestamp() - ${LEASE}, true)`;
  const [row] = await sql.query<[string, string, string, string, string]>(
    `UPDATE dimkeeper.queue q SET attempts = attempts + 1, seen_at = clock_timestamp(), progress = NULL
     FROM dimkeeper.dimensions d
     WHERE d.id = q.dimension_id AND ${free('q')} AND q.batch_id = (
       SELECT batch_id FROM dimkeeper.queue head
       WHERE batch_id IN (SELECT min(batch_id) FROM dimkeeper.queue GROUP BY dimension_id)
         AND ${free('head')} AND batch_id <> ALL ($1::bigint[])
         AND dimension_id IN (SELECT id FROM dimkeeper.dimensions WHERE format <= ${FORMAT})
       ORDER BY batch_id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING q.batch_id, d.name, q.input, q.attempts, q.request`,
    [exceptBatches],
  );
  if (!row) return undefined;
  const [batch, dimension, input, attempts, request] = row;
  return {
    ...(JSON.parse(request) as QueuedRequest),
    batch: Number(batch),
    dimension,
    input,
    attempts: Number(attempts),
  };
}

/** False where the batch has left the queue. */
export async function renewClaim(sql: Sql, batch: BatchId, progress: Progress | null): Promise<boolean> {
  const rows = await sql.query(
    'UPDATE dimkeeper.queue SET seen_at = clock_timestamp(), progress = $2 WHERE batch_id = $1 RETURNING 1',
    [batch, progress && JSON.stringify(progress)],
  );
  return rows.length > 0;
}

/** Gives a claim up without counting it against the batch. */
export async function releaseClaim(sql: Sql, batch: BatchId): Promise<void> {
  await sql.query(
    'UPDATE dimkeeper.queue SET seen_at = NULL, progress = NULL, attempts = attempts - 1 WHERE batch_id = $1',
    [batch],
  );
}

/** Whoever takes a batch out of the queue decides its fate. False where someone else has. Its input goes with it. */
export async function dequeue(sql: Sql, batch: BatchId): Promise<boolean> {
  return (await sql.query('DELETE FROM dimkeeper.queue WHERE batch_id = $1 RETURNING 1', [batch])).length > 0;
}
