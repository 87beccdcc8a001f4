// A seal's versions become ordinary observations again.
import {
  CORRECTIONS,
  lastSaid,
  type BatchId,
  type Correction,
  type Entry,
  type LogEdit,
  type MemberRecord,
  type Seal,
} from '../model/log.js';
import type { Row } from '../model/rows.js';
import { sameValues, type Value } from '../model/value.js';
import type { Span } from '../model/version.js';
import { addMicroseconds, startOf, type Bound, type Instant } from '../time/time.js';
import { isTimeless } from './corrections.js';
import { NEVER } from './plan.js';
import type { Rules } from './rules.js';

/**
 * What to log in place of the seal. Null for a member that has none, is erased, or `holdsDiscontinued`.
 * `through` is the last load so far: one that is still queued has a lower id than the unseal, and must count.
 */
export function unsealing(record: MemberRecord, batch: BatchId, rules: Rules, through = batch - 1): LogEdit | null {
  const { seal, erased } = record;
  if (!seal || erased || holdsDiscontinued(seal, rules)) return null;
  const rows = new Retelling(rules);
  seal.folded.spans.forEach(({ from, to, deleted, values }, i, spans) => {
    const start = startOf(i === 0 ? firstSeen(record, seal, rules) : from, rules.history);
    rows.state(start, rules.ownValues(values));
    const end = to && startOf(to, rules.history);
    // A mark says that the member left, but not when.
    if (deleted && rules.history.onDelete !== 'markDeleted') rows.deletion(start);
    else if (deleted && end) rows.deletion(addMicroseconds(end, -1));
    if (end && spans[i + 1]?.from !== to) rows.deletion(end);
  });

  const { values, deleted } = lastSaid(record)!;
  const waiting = seal.carried?.waiting;
  if (values) rows.state(seal.time, values);
  else if (waiting) rows.further(seal.time, waiting);
  if (deleted || (!values && !seal.carried)) rows.deletion(seal.time);

  // Some row must say what the seal silenced.
  if (waiting && rows.all.length === 0) rows.further(seal.time, waiting, true);

  const { add, drop } = carriedEntries(seal, record.entries, rules);
  const last = rows.all.at(-1);
  if (!last) return { add, drop };
  last.unsealed = { time: seal.time, batch: seal.batch, through };
  return { add: [{ batch, time: seal.time, chain: null, rows: rows.all }, ...add], drop };
}

/** No row gives a discontinued attribute a value, so an unseal would lose those of these versions. */
function holdsDiscontinued({ folded }: Seal, { columns }: Rules): boolean {
  return columns.some(
    ({ attribute }, i) => attribute.discontinued && folded.spans.some(({ values }) => values[i] !== null),
  );
}

/** A first version that the rules stretch back is told from when it was seen, or older snapshots would delete its member. */
function firstSeen({ inferred }: MemberRecord, { folded, seenFrom }: Seal, rules: Rules): Bound {
  const { from, to } = folded.spans[0]!;
  return rules.stretchesFirst(inferred) && seenFrom !== undefined && seenFrom < (to ?? NEVER) ? seenFrom : from;
}

/** What lay beneath a correction up to the seal is gone, so it starts again there. Its past gets an end, and keeps holding. */
function carriedEntries(seal: Seal, logged: readonly Entry[], rules: Rules): LogEdit {
  const { time, folded, carried } = seal;
  const byBatch = new Map<BatchId, Row[]>();
  for (const correction of carried?.corrections ?? []) {
    const { batch, from, values, until, exists } = correction;
    const row = { sequence: null, deleted: false, partial: true, values };
    const rows = byBatch.get(batch) ?? [];
    const since = heldSince(correction, seal, rules);
    if (since) rows.push({ ...row, time: since, correction: { until: time, exists: null } });
    const start = from < time && folded.spans.length > 0 ? time : from;
    byBatch.set(batch, [...rows, { ...row, time: start, correction: { until, exists } }]);
  }
  const entries = [...byBatch].map(([batch, rows]): Entry => ({
    batch,
    time: rows.at(-1)!.time!,
    chain: CORRECTIONS,
    rows: rows.sort((a, b) => (a.time! < b.time! ? -1 : Number(a.time! > b.time!))),
  }));
  // A seal before a date leaves a batch's later corrections in the log, and a batch has one entry.
  const drop: Entry[] = [];
  const add = entries.map((entry) => {
    const later = logged.find(({ batch }) => batch === entry.batch);
    if (!later) return entry;
    drop.push(later);
    return { ...later, rows: [...entry.rows!, ...later.rows!] };
  });
  return { add, drop };
}

/** From when, up to the seal, its versions have had a correction's values. Undefined where that is no time at all. */
function heldSince({ from, values }: Correction, { time, folded: { spans } }: Seal, rules: Rules): Instant | undefined {
  const given = values.flatMap((value, attribute) =>
    value === undefined || isTimeless(attribute, rules) ? [] : attribute,
  );
  const differs = (span: Span) =>
    given.some((attribute) => span.values[rules.ownColumn[attribute]!] !== values[attribute]);
  const first = spans[spans.findLastIndex(differs) + 1];
  if (!first || given.length === 0) return undefined;
  const since = [from, startOf(first.from, rules.history)].sort()[1]!;
  return rules.boundOf(since) < rules.boundOf(time) ? since : undefined;
}

/** Rows that give states, each attribute from its own source. */
class Retelling {
  readonly all: Row[] = [];
  private readonly speakers = new Set<string>();

  constructor(private readonly rules: Rules) {}

  state(time: Instant, values: readonly Value[]): void {
    this.all.push({ time, sequence: null, deleted: false, values: this.partOf(values, undefined) });
    this.further(time, values);
  }

  further(time: Instant, all: readonly Value[], evenIfSilent = false): void {
    for (const source of this.rules.sources) {
      const values = this.partOf(all, source);
      // One that had yet to speak says nothing, so that its past can still be loaded.
      if (!evenIfSilent && !this.speakers.has(source) && sameValues(values, this.rules.nulls)) continue;
      this.speakers.add(source);
      this.all.push({ time, sequence: null, deleted: false, values, source });
    }
  }

  deletion(time: Instant): void {
    this.all.push({ time, sequence: null, deleted: true, values: [] });
  }

  private partOf(values: readonly Value[], source: string | undefined): Value[] {
    return this.rules.definition.attributes.map(({ fedBy }, i) => (fedBy === source ? (values[i] ?? null) : null));
  }
}
