import type { Dimension } from '../../model/definition.js';
import { DimkeeperError } from '../../model/errors.js';
import { takeSyncTurn } from '../../persistence/catalogue/sync-rows.js';
import { sqlState } from '../../persistence/connections/database-errors.js';
import type { Sql } from '../../persistence/database.js';
import { OutdatedLayout } from '../../persistence/table/pin-layout.js';
import { quotedPlace } from '../../persistence/user-tables/describe-table.js';
import { RowsMoved } from '../../persistence/user-tables/fact-table.js';
import { holdTable } from '../../persistence/user-tables/table-parts.js';
import type { ReadJob, WriteJob } from '../../writing/threads/job.js';
import { transact } from '../../writing/transact.js';
import { inferringIn, pinDimensions, readDimensions } from '../fact-dimensions.js';
import type { Dimensions } from '../resolving/keying.js';
import { type SyncRequest, type SyncSummary, syncTable } from './sync-table.js';

export interface SyncTask extends SyncRequest {
  dryRun: boolean;
  storedBytes: number;
}

/** Why a pass was given up and rolled back. */
export type Setback = 'needsPlaceholders' | 'waited' | 'outdated';

class GivenUp extends Error {
  constructor(readonly setback: Setback) {
    super();
  }
}

/** What PostgreSQL says where another transaction has changed the same rows. */
const CONFLICTS = ['40001', '40P01'];

/** Syncs on one state of the dimensions. `read` leaves them free for loads, and `write` holds them, for placeholders. */
export const job: ReadJob<SyncTask, SyncSummary | Setback> & WriteJob<SyncTask, SyncSummary | Setback> = {
  url: import.meta.url,

  async read(task, database) {
    const dimensions = await readDimensions(database, task.fact);
    const infer = () => Promise.reject(new GivenUp('needsPlaceholders'));
    return transact(database, task.dryRun, async (sql) => {
      await sql.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
      const layouts = await pin(sql, task, dimensions);
      // The snapshot is then older than what the other sync wrote.
      if (await takeSyncTurn(sql, quotedPlace(task.fact.table))) throw new GivenUp('waited');
      return syncTable(task, { sql, layouts, infer });
    }).catch(setbackOf);
  },

  async write(task, ...held) {
    const sql = held[0].transaction;
    try {
      const layouts = await pin(
        sql,
        task,
        held.map(({ dimension }) => dimension),
      );
      await takeSyncTurn(sql, quotedPlace(task.fact.table));
      return await syncTable(task, { sql, layouts, infer: inferringIn(held) });
    } catch (error) {
      const setback = setbackOf(error);
      // Not a savepoint, under which the rows that a sync has written could not be told by their `xmin`.
      await sql.query('ROLLBACK AND CHAIN');
      return setback;
    }
  },
};

async function pin(sql: Sql, { fact }: SyncTask, dimensions: Dimension[]): Promise<Dimensions['layouts']> {
  await holdTable(sql, fact.table);
  return (await pinDimensions(sql, fact, dimensions)).layouts;
}

/** Throws any error that another pass would meet again. */
function setbackOf(error: unknown): Setback {
  if (error instanceof GivenUp) return error.setback;
  const state = sqlState(error) ?? '';
  if (error instanceof RowsMoved || error instanceof OutdatedLayout || CONFLICTS.includes(state)) return 'outdated';
  // A value that its column cannot hold, or a column that is generated.
  if (error instanceof DimkeeperError || !/^(22|428C9)/.test(state)) throw error;
  throw new DimkeeperError('constraint_violated', {
    detail: `The fact table cannot take a new field. The database says: ${(error as Error).message}.`,
    hint: 'Nothing was changed. Give the column the type that the dimension table has for it.',
  });
}
