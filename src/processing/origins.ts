// Which batch lies behind each value of a version. Every attribute gets a twin that holds the origin of its value, and
// the twins go through the same steps as the values, so that no rule of history is told a second time.
import type { Attribute } from '../model/definition.js';
import type { BatchId, Correction, MemberRecord } from '../model/log.js';
import type { Row } from '../model/rows.js';
import type { Value } from '../model/value.js';
import type { Span } from '../model/version.js';
import type { Bound } from '../time/time.js';
import { corrected, correctionsOf, isTimeless } from './corrections.js';
import { fold, NOTHING_YET } from './fold.js';
import { type Observation, observationsOf } from './observations.js';
import { NEVER } from './plan.js';
import { Rules } from './rules.js';
import type { Snapshots } from './snapshots.js';
import { startingState, statesOf } from './states.js';

export interface Origin {
  batch: BatchId;
  corrected: boolean;
  /** What the batch gave. */
  value: Value;
}

/** A twin holds an origin as JSON, and this for a value that no standing batch gave. Null is for a twin yet to be set. */
const UNKNOWN = 'null';

const asTwin = (origin: Origin): string => JSON.stringify(origin);

/** By attribute, and null where it is sealed or no batch gave it. The record must have no checkpoint. */
export function originsOf(record: MemberRecord, version: Span, snapshots: Snapshots, rules: Rules): (Origin | null)[] {
  const twinned = withTwins(rules);
  const shown = rules.ownValues(version.values);
  const said = statesOf(twinnedObservations(record, snapshots, rules), record, twinned);
  const { states, topmostAt } = corrected(record, said, correctionsOf(record), rules);

  /** `values` may have the twins that the sources gave. */
  const twinsAt = (bound: Bound, values: readonly Value[]) =>
    shown.map((wanted, i) => {
      const correction = topmostAt(i, bound);
      if (correction) return twinOfCorrection(correction, i);
      // The first value is the first that is not null, and so its twin must be.
      if (isTimeless(i, rules) && wanted !== null && values[i] === null) return null;
      return values[shown.length + i] ?? UNKNOWN;
    });
  const start = record.seal?.folded ?? NOTHING_YET;
  const sealed = start.spans.map((span) => ({
    ...span,
    values: [...span.values, ...twinsAt(span.from, rules.ownValues(span.values))],
  }));
  const traced = states.map(({ values, ...state }) => ({
    ...state,
    values: [...values.slice(0, shown.length), ...twinsAt(rules.boundOf(state.time), values)],
  }));

  const { spans } = fold({ ...start, spans: sealed }, traced, twinned, record.inferred);
  // A rename may have cut off the version's start.
  const span = spans.find(({ from, to }) => from <= version.from && version.from < (to ?? NEVER));
  return shown.map((value, i) => {
    const origin = JSON.parse(span?.values[rules.columns.length + i] ?? UNKNOWN) as Origin | null;
    // An edit by hand leaves a value that no batch gave.
    return origin?.value === value ? origin : null;
  });
}

const twinOfCorrection = ({ batch, values }: Correction, attribute: number) =>
  asTwin({ batch, corrected: true, value: values[attribute] ?? null });

/** A twin is kept as its attribute is, but opens no version. */
function withTwins({ definition }: Rules): Rules {
  const twins = definition.attributes.map(
    ({ previousColumn: _, currentColumn: __, name, scd, ...rest }): Attribute => ({
      ...rest,
      name: `\0${name}`,
      scd: scd === 'type2' ? 'type1' : scd,
    }),
  );
  return new Rules({ ...definition, attributes: [...definition.attributes, ...twins] });
}

/** Each value of a row gets the batch since which its source has given it. Another value or a deletion breaks that. */
function twinnedObservations(record: MemberRecord, snapshots: Snapshots, rules: Rules): Observation[] {
  const { attributes } = rules.definition;
  const observations = observationsOf(record, snapshots, rules);
  const deletions = statesOf(observations, record, rules).filter(({ deleted, cause }) => deleted && cause !== 'row');
  const deletedAt = new Set(deletions.map(({ time }) => time));
  const firstSender = firstSenders(record, snapshots);

  const start = startingState(record, rules);
  const sealed = start?.values ?? record.seal?.carried?.waiting ?? [];
  const running = new Map(sealed.map((value, i) => [i, { value, twin: UNKNOWN }]));
  // Further sources say nothing of existence.
  const breakOff = () => attributes.forEach(({ fedBy }, i) => fedBy === undefined && running.delete(i));
  if (start?.deleted || !start?.values) breakOff();

  return observations.map((observation) => {
    const { says, time } = observation;
    if (says === 'exists') return observation;
    if (says === 'absent' || says.deleted) {
      if (deletedAt.has(time)) breakOff();
      return observation;
    }
    const batch = firstSender.get(says) ?? observation.batch;
    const twins = says.values.map((value, i) => {
      if (value === undefined || !rules.speaksOf(says, i)) return undefined;
      if (running.get(i)?.value !== value) running.set(i, { value, twin: asTwin({ batch, corrected: false, value }) });
      return running.get(i)!.twin;
    });
    return { ...observation, says: { ...says, values: [...says.values, ...twins] } };
  });
}

/** A row with its own time is one observation, under the last of the snapshots that repeat it. This gives the first. */
function firstSenders({ entries }: MemberRecord, snapshots: Snapshots): Map<Row, BatchId> {
  const senders = new Map<Row, BatchId>();
  for (const entry of entries) {
    const chain = entry.chain === null ? undefined : snapshots.chain(entry.chain);
    const first = chain?.snapshots[chain.indexOf(entry)];
    for (const row of entry.rows ?? []) if (first && row.time !== null) senders.set(row, first.id);
  }
  return senders;
}
