import type { Dimension } from '../../model/definition.js';
import { DimkeeperError } from '../../model/errors.js';
import type { Sql } from '../database.js';
import { blocksDdl } from '../feeds/blocks.js';
import { journalSql } from '../feeds/edits.js';
import { restatementsViewDdl } from '../feeds/restatements-view.js';
import { runAll } from '../sql/session.js';
import { logTimesIndexDdl } from '../table/ddl.js';
import { Layout } from '../table/layout.js';

/**
 * The steps from format 1 on, in order. A new dimension is made at format 1 and takes them all, so a new format is
 * one more entry here. One that has been released is never changed.
 */
const UPGRADES: ((sql: Sql, layout: Layout) => Promise<void>)[] = [
  // 2: without a primary key or this, a table in a publication refuses updates and deletes.
  (sql, { stores: { log, changes, restatements } }) =>
    runAll(
      sql,
      [log, changes, restatements].map((store) => `ALTER TABLE IF EXISTS ${store} REPLICA IDENTITY FULL`),
    ),
  // The log may have base entries, which an older release would misread.
  () => Promise.resolve(),
  // The feeds in blocks. What is in the older stores stays there.
  (sql, layout) => runAll(sql, [...blocksDdl(layout), ...(layout.sharded ? [] : [restatementsViewDdl(layout)])]),
  // The log and the seals may have corrections and rows of further sources.
  () => Promise.resolve(),
  // An index on the log. An empty dimension gets it from its first writer.
  async (sql, layout) => {
    const filled = await sql.query('SELECT FROM dimkeeper.dimensions WHERE id = $1 AND founded', [layout.dimension.id]);
    if (filled.length > 0) await sql.query(logTimesIndexDdl(layout));
  },
  // Every write is in the journal from this step on.
  () => Promise.resolve(),
  // It may have merges, whose stores are made at the first.
  () => Promise.resolve(),
  // Its queued batches may have `ifLastBatch`, which an older release would pass over.
  () => Promise.resolve(),
];

/** The format of the stores that this release reads and writes. */
export const FORMAT = UPGRADES.length + 1;

/** Readers queue behind a statement that waits for a table's lock, so an upgrade gives up soon. */
export const BRIEF_LOCK_WAIT = "SET LOCAL lock_timeout = '250ms'";

export function refuseNewerFormat(name: string, format: number): void {
  if (format <= FORMAT) return;
  throw new DimkeeperError('unavailable', {
    detail: `A newer release of Dimkeeper has stored the dimension ${name} in format ${format}. This one knows formats up to ${FORMAT}.`,
    hint: 'Run that release or a later one.',
  });
}

/** Takes the stores from the format before `format` to it. The caller holds the dimension's lock. */
export async function upgradeTo(sql: Sql, dimension: Dimension, format: number): Promise<void> {
  const [wait] = await sql.query('SHOW lock_timeout');
  await sql.query(BRIEF_LOCK_WAIT);
  await UPGRADES[format - 2]!(sql, new Layout(dimension));
  await sql.query("SELECT set_config('lock_timeout', $1, true)", wait);
  // It counts as a write, so that a standby which has not had it is passed over.
  await sql.query(
    `WITH counted AS (UPDATE dimkeeper.dimensions SET format = $2, writes = writes + 1 WHERE id = $1 RETURNING id, writes)
     ${journalSql({})}`,
    [dimension.id, format],
  );
}
