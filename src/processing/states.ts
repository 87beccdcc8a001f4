// Section 2 of the rules: from observations to states.
import type { MemberRecord } from '../model/log.js';
import type { Value } from '../model/value.js';
import type { Instant } from '../time/time.js';
import type { Observation } from './observations.js';
import type { Rules } from './rules.js';

export interface State {
  time: Instant;
  deleted: boolean;
  /** By attribute. */
  values: readonly Value[];
  cause: 'row' | 'deletion' | 'exists' | 'absent';
}

/** One state for each observation that has an effect. Several may share an instant. */
export function statesOf(observations: readonly Observation[], record: MemberRecord, rules: Rules): State[] {
  const ignoresDeletions = rules.history.onDelete === 'ignore';
  const states: State[] = [];
  let values = (record.checkpoint ?? record.seal)?.folded.values ?? null;
  for (const { time, says, scope } of observations) {
    if (says === 'exists') {
      if (values) states.push({ time, deleted: false, values, cause: says });
    } else if (says === 'absent') {
      if (ignoresDeletions || !values || !rules.inScope(scope, record.key, values)) continue;
      states.push({ time, deleted: true, values, cause: says });
    } else if (says.deleted) {
      if (!ignoresDeletions && values) states.push({ time, deleted: true, values, cause: 'deletion' });
    } else {
      values = withKept(says.values, values ?? rules.nulls);
      states.push({ time, deleted: false, values, cause: 'row' });
    }
  }
  return states;
}

function withKept(sent: readonly (Value | undefined)[], last: readonly Value[]): readonly Value[] {
  if (!sent.includes(undefined)) return sent as readonly Value[];
  return sent.map((value, attribute) => (value === undefined ? (last[attribute] ?? null) : value));
}
