import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { BatchSummary } from '../model/batch.js';
import { DimkeeperError, LISTED_ERRORS, type Reject } from '../model/errors.js';
import type { BatchId } from '../model/log.js';
import {
  areIds,
  decodeCursor,
  encodeCursor,
  mapPage,
  pageOf,
  pageSize,
  type CursorPage,
  type PageRequest,
} from '../model/page.js';
import { batchNamed, listBatches, setStatus, type BatchFilter } from '../persistence/catalogue/batch-rows.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { dequeue } from '../persistence/catalogue/queue-rows.js';
import { readRejects } from '../persistence/catalogue/reject-rows.js';
import { Database } from '../persistence/database.js';
import { showBatch, subjectOf } from '../writing/run-batch.js';
import { wasCancelled } from './load-request.js';

@Injectable()
export class BatchesService {
  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
  ) {}

  async get(id: string): Promise<BatchSummary> {
    const batch = await batchNamed(this.database, id);
    return showBatch(batch, await readDimension(this.database, batch.dimension));
  }

  /** Newest first. */
  async list(name: string, { limit, after, ...filter }: PageRequest & BatchFilter): Promise<CursorPage<BatchSummary>> {
    const size = pageSize(limit);
    const [before = null] = after === undefined ? [] : decodeCursor('batches', after, areIds(1));
    const dimension = await readDimension(this.database, name);
    const found = await listBatches(this.database, dimension, filter, { after: before, limit: size + 1 });
    const page = pageOf(found, size, ({ id }) => encodeCursor('batches', [String(id)]));
    return mapPage(page, (batch) => showBatch(batch, dimension));
  }

  async rejects(id: string, { limit, after }: PageRequest): Promise<CursorPage<Reject>> {
    const size = pageSize(limit);
    const [row] = after === undefined ? ['0'] : decodeCursor<[string]>('rejects', after, areIds(1));
    const batch = await batchNamed(this.database, id);
    const found = await readRejects(this.database, batch.id, row, size + 1);
    return pageOf(found, size, (reject) => encodeCursor('rejects', [String(reject.row)]));
  }

  /** A batch that is running is rolled back. Cancelling one again changes nothing. */
  async cancel(id: string): Promise<BatchSummary> {
    await this.database.write(async (transaction) => {
      const batch = await batchNamed(transaction, id);
      if (await dequeue(transaction, batch.id)) await setStatus(transaction, batch.id, 'cancelled');
    });
    const summary = await this.get(id);
    if (summary.status === 'cancelled') return summary;
    throw new DimkeeperError('not_cancellable', {
      detail: `Batch ${id} has ended: it is ${summary.status}.`,
      hint: `Only a queued or running batch can be cancelled. Undo an applied one with POST /v1/batches/${id}/revert.`,
      batch: id,
    });
  }

  /** Waits for a batch to end, and answers as if it had been applied in this request. */
  async outcome(id: BatchId): Promise<BatchSummary> {
    const deadline = Date.now() + this.limits.waitSeconds * 1000;
    let summary = await this.get(String(id));
    for (let pause = 10; ['queued', 'running'].includes(summary.status); pause = Math.min(pause * 2, 250)) {
      if (Date.now() > deadline) throw stillWaiting(summary, this.limits);
      await sleep(pause);
      summary = await this.get(String(id));
    }
    if (summary.status === 'cancelled') throw wasCancelled(id);
    if (!summary.error) return summary;
    const { code, ...details } = summary.error;
    const errors = code === 'rows_rejected' ? await readRejects(this.database, id, '0', LISTED_ERRORS) : undefined;
    throw new DimkeeperError(code, { ...details, errors, batch: subjectOf(summary.error, id) });
  }
}

function stillWaiting({ id, status }: BatchSummary, { waitSeconds }: Limits): DimkeeperError {
  // Not 503, which a client would answer by sending the batch again.
  return new DimkeeperError('still_queued', {
    detail: `Batch ${id} is still ${status} after ${waitSeconds} s, which is the limit (waitSeconds).`,
    hint: `It will be applied in its turn, so do not send it as a new batch. Follow it at GET /v1/batches/${id}.`,
    batch: id!,
  });
}
