import { Limits } from '../../config/limits.js';
import { FileReader } from '../../files/file-reader.js';
import { DimkeeperError, LISTED_ERRORS, type Reject } from '../../model/errors.js';
import type { TablePlace } from '../../model/table-place.js';
import { readSyncPlace, saveSyncPlace } from '../../persistence/catalogue/sync-rows.js';
import { preferIndexes, transactionTime } from '../../persistence/sql/session.js';
import { FactTable, type Suspects, type SyncCounts } from '../../persistence/user-tables/fact-table.js';
import { fromPostgresTime, showTime } from '../../time/time.js';
import { quoted } from '../../values/cells.js';
import type { NamedFact } from '../facts.service.js';
import type { IndexAccount } from '../resolving/index-budget.js';
import { type Dimensions, Keying } from '../resolving/keying.js';
import { type FactRow, placeOfRow } from '../resolving/lookup-step.js';
import { definitionsHash, marksOf, syncEndOf } from './behind.js';
import { type FactColumns, findColumns } from './fact-columns.js';
import { plainJoins } from './plain-joins.js';
import { RowShape } from './row-shape.js';
import { suspectsSince } from './suspects.js';

export interface SyncRequest {
  fact: NamedFact & { table: TablePlace };
  full: boolean;
  limits: Limits;
  account: IndexAccount;
}

export interface SyncSummary {
  rows: SyncCounts;
  syncedAt: string;
}

/** Makes the table's rows hold what `resolve` would give them, and notes how far that goes. */
export async function syncTable(request: SyncRequest, dimensions: Dimensions): Promise<SyncSummary> {
  const { sql, layouts } = dimensions;
  const { name, table } = request.fact;
  const columns = await findColumns(sql, request.fact, table);
  const looked = [...layouts.values()].map(({ dimension }) => dimension);
  const basis = definitionsHash(request.fact, looked, columns.table.oid, [...columns.inputs], [...columns.outputs]);
  // Placeholders that this sync makes count as changes for the next, since they may reach rows that it has passed.
  const marks = await marksOf(sql, looked);

  const last = request.full ? null : await readSyncPlace(sql, name);
  const suspects = last?.basis === basis ? await suspectsSince(last, request.fact, columns, dimensions) : null;
  const rows = await keyRows(request, dimensions, columns, suspects);
  const at = fromPostgresTime(await transactionTime(sql));
  await saveSyncPlace(sql, name, { basis, marks, at, ended: await syncEndOf(sql, request.fact, looked, marks) });
  return { rows, syncedAt: showTime(at) };
}

async function keyRows(
  { fact, limits, account }: SyncRequest,
  dimensions: Dimensions,
  columns: FactColumns,
  suspects: Suspects[] | null,
): Promise<SyncCounts> {
  const { table, parts, inputs, outputs } = columns;
  const joins = plainJoins(fact, columns, dimensions.layouts);
  const factTable = new FactTable(dimensions.sql, table, parts, [...outputs.values()]);
  const { count, cursor } = await factTable.open([...inputs.values(), ...outputs.values()], suspects, joins);
  const shape = new RowShape(fact, inputs, outputs);
  const keying = new Keying(fact, dimensions, new FileReader(shape.records, inputs.keys(), {}, limits), account);
  let writing: Promise<void> = Promise.resolve();
  try {
    await keying.prepareFor(count);
    await preferIndexes(dimensions.sql);
    for (let page; (page = await cursor.next()).length > 0;) {
      const rows = page.map(shape.factRow);
      await keying.key(rows, (unreadable) => refuseUnreadable(rows, unreadable));
      const rewrites = shape.rewrites(page, rows);
      await writing;
      // It runs while the next page is keyed, and a failure is reported then.
      (writing = factTable.rewrite(rewrites)).catch(() => undefined);
    }
    await writing;
    return factTable.counts;
  } finally {
    keying.release();
  }
}

function refuseUnreadable(rows: readonly FactRow[], unreadable: Reject[]): void {
  const errors = unreadable.slice(0, LISTED_ERRORS).map((reject) => {
    const row = rows.find(({ record }) => record.row === reject.row)!;
    return { ...reject, message: `${placeOfRow(row)}: ${reject.message}` };
  });
  if (!errors[0]) return;
  throw new DimkeeperError('rows_rejected', {
    detail: `The column ${quoted(errors[0].column!)} cannot be read. ${errors[0].message}`,
    hint: 'Nothing was changed. Correct the rows in `errors`, and any like them. An empty key or time gets the unknown member.',
    errors,
  });
}
