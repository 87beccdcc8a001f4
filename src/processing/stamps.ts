// Some sources give every row a new time in every snapshot. Such a row changes no history until something else is said
// of its time or an earlier one. So only its stamp is kept, outside the member's entries, and woken when that happens.
import type { Entry, MemberRecord, Seal, Stamp } from '../model/log.js';
import type { Row } from '../model/rows.js';
import type { Instant } from '../time/time.js';
import { entryBefore } from './listings.js';
import { NEVER } from './plan.js';
import type { Neighbours } from './snapshots.js';

/** Whether a repeat of what the last snapshot said, with this time in place of its own, can be kept as a stamp. */
export function isRestamp(time: Instant, { snapshot, before, after }: Neighbours): boolean {
  return before !== undefined && !after && time > before.asOf && time <= snapshot.asOf;
}

/** Whether a row that a snapshot lists counts, and is past, so that the next may restamp it. */
export function mayBeRestamped({ time }: Row, asOf: Instant, seal: Seal | null): boolean {
  return time !== null && time <= asOf && !(seal && time <= seal.time);
}

/** The earliest time of which these rows of a batch speak. A read may take effect at any time before its own. */
export function earliestTime(rows: readonly Row[], asOf: Instant, isSnapshot: boolean): Instant {
  let earliest = isSnapshot ? asOf : NEVER;
  for (const { time, read } of rows) {
    const effective = read ? '' : (time ?? asOf);
    if (effective < earliest) earliest = effective;
  }
  return earliest;
}

/** The entries that a member would have, had these stamps been logged as rows. */
export function woken({ entries, seal, checkpoint }: MemberRecord, stamps: readonly Stamp[]): Entry[] {
  const sealed = (checkpoint ?? seal)?.batch ?? 0;
  const logged = new Set(entries.map(({ batch }) => batch));
  return stamps.flatMap(({ snapshot, time }) => {
    if (snapshot.id <= sealed || logged.has(snapshot.id)) return [];
    const row = entryBefore(entries, snapshot)?.rows?.[0];
    if (!row || row.time === time) return [];
    return { batch: snapshot.id, time: snapshot.asOf, chain: snapshot.chain, rows: [{ ...row, time }] };
  });
}
