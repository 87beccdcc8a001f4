// Section 1 of the rules: what the batches say of one member.
import { BASE, CORRECTIONS, type BatchId, type MemberRecord, type Scope } from '../model/log.js';
import type { Row } from '../model/rows.js';
import type { Instant } from '../time/time.js';
import type { Chain } from './chain.js';
import { compareMoments, inOrder, type Moment } from './order.js';
import { isRead, withReadsTimed } from './reads.js';
import type { Rules } from './rules.js';
import { runsOf, snapshotsThatMatter, type Run, type Silencer } from './runs.js';
import type { Snapshots } from './snapshots.js';

export interface Observation extends Moment {
  batch: BatchId;
  /** A row; that the member exists, with no word on its values; or that a snapshot leaves it out. */
  says: Row | 'exists' | 'absent';
  /** An absence counts only in its snapshot's scope. */
  scope: Scope | null;
}

/** Sorts before every time. */
const ALWAYS: Instant = '';

const ofRow = (row: Row, asOf: Instant, batch: BatchId): Observation => ({
  time: row.time ?? asOf,
  sequence: row.sequence,
  batch,
  says: row,
  scope: null,
});

const isMain = ({ source }: Row): boolean => source === undefined;

export const sourceOf = ({ says }: Observation): string | undefined =>
  typeof says === 'object' ? says.source : undefined;

/** When the member was first sighted, or null. */
export function sightingOf({ entries, seal, checkpoint }: MemberRecord, snapshots: Snapshots): Instant | null {
  // A seal that only keeps what waits for the member is no sighting.
  let first = checkpoint
    ? checkpoint.sightedAt
    : seal && (seal.carried?.values !== null || seal.carried.deleted)
      ? ALWAYS
      : null;
  for (const { batch, chain, time, rows } of entries) {
    const row = chain === CORRECTIONS ? undefined : rows?.find(isMain);
    if (!row) continue;
    const sighted = chain === null ? (row.time ?? time) : batch === BASE.batch ? (snapshots.first?.asOf ?? time) : time;
    if (first === null || sighted < first) first = sighted;
  }
  return first;
}

/**
 * A member's observations after its seal or checkpoint, in order. Repeats that can change nothing are left out, but
 * never those at or next to `timesOfInterest`.
 */
export function observationsOf(
  record: MemberRecord,
  snapshots: Snapshots,
  rules: Rules,
  timesOfInterest: readonly Instant[] = [],
): Observation[] {
  const found: Observation[] = [];
  for (const { chain, rows, time, batch } of record.entries) {
    if (chain === null) for (const row of rows!) found.push(ofRow(row, time, batch));
  }
  const chains = snapshots.chainsOf(record, rules);
  if (chains.length > 0) addSnapshots(found, record, chains, sightingOf(record, snapshots), timesOfInterest);
  for (const chain of snapshots.further) addFurtherSnapshots(found, record, chain, timesOfInterest);
  const isSilent = silencer(record);
  const counting = isSilent ? found.filter(({ time, batch }) => !isSilent(time, batch)) : found;
  return inOrder(timedBySource(counting), (a, b) => compareMoments(a, b) || a.batch - b.batch);
}

/** Each source has positions of its own. */
function timedBySource(observations: Observation[]): Observation[] {
  if (!observations.some(isRead)) return observations;
  const sources = [...new Set(observations.map(sourceOf))];
  return sources.flatMap((source) => withReadsTimed(observations.filter((each) => sourceOf(each) === source)));
}

/** Whether a seal, or one that was undone, keeps a batch from speaking of the member at a time. Undefined for none. */
function silencer({ checkpoint, seal, entries }: MemberRecord): Silencer | undefined {
  const start = checkpoint ?? seal;
  const seals = start ? [{ time: start.time, batch: start.batch, through: Infinity }] : [];
  for (const { chain, rows } of entries)
    if (chain === null && rows!.at(-1)?.unsealed) seals.push(rows!.at(-1)!.unsealed!);
  if (seals.length === 0) return undefined;
  return (time, batch) => seals.some((each) => batch <= each.batch || (time <= each.time && batch <= each.through));
}

/** They say nothing of existence, so only their rows count. */
function addFurtherSnapshots(found: Observation[], record: MemberRecord, chain: Chain, more: readonly Instant[]): void {
  const runs = runsOf(chain, record.entries);
  if (runs.length === 1) return;
  addTimedRows(found, { chain, runs });
  const times = new Set([...more, record.seal?.time ?? ALWAYS]);
  for (const each of found) if (sourceOf(each) === chain.source) times.add(each.time);
  for (const { time } of record.entries) times.add(time);
  let run = 0;
  for (const index of snapshotsThatMatter(chain, times, silencer(record))) {
    while (runs[run]!.to <= index) run++;
    const { asOf, id } = chain.snapshots[index]!;
    for (const row of runs[run]!.rows ?? []) if (row.time === null) found.push(ofRow(row, asOf, id));
  }
}

interface ChainRuns {
  chain: Chain;
  runs: Run[];
}

function addSnapshots(
  found: Observation[],
  record: MemberRecord,
  chains: Chain[],
  sightedAt: Instant | null,
  more: readonly Instant[],
): void {
  if (sightedAt === null) return;
  const start = record.checkpoint ?? record.seal;
  const chainRuns = chains.map((chain): ChainRuns => ({ chain, runs: runsOf(chain, record.entries) }));
  for (const each of chainRuns) addTimedRows(found, each);

  // The longest chain is thinned around all else that is said. The others are taken whole.
  const longest = chainRuns.reduce((a, b) => (b.chain.snapshots.length > a.chain.snapshots.length ? b : a));
  const times = new Set(more).add(start?.time ?? sightedAt);
  for (const { time } of found) times.add(time);
  for (const { time } of record.entries) times.add(time);
  for (const each of chainRuns) {
    if (each === longest) continue;
    const { snapshots } = each.chain;
    const from = each.chain.indexAfter(start?.time ?? ALWAYS);
    const indexes = Array.from({ length: snapshots.length - from }, (_, i) => from + i);
    for (const index of indexes) times.add(snapshots[index]!.asOf);
    addSnapshotsAt(found, each, indexes, sightedAt, chainRuns);
  }
  addSnapshotsAt(found, longest, snapshotsThatMatter(longest.chain, times, silencer(record)), sightedAt, chainRuns);
}

/** A row with its own time is one observation, however many snapshots repeat it. The last to arrive breaks ties. */
function addTimedRows(found: Observation[], { chain, runs }: ChainRuns): void {
  for (const { from, to, rows } of runs) {
    if (!rows?.[0]?.time) continue;
    const batch = chain.highestId(from, to);
    for (const row of rows) found.push(ofRow(row, ALWAYS, batch));
  }
}

function addSnapshotsAt(
  found: Observation[],
  { chain, runs }: ChainRuns,
  indexes: number[],
  sightedAt: Instant,
  all: ChainRuns[],
) {
  let run = 0;
  for (const index of indexes) {
    while (runs[run]!.to <= index) run++;
    const { rows } = runs[run]!;
    const { asOf, id: batch, scope } = chain.snapshots[index]!;
    if (rows === null) {
      if (sightedAt > asOf || (scope && isListedInAScope(all, asOf))) continue;
      found.push({ time: asOf, sequence: null, batch, says: 'absent', scope });
    } else if (rows[0]?.time) {
      const last = lastRowUpTo(rows, asOf);
      if (!last || last.deleted || last.time === asOf) continue;
      found.push({ time: asOf, sequence: null, batch, says: 'exists', scope: null });
    } else {
      for (const row of rows) found.push(ofRow(row, asOf, batch));
    }
  }
}

/** Of a snapshot's rows for one member, which have their own times and are in the order of those. */
export function lastRowUpTo<R extends Row>(rows: readonly R[], asOf: Instant): R | undefined {
  if (rows.length < 2 || !rows.some(({ read }) => read)) return rows.findLast(({ time }) => time! <= asOf);
  const said = withReadsTimed(rows.map((says) => ({ time: says.time!, sequence: says.sequence, says })));
  return said.sort(compareMoments).findLast(({ time }) => time <= asOf)?.says;
}

/** Scoped snapshots of one time are parts of one extract, so a member that one lists has only moved. */
function isListedInAScope(chainRuns: ChainRuns[], asOf: Instant): boolean {
  return chainRuns.some(({ chain, runs }) => {
    if (!chain.scope) return false;
    const [first, end] = [chain.indexFrom(asOf), chain.indexAfter(asOf)];
    return first < end && runs.some(({ from, to, rows }) => rows !== null && from < end && to > first);
  });
}

/** A read's own time, where it takes effect at an earlier one. */
export const ownTime = ({ says, time }: Observation): Instant => (typeof says === 'object' && says.time) || time;
