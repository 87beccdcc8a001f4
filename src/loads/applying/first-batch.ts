import { setImmediate as breathe } from 'node:timers/promises';
import { memberId } from '../../model/member-id.js';
import { firstVersion } from '../../processing/first-version.js';
import { listingOf } from '../../processing/listings.js';
import { mayBeRestamped } from '../../processing/stamps.js';
import { HistoryWriter } from '../../writing/history-writer.js';
import { leavesMemo, printingFor } from '../memo/keep-memo.js';
import { entryWords, HIGH, writePrint } from '../memo/memo-entries.js';
import { MemoWriter } from '../memo/memo-writer.js';
import { MemberIndex } from '../staging/member-index.js';
import type { Load } from './load.js';

const COPY_BYTES = 2 ** 20;
const ROWS_AT_ONCE = 256;

export function isFirstBatch({ dimension, arrival, settings }: Load): boolean {
  // Keys drawn from a user's sequence would be lost if the shortcut were given up.
  const keysRollBack = dimension.definition.surrogateKeys.sequence === undefined;
  const makesMembers = settings.mode !== 'correction' && arrival.source === undefined;
  return (
    makesMembers &&
    !dimension.hasMembers &&
    arrival.before.all.length === 0 &&
    settings.return === 'summary' &&
    keysRollBack
  );
}

/**
 * A shortcut for an empty dimension and a batch of one live row for each member: rows go to the database as they are
 * read. It gives null at the first row that is anything else, and the caller must then roll back what it wrote.
 */
export async function loadFirstBatch(load: Load): Promise<HistoryWriter | null> {
  const { dimension, rules, batch } = load;
  const { neighbours } = load.arrival;
  const writer = new HistoryWriter(load, batch.id, batch.acceptedAt);
  const members = new MemberIndex(0);
  const printing = leavesMemo(load) ? printingFor(load) : undefined;
  const memo = printing && (await MemoWriter.anew(load, neighbours!.snapshot, printing.context));
  const remembered = new Int32Array(entryWords(load.reader.timed));
  for await (const { rows, rejected, ignored } of load.reader.chunks(printing && { printing })) {
    if (rejected.length + ignored.length > 0) return null;
    const keys = await writer.keys.take(rows.length);
    for (let i = 0; i < rows.length; i++) {
      // A socket takes only so much at a time, so the database would otherwise wait for its data.
      if (i % ROWS_AT_ONCE === 0) await breathe();
      const row = rows[i]!;
      const member = memberId(dimension.salt, row.key);
      const known = members.size;
      if (row.deleted || members.add(member) < known) return null;
      const version = firstVersion(member, row, batch.asOf, keys[i]!, rules);
      writer.insert(version);
      writer.previews?.add('new', row.key, [], [version]);
      const entry = neighbours
        ? listingOf(neighbours, [row])
        : { batch: batch.id, time: row.time ?? batch.asOf, chain: null, rows: [row] };
      writer.log.add(member, row.key, entry);
      if (!memo) continue;
      members.copyId(known, remembered);
      if (row.print) writePrint(remembered, row.print, mayBeRestamped(row, batch.asOf, null));
      else remembered.fill(0, HIGH);
      memo.add(remembered);
    }
    if (writer.pendingBytes > COPY_BYTES) await writer.flush(Promise.resolve(memo?.flush()));
    load.report({ phase: 'reading', rows: members.size });
  }
  await memo?.finish();
  batch.counts.rows.received = batch.counts.members.new = members.size;
  return writer;
}
