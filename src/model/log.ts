import type { Bound, Instant } from '../time/time.js';
import type { Correcting, Row } from './rows.js';
import type { BusinessKey, Value } from './value.js';
import type { Link, MemberId, MemberVersion, Span } from './version.js';

/** A batch's id, which is also its place in the order. */
export type BatchId = number;

/** Canonical values by column name. */
export type Scope = Record<string, Value>;

/** The chain of the snapshots that have no scope. */
export const UNSCOPED = 0;

/** What the entries of corrections have in place of a chain. */
export const CORRECTIONS = -1;

/** A standing snapshot. Those of one scope form a chain, in the order of `asOf` and then id. */
export interface Snapshot {
  id: BatchId;
  asOf: Instant;
  chain: number;
  scope: Scope | null;
  /** A further source's snapshots have no scope, and a chain of their own. */
  source?: string | undefined;
}

/**
 * What one batch said of one member. A snapshot has an entry only where it says something other than the snapshot
 * before it in its chain, so its entry also speaks for the later snapshots, up to the member's next entry.
 */
export interface Entry {
  batch: BatchId;
  /** A snapshot's `asOf`; for an incremental batch, the time of the member's last row. */
  time: Instant;
  /** Null for an incremental batch. */
  chain: number | null;
  /** In order. Null where a snapshot leaves the member out, and empty where all its rows were rejected. */
  rows: readonly Row[] | null;
}

/**
 * The place of a base entry: what the first unscoped snapshot says, whichever that is. An older snapshot that says the
 * same then rewrites nothing.
 */
export const BASE = { batch: 0, time: '0001-01-01T00:00:00.000000Z', chain: UNSCOPED } as const;

/** A snapshot lists a member as the one before it did, but with this later time. */
export interface Stamp {
  snapshot: Snapshot;
  time: Instant;
}

/** Where a fold stopped: all that later observations need to know of the earlier ones. Values are by attribute. */
export interface FoldState {
  /** Those of the last observation, or null where none had any. */
  values: readonly Value[] | null;
  deleted: boolean;
  previous: readonly Value[];
  /** A seal has every version, and a checkpoint only the last. */
  spans: readonly Span[];
}

export interface Correction extends Correcting {
  batch: BatchId;
  from: Instant;
  /** By attribute. Undefined is left alone. */
  values: readonly (Value | undefined)[];
}

/** What a seal keeps besides its versions, where corrections or further sources have spoken of the member. */
export interface Carried {
  /** What the sources last said, without corrections. */
  values: readonly Value[] | null;
  deleted: boolean;
  /** What further sources have said of a member that the main source has yet to bring. */
  waiting: readonly Value[] | null;
  /** What is left in force of the corrections. */
  corrections: readonly Correction[];
}

/** With other values: `whole` gives those of a state, and `given` those of a correction. */
export function carriedAs(
  carried: Carried,
  whole: (values: readonly Value[]) => readonly Value[],
  given: (values: Correction['values']) => Correction['values'],
): Carried {
  return {
    values: carried.values && whole(carried.values),
    deleted: carried.deleted,
    waiting: carried.waiting && whole(carried.waiting),
    corrections: carried.corrections.map((each) => ({ ...each, values: given(each.values) })),
  };
}

/** A member's frozen history. Observations up to `time`, and those of batches up to `batch`, play no further part. */
export interface Seal {
  time: Instant;
  batch: BatchId;
  folded: FoldState;
  /**
   * The first live state, where that is known and the first version starts before it.
   * With no version, any bound says that there was one.
   */
  seenFrom?: Bound | undefined;
  carried?: Carried | undefined;
}

/** A cache of the fold of a long history, so that a row after `time` costs the same however long it is. */
export interface Checkpoint extends Seal {
  sightedAt: Instant | null;
  /** The earlier entries of snapshots that still speak at `time`. */
  listings: readonly Entry[];
}

/** What later rows may not bring back. */
export interface Erased {
  /** Null for all, those that are added later too. */
  attributes: readonly string[] | null;
  key: boolean;
}

/** All that is stored of one member. */
export interface MemberRecord {
  member: MemberId;
  /** Null where nothing stored has it. */
  key: BusinessKey | null;
  entries: Entry[];
  /** In time order, retired ones among them. */
  versions: MemberVersion[];
  /** Whether a lookup once made a placeholder for it. */
  inferred: boolean;
  seal: Seal | null;
  erased: Erased | null;
  link: Link | null;
  /** Where set, `entries` and `versions` are only those from the checkpoint on, and `seal` is not read. */
  checkpoint: Checkpoint | null;
  /** Whether it has a checkpoint that was not used, and that a change makes stale. */
  hasIdleCheckpoint: boolean;
}

export function emptyRecord(member: MemberId): MemberRecord {
  return {
    member,
    key: null,
    entries: [],
    versions: [],
    inferred: false,
    seal: null,
    erased: null,
    link: null,
    checkpoint: null,
    hasIdleCheckpoint: false,
  };
}

/** What the sources had last said where a member's seal or checkpoint stops, without corrections. */
export function lastSaid({ checkpoint, seal }: MemberRecord): Pick<Carried, 'values' | 'deleted'> | undefined {
  return checkpoint?.folded ?? seal?.carried ?? seal?.folded;
}

/** What a batch changes in one member's log. */
export interface LogEdit {
  add: Entry[];
  drop: Entry[];
}
