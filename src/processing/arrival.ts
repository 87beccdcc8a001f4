import type { OnDuplicate } from '../model/batch.js';
import type { BatchId } from '../model/log.js';
import type { Instant } from '../time/time.js';
import type { Neighbours, Snapshots } from './snapshots.js';

/** A load, as the rules see it. */
export interface Arrival {
  id: BatchId;
  asOf: Instant;
  onDuplicate: OnDuplicate;
  /** The further source that sends it. */
  source?: string | undefined;
  /** Null for an incremental batch. */
  neighbours: Neighbours | null;
  /** The standing snapshots without this batch, and with it. */
  before: Snapshots;
  after: Snapshots;
}

/** Whether it is a snapshot that deletes whom it leaves out. */
export const deletesOthers = ({ neighbours, source }: Arrival): boolean => neighbours !== null && source === undefined;
