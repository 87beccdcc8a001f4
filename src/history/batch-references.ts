import type { BatchSummary } from '../model/batch.js';
import type { BatchId } from '../model/log.js';
import { findBatches } from '../persistence/catalogue/batch-rows.js';
import type { Sql } from '../persistence/database.js';
import { showTime } from '../time/time.js';

/** Enough of a summary to name a batch. */
export interface BatchReference extends Pick<
  BatchSummary,
  'label' | 'mode' | 'status' | 'source' | 'reverts' | 'asOf' | 'acceptedAt'
> {
  id: string;
}

/** Those of the ids that are batches. */
export async function batchReferences(sql: Sql, ids: readonly BatchId[]): Promise<Map<BatchId, BatchReference>> {
  const batches = await findBatches(sql, [...new Set(ids)]);
  return new Map(
    batches.map(({ id, label, mode, status, source, reverts, asOf, acceptedAt }) => [
      id,
      {
        id: String(id),
        label,
        mode,
        status,
        source,
        reverts: reverts?.toString() ?? null,
        asOf: showTime(asOf),
        acceptedAt: showTime(acceptedAt),
      },
    ]),
  );
}
