// A seal's versions become ordinary observations again.
import {
  CORRECTIONS,
  lastSaid,
  type BatchId,
  type Entry,
  type LogEdit,
  type MemberRecord,
  type Seal,
} from '../model/log.js';
import type { Row } from '../model/rows.js';
import { sameValues, type Value } from '../model/value.js';
import { addMicroseconds, startOf, type Bound, type Instant } from '../time/time.js';
import { NEVER } from './plan.js';
import type { Rules } from './rules.js';

/**
 * What to log in place of the seal. Null for a member that has none, or is erased.
 * `through` is the last load so far: one that is still queued has a lower id than the unseal, and must count.
 */
export function unsealing(record: MemberRecord, batch: BatchId, rules: Rules, through = batch - 1): LogEdit | null {
  const { seal, erased } = record;
  if (!seal || erased) return null;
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

  const { add, drop } = carriedEntries(seal, record.entries);
  const last = rows.all.at(-1);
  if (!last) return { add, drop };
  last.unsealed = { time: seal.time, batch: seal.batch, through };
  return { add: [{ batch, time: seal.time, chain: null, rows: rows.all }, ...add], drop };
}

/** A first version that the rules stretch back is told from when it was seen, or older snapshots would delete its member. */
function firstSeen({ inferred }: MemberRecord, { folded, seenFrom }: Seal, rules: Rules): Bound {
  const { from, to } = folded.spans[0]!;
  const stretches = rules.history.firstVersionFrom === 'startOfTime' || inferred;
  return stretches && seenFrom !== undefined && seenFrom < (to ?? NEVER) ? seenFrom : from;
}

/** The versions have what these did up to the seal, so they start again there. */
function carriedEntries({ time, folded, carried }: Seal, logged: readonly Entry[]): LogEdit {
  const entries: Entry[] = [];
  for (const { batch, from, values, until, exists } of carried?.corrections ?? []) {
    const start = from < time && folded.spans.length > 0 ? time : from;
    const row = { time: start, sequence: null, deleted: false, partial: true, values, correction: { until, exists } };
    const earlier = entries.at(-1)?.batch === batch ? entries.pop()!.rows! : [];
    entries.push({ batch, time: start, chain: CORRECTIONS, rows: [...earlier, row] });
  }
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
