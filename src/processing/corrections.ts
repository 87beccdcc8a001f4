// Between sections 2 and 3 of the rules: corrections are laid over a member's states.
import { CORRECTIONS, type Correction, type Entry, type MemberRecord, type Seal } from '../model/log.js';
import { FOR_GOOD } from '../model/rows.js';
import { sameValues } from '../model/value.js';
import { startOf, type Bound } from '../time/time.js';
import { countLeading } from './order.js';
import { NEVER } from './plan.js';
import type { Rules } from './rules.js';
import { startingState, type State } from './states.js';

/** A state from a bound on. */
interface Step extends Omit<State, 'time'> {
  bound: Bound;
}

/** A correction, and where each of its fields ends. One that is left alone ends at `BEFORE_ALL`. */
interface Laid {
  correction: Correction;
  ends: Bound[];
  existsEnd: Bound;
}

/** The correction that lies on top of an attribute from a bound on. */
interface Top {
  bound: Bound;
  correction?: Correction | undefined;
}

export interface Corrected {
  states: readonly State[];
  /** The corrections, or those of their fields, that still hold after a bound. */
  leftAfter: (bound: Bound) => Correction[];
  /** The correction that lies on top of an attribute at a bound. */
  topmostAt: (attribute: number, bound: Bound) => Correction | undefined;
}

const BEFORE_ALL: Bound = '';
const NONE: readonly Correction[] = [];

export function correctionsIn({ batch, chain, rows }: Entry): Correction[] {
  return chain === CORRECTIONS
    ? rows!.map(({ time, values, correction }) => ({ batch, from: time!, values, ...correction! }))
    : [];
}

/** Those that stand, in the order in which they are laid. */
export function correctionsOf({ entries, seal }: MemberRecord): readonly Correction[] {
  const carried = seal?.carried?.corrections ?? NONE;
  if (!entries.some(({ chain }) => chain === CORRECTIONS)) return carried;
  return [...carried, ...entries.flatMap(correctionsIn)].sort((a, b) => a.batch - b.batch);
}

/** The attributes whose correction holds over all time. */
export function isTimeless(attribute: number, { definition }: Rules): boolean {
  const { scd } = definition.attributes[attribute]!;
  return scd === 'type0' || scd === 'fixed';
}

/** Whether the sources have given the member a live state. Until then its corrections wait. */
export function hasLived({ seal }: MemberRecord, states: readonly State[], rules: Rules): boolean {
  return livedInSeal(seal) || stepsOf(states, rules).some(({ deleted }) => !deleted);
}

const livedInSeal = (seal: Seal | null): seal is Seal =>
  seal !== null && (seal.folded.spans.length > 0 || seal.seenFrom !== undefined);

export function corrected(
  record: MemberRecord,
  states: readonly State[],
  corrections: readonly Correction[],
  rules: Rules,
): Corrected {
  const steps = corrections.length > 0 ? timelineOf(record, states, rules) : [];
  if (steps.length === 0) return { states, leftAfter: () => [...corrections], topmostAt: () => undefined };

  const seal = livedInSeal(record.seal) ? record.seal : null;
  const sealedAt = seal && rules.boundOf(seal.time);
  const laid = corrections.map((correction) => {
    const start = rules.boundOf(correction.from);
    const isUnderWay =
      sealedAt !== null && start <= sealedAt && seal!.carried?.corrections.includes(correction) === true;
    // What lay beneath it before the seal is gone, and did not end it.
    return lay(steps, correction, isUnderWay && start < sealedAt ? BEFORE_ALL : start, isUnderWay, rules);
  });
  if (seal) cutAtSeal(steps, seal, states, rules);
  const tops: Top[][] = [];
  return {
    states: steps.map(({ bound, ...state }) => ({ ...state, time: startOf(bound, rules.history) })),
    leftAfter: (bound) => laid.flatMap((each) => leftOf(each, bound, rules)),
    topmostAt: (attribute, bound) => topAt((tops[attribute] ??= topsOf(laid, attribute, rules)), bound),
  };
}

/** Of several states at one instant only the last counts. */
function stepsOf(states: readonly State[], rules: Rules): Step[] {
  const steps: Step[] = [];
  for (const { time, deleted, values, cause } of states) {
    const [bound, last] = [rules.boundOf(time), steps.at(-1)];
    if (!last || last.bound < bound) steps.push({ bound, deleted, values, cause });
    else Object.assign(last, { deleted, values, cause: last.cause === 'row' ? last.cause : cause });
  }
  return steps;
}

/** The member over all time. It is empty for one that has no live state. */
export function timelineOf(record: MemberRecord, states: readonly State[], rules: Rules): Step[] {
  const steps = stepsOf(states, rules);
  if (livedInSeal(record.seal)) {
    const { values, deleted } = startingState(record, rules)!;
    return [{ bound: BEFORE_ALL, deleted, values: values ?? rules.nulls, cause: 'exists' }, ...steps];
  }
  const live = steps.findIndex(({ deleted }) => !deleted);
  if (live < 0) return [];
  const [first, ...later] = steps.slice(live) as [Step, ...Step[]];
  const { startOfTime } = rules.history;
  const stretches = rules.stretchesFirst(record.inferred) || first.bound <= startOfTime;
  return [{ ...first, bound: startOfTime, deleted: !stretches }, ...(stretches ? [] : [first]), ...later];
}

/** The index of the step that starts at a bound, which is made if there is none. */
function stepAt(steps: Step[], bound: Bound, cause: Step['cause']): number {
  const index = Math.max(countLeading(steps, (step) => step.bound <= bound) - 1, 0);
  if (steps[index]!.bound >= bound) return index;
  steps.splice(index + 1, 0, { ...steps[index]!, bound, cause });
  return index + 1;
}

/** One that `isUnderWay` also covers the sealed state, so that those over it see no change where it starts. */
function lay(steps: Step[], correction: Correction, start: Bound, isUnderWay: boolean, rules: Rules): Laid {
  const { until, values } = correction;
  const first = stepAt(steps, start, 'row');
  const covered = isUnderWay ? 0 : first;
  const stated =
    until === null ? undefined : until === FOR_GOOD ? steps.length : stepAt(steps, rules.boundOf(until), 'row');
  const endOf = (field: (step: Step) => unknown): number => {
    let end = stated ?? first + 1;
    while (stated === undefined && end < steps.length && field(steps[end]!) === field(steps[first]!)) end++;
    return end;
  };
  const boundAt = (index: number) => steps[index]?.bound ?? NEVER;

  const ends = values.map((value, attribute) => {
    if (value === undefined) return BEFORE_ALL;
    const [from, to] = isTimeless(attribute, rules)
      ? [0, steps.length]
      : [covered, endOf((step) => step.values[attribute])];
    for (const step of steps.slice(from, to))
      Object.assign(step, { values: step.values.with(attribute, value), cause: 'row' });
    // The value beneath comes back there, even if that is a deletion.
    if (steps[to]) steps[to].cause = 'row';
    return boundAt(to);
  });
  const exists = rules.history.onDelete === 'ignore' && correction.exists === false ? null : correction.exists;
  if (exists === null) return { correction, ends, existsEnd: BEFORE_ALL };
  const end = endOf(({ deleted }) => deleted);
  for (const step of steps.slice(covered, end)) step.deleted = !exists;
  return { correction, ends, existsEnd: boundAt(end) };
}

/** Leaves the steps that the seal's versions do not have yet. */
function cutAtSeal(steps: Step[], { time, folded }: Seal, states: readonly State[], rules: Rules): void {
  const bound = rules.boundOf(time);
  steps.splice(0, stepAt(steps, bound, 'row'));
  const [{ deleted, values }] = steps as [Step];
  const isObserved = states[0] !== undefined && rules.boundOf(states[0].time) <= bound;
  if (!isObserved && deleted === folded.deleted && sameValues(values, folded.values ?? [])) steps.shift();
}

/** In time order. */
function topsOf(laid: readonly Laid[], attribute: number, rules: Rules): Top[] {
  const tops: Top[] = [{ bound: BEFORE_ALL }];
  for (const { correction, ends } of laid) {
    const from = isTimeless(attribute, rules) ? BEFORE_ALL : rules.boundOf(correction.from);
    const to = ends[attribute]!;
    if (to <= from) continue;
    const first = countLeading(tops, ({ bound }) => bound < from);
    const hidden = countLeading(tops, ({ bound }) => bound <= to) - first;
    tops.splice(first, hidden, { bound: from, correction }, { bound: to, correction: topAt(tops, to) });
  }
  return tops;
}

function topAt(tops: readonly Top[], at: Bound): Correction | undefined {
  return tops[countLeading(tops, ({ bound }) => bound <= at) - 1]!.correction;
}

function leftOf({ correction, ends, existsEnd }: Laid, bound: Bound, rules: Rules): Correction[] {
  const values = correction.values.map((value, attribute) => (ends[attribute]! > bound ? value : undefined));
  const exists = existsEnd > bound ? correction.exists : null;
  if (exists === null && values.every((value) => value === undefined)) return [];
  // What outlasts its end holds over all time, and must go on holding under another `scd`.
  const { until } = correction;
  const hasEnded = until !== null && until !== FOR_GOOD && rules.boundOf(until) <= bound;
  return [{ ...correction, values, exists, until: hasEnded ? FOR_GOOD : until }];
}
