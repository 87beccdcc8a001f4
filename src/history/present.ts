import type { HistorySettings } from '../model/definition.js';
import type { Sql } from '../persistence/database.js';
import { transactionTime } from '../persistence/sql/session.js';
import { type Bound, boundOf, fromPostgresTime } from '../time/time.js';

/** The bound that `current` means. Null where it is the open end. */
export async function presentBound(sql: Sql, history: HistorySettings): Promise<Bound | null> {
  return history.allowFuture ? boundOf(fromPostgresTime(await transactionTime(sql)), history) : null;
}
