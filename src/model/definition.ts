import type { Bound } from '../time/time.js';
import type { TablePlace } from './table-place.js';
import type { Value } from './value.js';

export const COLUMN_TYPES = [
  'text',
  'integer',
  'bigint',
  'decimal',
  'float',
  'boolean',
  'date',
  'timestamp',
  'uuid',
  'json',
] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export const SCD_TYPES = ['type2', 'type1', 'type1All', 'type0', 'fixed', 'insertOnly'] as const;
export type Scd = (typeof SCD_TYPES)[number];

export type DateOrder = 'dmy' | 'mdy';
export type DecimalMark = '.' | ',';

/** What decides which values a column holds, and how they are spelled. */
export interface ValueType {
  type: ColumnType;
  maxLength?: number;
  precision?: number;
  scale?: number;
  exact?: boolean;
  case?: 'upper' | 'lower';
}

export interface Column extends ValueType {
  name: string;
  /** The input field that feeds it. */
  source: string;
  default?: Value;
  /** A JSON Logic expression over input fields, as JSON text. */
  derive?: string;
  graphqlName?: string;
}

export interface KeyColumn extends Column {
  nullable: boolean;
}

export interface Attribute extends Column {
  scd: Scd;
  fillNulls: boolean;
  required: boolean;
  discontinued: boolean;
  previousColumn?: string;
  currentColumn?: string;
  unknownValue?: Value;
  references?: string;
  renamedFrom?: string;
  /** The further source that feeds it, in place of the main one. */
  fedBy?: string;
}

/** Names of the system columns. Null leaves one out of the table. */
export interface SystemColumns {
  surrogateKey: string;
  validFrom: string;
  validTo: string;
  current: string | null;
  version: string | null;
  deleted: string | null;
  inferred: string | null;
  retired: string | null;
  durableKey: string | null;
  survivorKey: string | null;
  previousKey: string | null;
  nextKey: string | null;
  insertedAt: string | null;
  updatedAt: string | null;
  changedAt: string | null;
}

export interface HistorySettings {
  firstVersionFrom: 'startOfTime' | 'observed';
  startOfTime: Bound;
  allowFuture: boolean;
  openEnd: Bound | null;
  ends: 'exclusive' | 'inclusive';
  /** What the table holds for yes and no. */
  flags: [boolean, boolean] | [string, string] | [number, number];
  grain: 'timestamp' | 'date';
  timeZone: string;
  onDelete: 'close' | 'deletedVersion' | 'markDeleted' | 'ignore';
  onReappear: 'revive' | 'newVersion';
  onLate: 'splice' | 'reject';
}

export interface SurrogateKeySettings {
  strategy: 'sequence' | 'fillGaps' | 'uuid';
  /** The first key of the `sequence` strategy, as digits. */
  start?: string;
  /** An existing PostgreSQL sequence to draw from. */
  sequence?: string;
  unknown: string | null;
}

/** Picks rows by one field. It has either `in` or `filled`. */
export interface RowMark {
  field: string;
  in?: Value[];
  filled?: true;
}

/** What a source's batches take for the parameters that they leave out. */
export interface SourceDefaults {
  mode?: 'incremental' | 'snapshot';
  onDuplicate?: 'reject' | 'first' | 'last';
  missingFields?: 'fail' | 'null' | 'keep';
  maxRejects?: number;
  maxDeleteRatio?: number;
  maxChangeRatio?: number;
  delimiter?: string;
  sheet?: string;
  charset?: string;
}

/** The table that a source is pulled from. */
export interface SourceTable extends TablePlace {
  /** `lag` is an ISO 8601 duration, or a number for an integer field. */
  cursor?: { field: string; lag?: string | number };
  snapshotsBy?: string;
}

export interface SourceSettings {
  effectiveAt?: string;
  sequence?: string;
  deletedWhen?: RowMark;
  ignoredWhen?: RowMark;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  nullValues?: string[];
  /** Fields that are left out on purpose. */
  ignoredFields?: string[];
  /** An ISO 8601 duration. */
  expectEvery?: string;
  defaults?: SourceDefaults;
  table?: SourceTable;
}

/** A source besides the main one. It gives the attributes that name it in `fedBy`, and says nothing of existence. */
export interface FurtherSource extends Omit<SourceSettings, 'deletedWhen'> {
  /** The input fields of the key's parts. Without it they are read as the main source's are. */
  key?: string[];
}

/** A checked definition, with its defaults filled in and its values in canonical form. It is plain JSON. */
export interface Definition {
  businessKey: KeyColumn[];
  attributes: Attribute[];
  table: { schema: string; name: string; distribution: 'local' | 'sharded' };
  columns: SystemColumns;
  history: HistorySettings;
  surrogateKeys: SurrogateKeySettings;
  source: SourceSettings;
  /** By name. It is left out where there are none. */
  sources?: Record<string, FurtherSource>;
}

/** A registered dimension. It is plain JSON, so it can be handed to another thread. */
export interface Dimension {
  id: number;
  name: string;
  revision: number;
  definition: Definition;
  /** The key of the hashes that stand for its members and rows. */
  salt: string;
  /** Whether its table's text keys have the collation "C", as the first release made them. */
  collatedKeys: boolean;
  /** Whether it has ever had a merge. Only then does it have the stores for them. */
  merged: boolean;
}

/** The table's column that belongs to the service. */
export const MEMBER_COLUMN = 'dk_member';

/** A column of the table that shows an attribute: its own, its previous value or its current value. */
export interface ValueColumn {
  name: string;
  role: 'own' | 'previous' | 'current';
  attribute: Attribute;
  /** The attribute's place in the definition, and so in a row's values. */
  index: number;
}

/** The columns of a version's values, in order. */
export function valueColumns({ attributes }: Definition): ValueColumn[] {
  return attributes.flatMap((attribute, index) => {
    const columns: ValueColumn[] = [{ name: attribute.name, role: 'own', attribute, index }];
    if (attribute.previousColumn) columns.push({ name: attribute.previousColumn, role: 'previous', attribute, index });
    if (attribute.currentColumn) columns.push({ name: attribute.currentColumn, role: 'current', attribute, index });
    return columns;
  });
}

export const surrogateKeyType = ({ surrogateKeys }: Definition): ValueType => ({
  type: surrogateKeys.strategy === 'uuid' ? 'uuid' : 'bigint',
});
