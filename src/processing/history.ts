import type { BatchId, Checkpoint, Entry, FoldState, MemberRecord, Seal } from '../model/log.js';
import type { Span } from '../model/version.js';
import { addMicroseconds, startOf, type Bound, type Instant } from '../time/time.js';
import { fold, NOTHING_YET } from './fold.js';
import { observationsOf, sightingOf, type Observation } from './observations.js';
import { isRead } from './reads.js';
import type { Rules } from './rules.js';
import type { Snapshots } from './snapshots.js';
import { statesOf, type State } from './states.js';

function carryOn(record: MemberRecord, states: readonly State[], rules: Rules): FoldState {
  return fold((record.checkpoint ?? record.seal)?.folded ?? NOTHING_YET, states, rules, record.inferred);
}

/** The versions that the standing batches give a member. With a checkpoint, those from its version on. */
export function historyOf(record: MemberRecord, snapshots: Snapshots, rules: Rules): readonly Span[] {
  return versionsFrom(record, statesOf(observationsOf(record, snapshots, rules), record, rules), rules);
}

export function versionsFrom(record: MemberRecord, states: readonly State[], rules: Rules): readonly Span[] {
  const { spans } = carryOn(record, states, rules);
  return spans.length === 0 && record.inferred ? [placeholder(rules)] : spans;
}

export function placeholder({ history, columns }: Rules): Span {
  return { from: history.startOfTime, to: null, deleted: false, inferred: true, values: columns.map(() => null) };
}

const ownTime = ({ says, time }: Observation): Instant => (typeof says === 'object' && says.time) || time;

/** Freezes a member up to its last observation, against the batches up to `batch`. Null where it has none. */
export function sealOf(record: MemberRecord, snapshots: Snapshots, rules: Rules, batch: BatchId): Seal | null {
  const observations = observationsOf(record, snapshots, rules);
  const states = statesOf(observations, record, rules);
  const deletion = observations.findLast(({ says }) => typeof says === 'object' && rules.history.onDelete !== 'ignore');
  // A deletion that is still waiting for its member gives no state, but it is an observation.
  // A seal keeps no positions, so it must cover a read's own time, or the same read would count when it is sent again.
  const time = [record.seal?.time, states.at(-1)?.time, deletion?.time, ...observations.filter(isRead).map(ownTime)]
    .filter((each) => each !== undefined)
    .sort()
    .at(-1);
  if (time === undefined) return null;
  const folded = carryOn(record, states, rules);
  const seenFrom = firstLiveBound(record, states, rules);
  return seenFrom === folded.spans[0]?.from ? { time, batch, folded } : { time, batch, folded, seenFrom };
}

/** Where a member's first version would start if it were not stretched back. The record must have no checkpoint. */
export function seenFromOf(record: MemberRecord, snapshots: Snapshots, rules: Rules): Bound | undefined {
  return firstLiveBound(record, statesOf(observationsOf(record, snapshots, rules), record, rules), rules);
}

function firstLiveBound({ seal }: MemberRecord, states: readonly State[], rules: Rules): Bound | undefined {
  if (seal?.folded.spans[0]) return seal.seenFrom ?? seal.folded.spans[0].from;
  const boundAt = (i: number) => states[i] && rules.boundOf(states[i].time);
  // Of several states at one instant only the last counts.
  return boundAt(states.findIndex(({ deleted }, i) => !deleted && boundAt(i) !== boundAt(i + 1)));
}

/** A checkpoint just before the instant of a row at `time`, or null where it would not help or not hold. */
export function checkpointOf(
  record: MemberRecord,
  snapshots: Snapshots,
  rules: Rules,
  time: Instant,
): Checkpoint | null {
  const start = record.checkpoint ?? record.seal;
  const cut = startOf(rules.boundOf(time), rules.history);
  const earlier = record.entries.filter((entry) => entry.chain !== null && entry.time < cut);
  if (record.erased || earlier.some(({ rows }) => (rows?.at(-1)?.time ?? '') >= cut)) return null;

  const observations = observationsOf(record, snapshots, rules).filter((observation) => observation.time < cut);
  // The log is read by the rows' own times, so a read from after the cut would count a second time.
  if (observations.some((observation) => ownTime(observation) >= cut)) return null;
  const states = statesOf(observations, record, rules);
  // Until a row has reached them, the versions before a seal may disagree in the columns that all versions share.
  if (!states.some(({ cause }) => cause === 'row')) return null;
  const folded = carryOn(record, states, rules);
  if (folded.spans.length === 0) return null;
  return {
    time: addMicroseconds(cut, -1),
    batch: start?.batch ?? 0,
    folded: { ...folded, spans: folded.spans.slice(-1) },
    sightedAt: sightingOf(record, snapshots),
    listings: lastOfEachChain(earlier),
  };
}

function lastOfEachChain(entries: readonly Entry[]): Entry[] {
  const sorted = entries.toSorted((a, b) => (a.time === b.time ? a.batch - b.batch : a.time < b.time ? -1 : 1));
  return [...new Map(sorted.map((entry) => [entry.chain, entry])).values()];
}
