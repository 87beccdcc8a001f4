import type { BatchSummary } from '../../../src/model/batch.js';
import type { Definition } from '../../../src/model/definition.js';
import type { Reject, Warning } from '../../../src/model/errors.js';
import type { BatchReference } from '../../../src/history/batch-references.js';
import type { Provenance } from '../../../src/history/provenance.js';
import type { ShownVersion } from '../../../src/history/show-version.js';

export type { Change, MemberPreview, ShownReject } from '../../../src/model/batch.js';
export type { BatchReference, Reject, Warning };

export type Dimension = Definition & { name: string; revision: number };
export type Attribute = Dimension['attributes'][number];
export type Batch = BatchSummary;

export interface Problem {
  code: string;
  title: string;
  detail: string;
  hint: string;
  errors?: Reject[];
  batch?: string;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Version extends Omit<ShownVersion, 'key'> {
  key: Record<string, unknown>;
  batches?: Provenance;
}

export type Attributes = Record<string, unknown>;

export interface Found {
  status: string;
  surrogateKey: string | null;
  attributes?: Attributes;
  resolvedTo?: Version['key'];
}

export interface Correction {
  batch: string;
  from: string;
  to: string | null;
  values: Attributes;
  memberExists: boolean | null;
}

export interface Erasure {
  key: Version['key'] | null;
  attributes: string[];
}

export interface Origin {
  attribute: string;
  source: string | null;
  batch: BatchReference | null;
  corrected: boolean;
}

export interface Merge {
  batch: string;
  key: Version['key'];
  into: Version['key'];
  at: string;
  rename: boolean;
}

export interface DiffEntry {
  key: Version['key'];
  change: 'added' | 'removed' | 'changed';
  before: Version | null;
  after: Version | null;
}

export interface Restatement {
  key: Version['key'];
  from: string;
  to: string | null;
  oldSurrogateKey: string;
  newSurrogateKey: string | null;
}

export interface Period {
  /** Its first day. */
  from: string;
  added: number;
  changed: number;
  deleted: number;
}

export interface Trend {
  step: 'day' | 'month' | 'year';
  periods: Period[];
}

export interface Stats {
  members: number;
  live: number;
  inferred: number;
  versions: number;
  retired: number;
  batches: number;
  overdue: boolean;
  step: Trend['step'];
  /** What batches counted, by their own times. */
  changes: Period[];
}

export type SentColumn = Pick<Attribute, 'name' | 'type'> & Partial<Attribute & Dimension['businessKey'][number]>;

/** A definition that may leave its defaults out. */
export interface SentDefinition extends Pick<Definition, 'source' | 'sources'> {
  businessKey: SentColumn[];
  attributes: SentColumn[];
  history?: Partial<Definition['history']>;
}

export interface Suggestion {
  definition: Pick<SentDefinition, 'businessKey' | 'attributes'>;
  warnings: Warning[];
  rows: number;
}

export interface PutAnswer extends Dimension {
  dryRun?: { outcome: string; ddl: string[]; changes: string[]; sealed: boolean; lastBatch: string };
  /** The rebuild, where the change needs one. */
  batch?: Batch;
}

export interface Fact {
  name: string;
  lookups: { dimension: string }[];
  table?: { schema: string; name: string };
  syncedAt?: string;
  behind?: boolean;
}

export interface Sync {
  rows: { keyed: number; rekeyed: number; unmatched: number };
}

export type Role = 'read' | 'write' | 'admin';

export interface Caller {
  role: Role;
}
