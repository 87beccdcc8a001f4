// How corrections lie over a member's states. It shares no code with the engine.
// A timeline is a list of `{ at, deleted, values }`, one for an instant, of which the first is at the start of time.
import { boundAt, START } from './naive-zones.js';

export const holdsForAllTime = ({ scd }) => scd === 'type0' || scd === 'fixed';

/**
 * A correction is `{ time, until, exists, values }`, where `until` is null for none and `Infinity` for good. One that
 * was `underWay` at a seal covers the sealed state, which is also what lies beneath it if it `beganEarlier` than that.
 * It gives the `states`, and what is `left` of each correction after `bound`.
 */
export function corrected(timeline, corrections, rules, bound = START) {
  if (timeline.length === 0) return { states: [], left: corrections };
  const starts = corrections
    .flatMap(({ time, until }) => [time, until ?? Infinity])
    .map((time) => boundAt(time, rules));
  const instants = [...new Set([...timeline.map(({ at }) => at), ...starts])].filter((at) => at < Infinity);
  const states = instants
    .sort((a, b) => a - b)
    .map((at) => ({ ...structuredClone(timeline.findLast((state) => state.at <= at)), at }));
  const valueLists = states.map(({ values }) => values);

  /** `holders` has, for each state, the object that has the field. It tells whether the value outlasts `bound`. */
  const lay = (holders, field, value, from, until, underWay) => {
    const beneath = holders[instants.indexOf(from)][field];
    let i = underWay ? 0 : instants.indexOf(from);
    const goesOn = () => (until === null ? instants[i] < from || holders[i][field] === beneath : instants[i] < until);
    for (; i < instants.length && goesOn(); i++) holders[i][field] = value;
    return (instants[i] ?? Infinity) > bound;
  };

  const left = corrections.map((correction) => {
    const { time, underWay, beganEarlier, until, exists } = correction;
    const interval = [
      beganEarlier ? START : boundAt(time, rules),
      until === null ? null : boundAt(until, rules),
      underWay,
    ];
    const values = rules.attributes.map((attribute, i) => {
      const value = correction.values[i];
      const over = holdsForAllTime(attribute) ? [START, Infinity] : interval;
      return value !== undefined && lay(valueLists, i, value, ...over) ? value : undefined;
    });
    const counts = exists || (exists === false && rules.onDelete !== 'ignore');
    // Only what holds for all time outlasts its end.
    const hasEnded = until !== null && interval[1] <= bound;
    return {
      ...correction,
      until: hasEnded ? Infinity : until,
      values,
      exists: counts && lay(states, 'deleted', !exists, ...interval) ? exists : null,
    };
  });
  return {
    states,
    left: left.filter(({ values, exists }) => exists !== null || values.some((value) => value !== undefined)),
  };
}
