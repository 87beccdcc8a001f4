import type { Bound } from '../time/time.js';
import type { BusinessKey, Value } from './value.js';

/** Digits, or a UUID. */
export type SurrogateKey = string;

/** The keyed hash of a business key that stands for its member in every store, as 32 hexadecimal digits. */
export type MemberId = string;

/** A member over an interval, before it has a key. The end is exclusive, and null where it is open. */
export interface Span {
  from: Bound;
  to: Bound | null;
  deleted: boolean;
  inferred: boolean;
  /** In the order of `valueColumns`. */
  values: readonly Value[];
}

/** A row of the dimension table, whatever the table's house style. */
export interface Version extends Span {
  surrogateKey: SurrogateKey;
  /** Null for a retired version. */
  number: number | null;
  retired: boolean;
  /** These four are null where the table has no such column. */
  durableKey: SurrogateKey | null;
  survivorKey: SurrogateKey | null;
  previousKey: SurrogateKey | null;
  nextKey: SurrogateKey | null;
}

/** The system columns that hold the key of a member or of another version. */
export const LINK_ROLES = ['durableKey', 'survivorKey', 'previousKey', 'nextKey'] as const;

export interface MemberVersion extends Version {
  member: MemberId;
  key: BusinessKey;
}

/** Lookups of a member in this interval found the old key before a batch, and find the new one, or none, after it. */
export interface Restatement {
  from: Bound;
  to: Bound | null;
  oldSurrogateKey: SurrogateKey;
  newSurrogateKey: SurrogateKey | null;
}

/** An interval that may be open at either end. */
export interface Window {
  from: Bound | null;
  to: Bound | null;
}

/** What merges do to a member that one has ever named. It has versions only within the window. */
export interface Link extends Window {
  /** The durable key of the member at the end of its chain. Null where that is itself, or has none. */
  survivorKey: SurrogateKey | null;
}
