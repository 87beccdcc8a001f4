import type { Instant } from '../time/time.js';
import type { ErrorCode, Reject, Warning } from './errors.js';
import type { FileOptions, RowOptions } from './rows.js';
import type { SurrogateKey } from './version.js';

export const BATCH_STATUSES = ['queued', 'running', 'applied', 'failed', 'cancelled', 'reverted', 'dryRun'] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];

export const LOAD_MODES = ['incremental', 'snapshot', 'correction'] as const;
export type LoadMode = (typeof LOAD_MODES)[number];
export const BATCH_MODES = [...LOAD_MODES, 'revert', 'import', 'rebuild', 'unseal', 'merge'] as const;
export type BatchMode = (typeof BATCH_MODES)[number];

export const OUTCOMES = ['new', 'deleted', 'versioned', 'overwritten', 'unchanged'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export type OnDuplicate = 'reject' | 'first' | 'last';

/** What a write may ask of its dimension. */
export interface Precondition {
  /** The id of the batch that must be the last one applied, or `0` for none. */
  ifLastBatch?: string | undefined;
}

/** A load's parameters as the caller gave them. What is left out takes its default. */
export interface LoadParameters extends FileOptions, Partial<RowOptions>, Precondition {
  mode?: LoadMode;
  asOf?: string;
  label?: string;
  /** The further source that sends it. */
  source?: string;
  /** The end of the corrections that have none of their own: a time, or `infinity`. */
  until?: string;
  /** Corrections in CSV are taken as they are, with any `'` that an export would put before a formula. */
  raw?: boolean;
  /** JSON text. */
  scope?: string;
  onDuplicate?: OnDuplicate;
  maxRejects?: number;
  maxDeleteRatio?: number;
  maxChangeRatio?: number;
  dryRun?: boolean;
  return?: 'summary' | 'rows';
  /** With `return=rows`: names, separated by commas. */
  include?: string;
  drop?: string;
}

export const PHASES = ['reading', 'applying', 'finishing'] as const;

/** How far a running batch has come. */
export interface Progress {
  phase: (typeof PHASES)[number];
  /** Rows read while `reading`, and members folded after that. */
  rows: number;
}

export interface BatchCounts {
  rows: { received: number; rejected: number; duplicate: number; late: number; corrected: number };
  members: Record<Outcome, number>;
  versions: { inserted: number; updated: number; retired: number };
}

export function noCounts(): BatchCounts {
  return {
    rows: { received: 0, rejected: 0, duplicate: 0, late: 0, corrected: 0 },
    members: { new: 0, deleted: 0, versioned: 0, overwritten: 0, unchanged: 0 },
    versions: { inserted: 0, updated: 0, retired: 0 },
  };
}

/** What a batch did to one row of the table, as the API shows it. */
export interface Change {
  op: 'insert' | 'update' | 'retire';
  /** Null for a dry run's insert, which is given no key. */
  surrogateKey: SurrogateKey | null;
  key: Record<string, unknown>;
  /** By table column. */
  changed?: Record<string, { before: unknown; after: unknown }>;
}

/** How many members, or rows, each list of a preview has at most. */
export const PREVIEW_SIZE = 50;

/** An interval over which the table would say something else of a member. */
export interface PreviewInterval {
  from: string;
  /** Exclusive, and null where it is open. */
  to: string | null;
  /** Attributes as a version shows them. Null where there is none, or it is marked deleted or is a placeholder. */
  before: Record<string, unknown> | null;
  after: Record<string, unknown> | null;
}

export interface MemberPreview {
  key: Record<string, unknown>;
  /** The first few, in time order. It is empty where only the bounds between equal versions, or deleted ones, change. */
  changes: PreviewInterval[];
  /** How many more intervals there are. */
  more: number;
}

export interface ShownReject extends Reject {
  /** The row as its file has it, with long texts cut. It is left out where the row has no fields to show. */
  fields?: Record<string, string | null>;
}

/** The first of each kind that a dry run met. */
export interface BatchPreview {
  new: MemberPreview[];
  /** The versioned and the overwritten. */
  changed: MemberPreview[];
  deleted: MemberPreview[];
  rejected: ShownReject[];
}

/** The values of its table's cursor, or of `snapshotsBy`, that a pull has read. */
export interface PulledRange {
  /** The least that it asked for. Null where it read all rows. */
  from: string | null;
  /** The highest that it found. */
  to: string | null;
}

/** What is stored with a batch that was pulled. */
export interface PullRecord extends PulledRange {
  /** Stands for the table and the field. */
  origin: string;
  /** Stands for an unbroken run of pulls of one origin. Only those of one series count for each other. */
  series: string;
  /** A cursor's highest value, spelt so that text order is its order, or a dated copy's value as it was read. */
  mark: string | null;
  /** Further dated copies were to follow in the same request. */
  hasMore?: boolean;
  /** For the later dated copies of a pull with `ifLastBatch`, the batch of its first. */
  firstCopy?: string | undefined;
}

/** A batch as the API shows it. */
export interface BatchSummary extends BatchCounts {
  /** Null for a dry run, which is not kept. */
  id: string | null;
  dimension: string;
  status: BatchStatus;
  mode: BatchMode;
  /** Null for the main source. */
  source: string | null;
  asOf: Instant;
  acceptedAt: Instant;
  appliedAt: Instant | null;
  label: string | null;
  scope: Record<string, unknown> | null;
  /** The name of the API key that sent it. */
  sentBy: string | null;
  /** For a revert, the batch that it undid. */
  reverts: string | null;
  /** The revert that undid it. */
  revertedBy: string | null;
  warnings: Warning[];
  /** Why it failed. `batch` is the one that made it `stale`. */
  error: { code: ErrorCode; detail: string; hint: string; batch?: string } | null;
  progress?: Progress | null;
  pulled?: PulledRange;
  /** The first changes of a dry run. */
  sample?: Change[];
  /** What a dry run would do, by member. */
  preview?: BatchPreview;
  /** In a dry run, the last batch applied, or `0`: what to pass as `ifLastBatch`. */
  lastBatch?: string;
  /** In a load's dry run, the newest batch of its source that had the same body, and stands or waits. */
  sameInputAs?: string | null;
}
