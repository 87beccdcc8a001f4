// A shortcut for `seen`: whom to fold, to find the members that were first seen in an interval. As in `shortcut.ts`,
// too many is only slow, and too few is wrong.
import { BASE, type Snapshot } from '../model/log.js';
import { addDays, type Bound, endOf, startOf } from '../time/time.js';
import type { Rules } from './rules.js';
import type { Affected, EntryFilter } from './shortcut.js';
import type { Snapshots } from './snapshots.js';

/**
 * Those that may have been first seen after `from` and by `to`, or undefined where anyone may have been. A null bound
 * is open. A member is first seen where an entry speaks, or where a snapshot repeats a listing that did not count before.
 */
export function mayBeFirstSeen(
  from: Bound | null,
  to: Bound | null,
  snapshots: Snapshots,
  rules: Rules,
): Affected | undefined {
  const { history } = rules;
  const boundOf = ({ asOf }: Snapshot) => rules.boundOf(asOf);
  const isEarlier = (snapshot: Snapshot) => from !== null && boundOf(snapshot) <= from;
  const isWithin = (snapshot: Snapshot) => !isEarlier(snapshot) && (to === null || boundOf(snapshot) <= to);

  const fromTime = from === null ? undefined : startOf(history.grain === 'date' ? addDays(from, 1) : from, history);
  const untilTime = to === null ? undefined : endOf(to, history);
  const entries: EntryFilter[] = [
    { notBatch: BASE.batch, fromTime, untilTime },
    { speaksFrom: fromTime, speaksUntil: untilTime },
  ];
  if (snapshots.first && isWithin(snapshots.first)) entries.push({ batch: BASE.batch });

  const main = snapshots.of(undefined);
  const earlier = main.filter(isEarlier).sort((a, b) => (boundOf(a) < boundOf(b) ? -1 : 1));
  const last = earlier.at(-1);
  if (!last || !main.some(isWithin)) return { entries, seals: [{ fromTime }] };

  // What the last earlier snapshot lists was seen by then, unless a deletion at the same bound or a seal undid that.
  const bound = boundOf(last);
  if (main.some(({ scope }) => scope) || earlier.filter((each) => boundOf(each) === bound).length > 1) return undefined;
  const start = startOf(bound, history);
  entries.push({ speaksFrom: start, speaksUntil: endOf(bound, history) });
  return { entries, seals: [{ fromTime: start }, { fromBatch: last.id }] };
}
