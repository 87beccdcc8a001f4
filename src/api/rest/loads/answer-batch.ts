import type { Response } from 'express';
import type { BatchSummary } from '../../../model/batch.js';

/** 200 for a dry run, which has no place, and otherwise this status with the batch's `Location`. */
export function placeBatch(response: Response, { id }: BatchSummary, status = 201): Response {
  return id === null ? response.status(200) : response.status(status).location(`/v1/batches/${id}`);
}
