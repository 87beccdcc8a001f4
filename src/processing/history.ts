import type { Checkpoint, Correction, Entry, FoldState, MemberRecord } from '../model/log.js';
import type { Span } from '../model/version.js';
import { addMicroseconds, type Bound, type Instant, startOf } from '../time/time.js';
import { corrected, correctionsOf } from './corrections.js';
import { fold, NOTHING_YET, withValues } from './fold.js';
import { cutTo, isCut } from './merging.js';
import { observationsOf, ownTime, sightingOf } from './observations.js';
import type { Rules } from './rules.js';
import type { Snapshots } from './snapshots.js';
import { type State, statesOf } from './states.js';

/** Folds states, which have their corrections, onto the member's seal or checkpoint. */
export function carryOn(
  record: MemberRecord,
  states: readonly State[],
  corrections: readonly Correction[],
  rules: Rules,
): FoldState {
  let start = (record.checkpoint ?? record.seal)?.folded ?? NOTHING_YET;
  if (corrections.length > 0) {
    for (const column of rules.firstEverywhere) {
      const { index } = rules.columns[column]!;
      const last = corrections.findLast(({ values }) => values[index] !== undefined);
      // A seal's versions have what such a one did, under the rules of that time.
      if (last && !beganInSeal(last, record, rules)) start = withValues(start, 0, [column], [last.values[index]!]);
    }
  }
  return fold(start, states, rules, record.inferred);
}

function beganInSeal(correction: Correction, { seal }: MemberRecord, rules: Rules): boolean {
  return (
    seal?.carried?.corrections.includes(correction) === true &&
    rules.boundOf(correction.from) <= rules.boundOf(seal.time)
  );
}

/** A member's states with its corrections. */
export function shownStates(
  record: MemberRecord,
  states: readonly State[],
  rules: Rules,
  corrections = correctionsOf(record),
): readonly State[] {
  return corrections.length === 0 ? states : corrected(record, states, corrections, rules).states;
}

/** The versions that the standing batches give a member. With a checkpoint, those from its version on. */
export function historyOf(record: MemberRecord, snapshots: Snapshots, rules: Rules): readonly Span[] {
  return versionsFrom(record, statesOf(observationsOf(record, snapshots, rules), record, rules), rules);
}

export function versionsFrom(record: MemberRecord, states: readonly State[], rules: Rules): readonly Span[] {
  const corrections = correctionsOf(record);
  const { spans } = carryOn(record, shownStates(record, states, rules, corrections), corrections, rules);
  return cutTo(record.link, spans.length === 0 && record.inferred ? [placeholder(rules)] : spans);
}

export function placeholder({ history, columns }: Rules): Span {
  return { from: history.startOfTime, to: null, deleted: false, inferred: true, values: columns.map(() => null) };
}

/** Where a member's first version would start if it were not stretched back. The record must have no checkpoint. */
export function seenFromOf(record: MemberRecord, snapshots: Snapshots, rules: Rules): Bound | undefined {
  return firstLiveBound(record, statesOf(observationsOf(record, snapshots, rules), record, rules), rules);
}

export function firstLiveBound(record: MemberRecord, said: readonly State[], rules: Rules): Bound | undefined {
  const { seal, inferred } = record;
  if (seal?.folded.spans[0]) return seal.seenFrom ?? seal.folded.spans[0].from;
  // Corrections are laid over a first state that has been stretched already.
  const states = rules.stretchesFirst(inferred) ? said : shownStates(record, said, rules);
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
  if (isCut(record.link) || record.seal?.carried || !record.entries.every(isPlain)) return null;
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
  const folded = carryOn(record, states, [], rules);
  if (folded.spans.length === 0) return null;
  return {
    time: addMicroseconds(cut, -1),
    batch: start?.batch ?? 0,
    folded: { ...folded, spans: folded.spans.slice(-1) },
    sightedAt: sightingOf(record, snapshots),
    listings: lastOfEachChain(earlier),
  };
}

/** A checkpoint has no room for corrections, further sources or what an unseal silences. */
const isPlain = ({ rows }: Entry) =>
  !rows?.some(({ correction, source, unsealed }) => correction ?? source ?? unsealed);

function lastOfEachChain(entries: readonly Entry[]): Entry[] {
  const sorted = entries.toSorted((a, b) => (a.time === b.time ? a.batch - b.batch : a.time < b.time ? -1 : 1));
  return [...new Map(sorted.map((entry) => [entry.chain, entry])).values()];
}
