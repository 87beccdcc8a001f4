// The snapshot shortcut. A member that a snapshot lists exactly as the one before it did need not be folded, unless
// something else is said of it in between. Folding too many members is only slow; too few is wrong.
import { BASE, CORRECTIONS, UNSCOPED, type BatchId, type Entry, type Scope, type Snapshot } from '../model/log.js';
import { addDays, addMicroseconds, startOf, type Instant } from '../time/time.js';
import type { Rules } from './rules.js';
import type { Neighbours, Snapshots } from './snapshots.js';

/** Log entries that meet every condition that is given. */
export interface EntryFilter {
  batch?: BatchId;
  afterBatch?: BatchId;
  notBatch?: BatchId;
  chain?: number;
  fromTime?: Instant;
  untilTime?: Instant;
  /** By `lastTimeOf` and `firstTimeOf`. */
  speaksFrom?: Instant;
  speaksUntil?: Instant;
  /** A value in any of its rows. */
  holds?: string;
}

/** Seals that meet every condition that is given. */
export interface SealFilter {
  fromTime?: Instant;
  fromBatch?: BatchId;
  holds?: string;
}

/** The members that meet any of these must be folded, whatever the batch says of them. */
export interface Affected {
  entries: EntryFilter[];
  seals?: SealFilter[];
  erased?: boolean;
  /** Members whose key has these parts. */
  keyParts?: Scope;
  /** The snapshot to compare the others' listings with. Without it, every listed member is folded. */
  compareWith?: Snapshot;
}

export const EVERYONE: Affected = { entries: [{}], seals: [{}] };

/** For a snapshot that arrives. One that comes before all others is compared with the first of them. */
export function affectedByArrival(neighbours: Neighbours, others: Snapshots, timed: boolean, rules: Rules): Affected {
  const { snapshot, before, after } = neighbours;
  if (before || !after || snapshot.chain !== UNSCOPED) return affectedBy(neighbours, others, timed, rules);
  // Otherwise each member's first version moves.
  const startsStay = rules.stretchesFirst(false);
  if (!startsStay || others.all.some(({ scope }) => scope)) return EVERYONE;

  const end = endOfBound(after.asOf, rules);
  const entries: EntryFilter[] = [
    { notBatch: BASE.batch, untilTime: end },
    { notBatch: BASE.batch, speaksUntil: end },
    { batch: BASE.batch, speaksFrom: addMicroseconds(end, 1) },
  ];
  return { entries, seals: [{}], erased: true, compareWith: after };
}

/** The last instant that falls on the same bound. */
function endOfBound(time: Instant, rules: Rules): Instant {
  const { history } = rules;
  return history.grain === 'date' ? addMicroseconds(startOf(addDays(rules.boundOf(time), 1), history), -1) : time;
}

/** For a snapshot that comes or goes. `others` stand without it, and `timed` says that its rows have their own times. */
export function affectedBy(neighbours: Neighbours, others: Snapshots, timed: boolean, rules: Rules): Affected {
  const { snapshot, before, after } = neighbours;
  if (snapshot.scope) return affectedInScope(snapshot.chain, snapshot.scope, rules);
  if (!before) return EVERYONE;
  const ofSource = others.of(snapshot.source);
  const arrivedLater = timed ? ofSource.filter(({ id }) => id > before.id) : [];
  const since = ofSource.filter(({ asOf }) => asOf >= before.asOf);
  if ([...since, ...arrivedLater].some(({ scope }) => scope)) return EVERYONE;

  const speaksUntil = after && snapshot.asOf;
  const entries: EntryFilter[] = [
    { batch: snapshot.id },
    { speaksFrom: addMicroseconds(before.asOf, 1), speaksUntil },
    // A row that is stamped with its own snapshot's time does not come after it.
    { speaksFrom: before.asOf, speaksUntil, notBatch: before.id === others.first?.id ? BASE.batch : before.id },
  ];
  // A repeat changes no corrected history, but is warned of.
  entries.push({ chain: CORRECTIONS, afterBatch: before.id });
  if (after) entries.push({ batch: after.id });
  // A repeated row with a time of its own wins its ties anew, against all that arrived after the snapshot before.
  if (timed) entries.push({ afterBatch: before.id });
  const [fromTime] = arrivedLater.map(({ asOf }) => asOf).sort();
  if (fromTime) entries.push({ fromTime });
  return { entries, seals: [{ fromTime: before.asOf }, { fromBatch: before.id }], erased: true, compareWith: before };
}

/** Those that the scope's snapshots list, and those that may ever have been in it. */
function affectedInScope(chain: number, scope: Scope, { definition }: Rules): Affected {
  const keyParts = Object.entries(scope).filter(([name]) => definition.businessKey.some((part) => part.name === name));
  if (keyParts.length > 0) return { entries: [{ chain }], keyParts: Object.fromEntries(keyParts) };
  const [longest] = Object.values(scope)
    .filter((value) => value !== null)
    .sort((a, b) => b.length - a.length);
  return longest === undefined ? EVERYONE : { entries: [{ chain }, { holds: longest }], seals: [{ holds: longest }] };
}

/** How the memo of one snapshot stands in for the snapshot to compare with. */
export interface MemoUse {
  /** It is of the main source's last snapshot, and the new one comes next. */
  follows: boolean;
  /** The entries of the members that the two may list differently. */
  moved?: EntryFilter;
}

/** Undefined where it cannot. `stamped` says that the dimension has stamps. */
export function memoUse(
  { compareWith }: Affected,
  { snapshot, before, after }: Neighbours,
  remembered: Snapshot | undefined,
  { timed, stamped }: { timed: boolean; stamped: boolean },
): MemoUse | undefined {
  if (!compareWith || !remembered) return undefined;
  const follows = snapshot.source === undefined && remembered.id === before?.id && !after;
  if (stamped && !follows) return undefined;
  if (remembered.id === compareWith.id) return { follows };
  // Whether a row's own time is stale depends on the snapshot that has it.
  if (timed) return undefined;
  const [fromTime, untilTime] = [remembered.asOf, compareWith.asOf].sort();
  return { follows, moved: { chain: remembered.chain, fromTime, untilTime } };
}

/** The times between which an entry may come between two snapshots. A listing with no times of its own never does. */
export function firstTimeOf({ rows, chain, time }: Entry): Instant | null {
  return rows?.[0]?.time ?? (chain === null ? time : null);
}

export function lastTimeOf({ rows, chain, time }: Entry): Instant | null {
  return rows?.[rows.length - 1]?.time ?? (chain === null ? time : null);
}

/** Only a snapshot's listing of one row has a hash, by which the next is seen to repeat it. */
export const isHashed = ({ chain, rows }: Entry): boolean =>
  chain !== null && chain !== CORRECTIONS && rows?.length === 1;

/** What is known of a member before anything of it is read, as bits, since a batch may have millions. */
export const MARK = {
  named: 1,
  /** It has several rows, or one that was rejected. */
  irregular: 2,
  deletion: 4,
  affected: 8,
  /** The snapshot to compare with lists it; does so with the same hash; or with none. */
  wasListed: 16,
  sameHash: 32,
  wasUnhashed: 64,
} as const;

/** Whether the batch says nothing of the member that the snapshot before it did not. */
export function isRepeat(marks: number): boolean {
  if (marks & (MARK.affected | MARK.irregular)) return false;
  return marks & MARK.named ? (marks & MARK.sameHash) !== 0 : (marks & MARK.wasListed) === 0;
}

export function mayBeNew(marks: number): boolean {
  return (marks & MARK.named) !== 0 && (marks & (MARK.wasListed | MARK.wasUnhashed)) !== MARK.wasListed;
}

/** How folding would have counted the repeats: those with these marks, and so many more of one live row. */
export function countRepeats(allMarks: Uint8Array, more: number, neighbours: Neighbours | null, timed: boolean) {
  let [unchanged, live] = [more, more];
  for (const marks of allMarks) {
    if (marks & MARK.named) unchanged++;
    if ((marks & (MARK.named | MARK.deletion)) === MARK.named) live++;
  }
  const areLate = !timed && neighbours?.after !== undefined && neighbours.before?.asOf !== neighbours.snapshot.asOf;
  return { unchanged, live: neighbours?.before ? live : 0, late: areLate ? unchanged : 0 };
}
