// Signs that a batch does not say what its sender meant. They change no history.
import { lastSaid, type MemberRecord } from '../model/log.js';
import type { InputRow, Row } from '../model/rows.js';
import type { BusinessKey, Value } from '../model/value.js';
import type { Instant } from '../time/time.js';
import type { Arrival } from './arrival.js';
import { hasLived } from './corrections.js';
import { shownStates } from './history.js';
import { lastRowUpTo } from './observations.js';
import { countLeading } from './order.js';
import type { Plan } from './plan.js';
import type { Rules } from './rules.js';
import type { Screened } from './screen.js';
import type { State } from './states.js';

export interface Doubts {
  /** A snapshot's rows that change what an earlier snapshot said for their time. */
  rewriting: InputRow[];
  /** A snapshot's last row up to its `asOf`, if that is not what the member then holds. */
  outdated: InputRow | undefined;
  /** Deletions of a member that has no version. */
  pointless: InputRow[];
  /** Corrections, and rows of a further source, that wait for their member. */
  waiting: InputRow[];
  /** Rows that say something which a correction hides. */
  overridden: InputRow[];
  /** Whether it is a snapshot for a time up to which the member is sealed. */
  sealed: boolean;
}

/** `states` are the member's with the batch. Null where nothing is in doubt, as for most members. */
export function doubtsOf(
  { record, spans }: Plan,
  { accepted, replacing }: Screened,
  states: readonly State[],
  { neighbours, before, asOf }: Arrival,
  rules: Rules,
): Doubts | null {
  // A deletion may overtake the read that brought its member, and so leave no version.
  const isUnknown =
    (spans.length === 0 || spans[0]!.inferred) && !record.entries.some(({ rows }) => rows?.some(({ read }) => read));
  const pointless = isUnknown ? accepted.filter(({ deleted }) => deleted) : [];
  const sealed = neighbours !== null && record.seal !== null && asOf <= record.seal.time;
  const timed = neighbours !== null && !sealed && accepted[0]?.time != null;
  const rewriting = timed ? replacing.filter(([, batch]) => before.has(batch)).map(([row]) => row) : [];
  const last = timed ? lastRowUpTo(accepted, asOf) : undefined;
  const held = last && (states.findLast(({ time }) => time <= asOf) ?? lastSaid(record));
  const outdated = last && held?.values && !agrees(last, held.deleted, held.values, rules) ? last : undefined;
  const [first] = accepted;
  const waits =
    first !== undefined && (first.correction ?? first.source) !== undefined && !hasLived(record, states, rules);
  const waiting = waits ? accepted : [];
  const overridden = first?.correction
    ? []
    : overriddenRows(record, accepted, states, (row) => (row === last ? asOf : (row.time ?? asOf)), rules);
  return sealed || outdated || pointless.length + rewriting.length + waiting.length + overridden.length > 0
    ? { rewriting, outdated, pointless, waiting, overridden, sealed }
    : null;
}

function agrees(row: Row, deleted: boolean, values: readonly Value[], rules: Rules): boolean {
  return row.deleted ? deleted || rules.history.onDelete === 'ignore' : rules.bearOut(values, row);
}

function overriddenRows(
  record: MemberRecord,
  rows: InputRow[],
  states: readonly State[],
  timeOf: (row: Row) => Instant,
  rules: Rules,
): InputRow[] {
  const shown = shownStates(record, states, rules);
  if (shown === states) return [];
  return rows.filter((row) => {
    const bound = rules.boundOf(timeOf(row));
    const at = (list: readonly State[]) => list[countLeading(list, ({ time }) => rules.boundOf(time) <= bound) - 1];
    const [said, held] = [at(states) ?? lastSaid(record), at(shown) ?? record.seal?.folded];
    if (!said?.values || !held?.values) return false;
    if (row.source === undefined && said.deleted === row.deleted && held.deleted !== row.deleted) return true;
    return row.values.some(
      (value, i) => rules.speaksOf(row, i) && value === said.values![i] && value !== held.values![i],
    );
  });
}

/** A key without what spreadsheets and data frames change: its case, leading zeros and a last `.0`. */
export function looseKey(key: BusinessKey): BusinessKey {
  return key.map((part) => part && part.toLowerCase().replace(/^0+(?=[^.])|\.0+$/g, ''));
}
