import type { PullRecord } from '../../model/batch.js';
import type { Dimension } from '../../model/definition.js';
import { DimkeeperError } from '../../model/errors.js';
import type { BatchId } from '../../model/log.js';
import { isCopyRead, lastPull, lockPulls } from '../../persistence/catalogue/pull-rows.js';
import type { Sql } from '../../persistence/database.js';

/** What a pull had seen of its dimension before it read the table. It is plain data. */
export interface PullClaim {
  record: PullRecord;
  /** As `editionOf` gives it. */
  edition: string;
  /** The source's last pull, or 0. */
  after: BatchId;
  /** A dated copy has its own time, so the order of reading does not matter. */
  isCopy: boolean;
}

export const editionOf = ({ salt, revision }: Dimension): string => `${salt} ${revision}`;

const OVERTAKEN = 'Other pulls, or changes of the definition, kept overtaking this one while it read its table.';

/** By its words, since it may come from another thread. */
export const isOvertaken = (error: unknown): boolean => error instanceof DimkeeperError && error.message === OVERTAKEN;

/** Refuses rows that may be older than those of a pull which has been accepted since, or read from a mark that has been reverted. Call it before the ticket. */
export async function checkClaim(sql: Sql, dimension: Dimension, source: string | undefined, claim: PullClaim) {
  await lockPulls(sql, dimension, source);
  const isStale = claim.isCopy
    ? await isCopyRead(sql, claim.record)
    : ((await lastPull(sql, dimension, source))?.id ?? 0) !== claim.after;
  if (isStale || claim.edition !== editionOf(dimension)) {
    throw new DimkeeperError('unavailable', { detail: OVERTAKEN, hint: 'Try again shortly.' });
  }
}
