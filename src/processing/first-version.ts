import type { InputRow } from '../model/rows.js';
import type { MemberId, MemberVersion, SurrogateKey } from '../model/version.js';
import type { Instant } from '../time/time.js';
import type { Rules } from './rules.js';

/** What the fold gives for a new member with one live row, at a fraction of its cost. */
export function firstVersion(
  member: MemberId,
  { key, time, values }: InputRow,
  asOf: Instant,
  surrogateKey: SurrogateKey,
  rules: Rules,
): MemberVersion {
  return {
    member,
    key,
    surrogateKey,
    from: rules.stretchesFirst(false) ? rules.history.startOfTime : rules.boundOf(time ?? asOf),
    to: null,
    number: 1,
    deleted: false,
    inferred: false,
    retired: false,
    durableKey: surrogateKey,
    survivorKey: rules.definition.columns.survivorKey === null ? null : surrogateKey,
    previousKey: null,
    nextKey: null,
    values: rules.columns.map(({ role, index }) => (role === 'previous' ? null : (values[index] ?? null))),
  };
}
