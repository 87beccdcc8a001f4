// Section 5 of the rules: freezing a member's versions.
import { BASE, type BatchId, type Correction, type MemberRecord, type Seal } from '../model/log.js';
import type { Instant } from '../time/time.js';
import { corrected, correctionsOf, hasLived } from './corrections.js';
import { NOTHING_YET } from './fold.js';
import { carryOn, firstLiveBound } from './history.js';
import { observationsOf, ownTime, type Observation } from './observations.js';
import { isRead } from './reads.js';
import type { Rules } from './rules.js';
import type { Snapshots } from './snapshots.js';
import { startingState, statesOf, waitingValues, type State } from './states.js';

/** Freezes a member up to its last observation, against the batches up to `batch`. Null where nothing is said of it. */
export function sealOf(record: MemberRecord, snapshots: Snapshots, rules: Rules, batch: BatchId): Seal | null {
  const observations = observationsOf(record, snapshots, rules);
  const states = statesOf(observations, record, rules);
  const corrections = correctionsOf(record);
  // Corrections that wait for their member need a seal to be kept in, which covers no time.
  const time = sealTime(record, observations, states, rules) ?? (corrections.length > 0 ? BASE.time : undefined);
  return time === undefined ? null : frozen(record, { observations, states, corrections }, time, batch, rules);
}

/**
 * The seal that comes before new rules or an erasure. It goes on to the last time that a correction names, since the
 * versions after the last observation would not come out the same again.
 */
export function wholeSealOf(record: MemberRecord, snapshots: Snapshots, rules: Rules, batch: BatchId): Seal | null {
  const seal = sealOf(record, snapshots, rules, batch);
  if (!seal?.carried) return seal;
  const sealed = { ...record, entries: [], seal };
  const said = { observations: [], states: [], corrections: seal.carried.corrections };
  const last = corrected(sealed, said.states, said.corrections, rules).states.at(-1);
  return last && last.time > seal.time ? frozen(sealed, said, last.time, batch, rules) : seal;
}

export function sealTime(
  { seal }: MemberRecord,
  observations: readonly Observation[],
  states: readonly State[],
  rules: Rules,
): Instant | undefined {
  // A deletion or a value that is still waiting for its member gives no state, but it is an observation.
  const row = observations.findLast(
    ({ says }) => typeof says === 'object' && (!says.deleted || rules.history.onDelete !== 'ignore'),
  );
  // A seal keeps no positions, so it must cover a read's own time, or the same read would count when it is sent again.
  return [seal?.time, states.at(-1)?.time, row?.time, ...observations.filter(isRead).map(ownTime)]
    .filter((each) => each !== undefined)
    .sort()
    .at(-1);
}

interface Said {
  observations: readonly Observation[];
  states: readonly State[];
  corrections: readonly Correction[];
}

/** The seal of what is said up to a time. What corrections say of later times is carried over. */
export function frozen(
  record: MemberRecord,
  { observations, states, corrections }: Said,
  time: Instant,
  batch: BatchId,
  rules: Rules,
): Seal {
  const bound = rules.boundOf(time);
  const shown = corrected(record, states, corrections, rules);
  const upToSeal =
    shown.states === states ? states : shown.states.filter((state) => rules.boundOf(state.time) <= bound);
  const folded = carryOn(record, upToSeal, corrections, rules);
  const seal: Seal = { time, batch, folded };
  const seenFrom = firstLiveBound(record, states, rules);
  if (folded.spans.length > 0 && seenFrom !== folded.spans[0]!.from) seal.seenFrom = seenFrom;
  // Corrections may have left it no version, and must not then wait for it again.
  if (folded.spans.length === 0 && hasLived(record, states, rules)) seal.seenFrom = bound;

  const { values, deleted } = states.at(-1) ?? startingState(record, rules) ?? NOTHING_YET;
  const waiting = values ? null : waitingValues(observations, record, rules);
  const left = shown.leftAfter(bound);
  if (!waiting && left.length === 0) return seal;
  const isDeleted = values ? deleted : hasWaitingDeletion(record, observations, rules);
  return { ...seal, carried: { values, deleted: isDeleted, waiting, corrections: left } };
}

/** Of a member without values. A seal of one that carries nothing was made for such a deletion. */
function hasWaitingDeletion({ seal }: MemberRecord, observations: readonly Observation[], rules: Rules): boolean {
  if (seal && (seal.carried?.deleted ?? true)) return true;
  return (
    rules.history.onDelete !== 'ignore' && observations.some(({ says }) => typeof says === 'object' && says.deleted)
  );
}
