// Section 2 of the rules: from observations to states.
import { lastSaid, type MemberRecord } from '../model/log.js';
import type { Row } from '../model/rows.js';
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

/** As `lastSaid`. Once deletions are ignored, a member that a correction had deleted stays so until its next row. */
export function startingState(record: MemberRecord, rules: Rules): ReturnType<typeof lastSaid> {
  const said = lastSaid(record);
  const staysDeleted = rules.history.onDelete === 'ignore' && !record.checkpoint && record.seal?.folded.deleted;
  return said && staysDeleted ? { values: said.values, deleted: true } : said;
}

/** One state for each observation that has an effect. Several may share an instant. */
export function statesOf(observations: readonly Observation[], record: MemberRecord, rules: Rules): State[] {
  const ignoresDeletions = rules.history.onDelete === 'ignore';
  const states: State[] = [];
  const start = startingState(record, rules);
  let values = start?.values ?? null;
  let waiting = record.seal?.carried?.waiting ?? rules.nulls;
  for (const { time, says, scope } of observations) {
    if (says === 'exists') {
      if (values) states.push({ time, deleted: false, values, cause: says });
    } else if (says === 'absent') {
      if (ignoresDeletions || !values || !rules.inScope(scope, record.key, values)) continue;
      states.push({ time, deleted: true, values, cause: says });
    } else if (says.deleted) {
      if (!ignoresDeletions && values) states.push({ time, deleted: true, values, cause: 'deletion' });
    } else if (says.source === undefined) {
      values = withRow(values ?? waiting, says, rules);
      states.push({ time, deleted: false, values, cause: 'row' });
    } else if (values) {
      values = withRow(values, says, rules);
      states.push({ time, deleted: (states.at(-1) ?? start)!.deleted, values, cause: 'row' });
    } else waiting = withRow(waiting, says, rules);
  }
  return states;
}

/** What further sources have said of a member that has no state. Null where they have said nothing. */
export function waitingValues(observations: readonly Observation[], { seal }: MemberRecord, rules: Rules) {
  let waiting = seal?.carried?.waiting ?? null;
  for (const { says } of observations) {
    if (typeof says === 'object' && says.source !== undefined) waiting = withRow(waiting ?? rules.nulls, says, rules);
  }
  return waiting;
}

function withRow(last: readonly Value[], row: Row, rules: Rules): readonly Value[] {
  const { values, source } = row;
  if (rules.sources.length === 0 && source === undefined && !values.includes(undefined))
    return values as readonly Value[];
  const { attributes } = rules.definition;
  return values.map((value, i) => (value === undefined || attributes[i]!.fedBy !== source ? (last[i] ?? null) : value));
}
