import type { Limits } from '../config/limits.js';
import type { Precondition } from '../model/batch.js';
import type { Reject, RowCode } from '../model/errors.js';
import type { FileOptions, SpooledBody } from '../model/rows.js';
import type { BusinessKey, Value } from '../model/value.js';
import type { MemberId, SurrogateKey } from '../model/version.js';
import type { Instant } from '../time/time.js';

export const END_KINDS = ['exclusive', 'inclusive'] as const;

export interface ImportParameters extends FileOptions, Precondition {
  openEnd?: string;
  ends?: (typeof END_KINDS)[number];
  generateKeys?: boolean;
  repair?: boolean;
  label?: string;
  dryRun?: boolean;
}

export interface ImportTask {
  body: SpooledBody;
  parameters: ImportParameters;
  sentBy: string | null;
  limits: Limits;
}

/** A row of an existing table, as its file gives it. */
export interface ImportedRow {
  row: number;
  line?: number;
  member: MemberId;
  surrogateKey: SurrogateKey;
  durableKey: SurrogateKey | null;
  key: BusinessKey;
  /** In the order of `valueColumns`. */
  values: Value[];
  start: Instant;
  /** Null where it is open. */
  end: Instant | null;
  /** Whether the end is a date with no time of day. */
  bareEnd: boolean;
  /** These two are null where the file does not say. */
  current: boolean | null;
  number: string | null;
  deleted: boolean;
  inferred: boolean;
  retired: boolean;
  /** By their role, those of the audit columns that the file has. */
  audit: Record<string, Value>;
}

/** A row as it is staged: without the names of its fields, which would be half of the text. */
const fieldsOf = (row: ImportedRow) =>
  [
    row.row,
    row.line ?? null,
    row.member,
    row.surrogateKey,
    row.durableKey,
    row.key,
    row.values,
    row.start,
    row.end,
    row.bareEnd,
    row.current,
    row.number,
    row.deleted,
    row.inferred,
    row.retired,
    row.audit,
  ] as const;

export const stagedText = (row: ImportedRow): string => JSON.stringify(fieldsOf(row));

export function readStaged(text: string): ImportedRow {
  const [
    row,
    line,
    member,
    surrogateKey,
    durableKey,
    key,
    values,
    start,
    end,
    bareEnd,
    current,
    number,
    deleted,
    inferred,
    retired,
    audit,
  ] = JSON.parse(text) as ReturnType<typeof fieldsOf>;
  return {
    row,
    line: line ?? undefined,
    member,
    surrogateKey,
    durableKey,
    key,
    values,
    start,
    end,
    bareEnd,
    current,
    number,
    deleted,
    inferred,
    retired,
    audit,
  };
}

export type RowLocation = Pick<Reject, 'row' | 'line'>;

export function rejectAt({ row, line }: RowLocation, column: string | null, code: RowCode, message: string): Reject {
  return { row, line, column, code, message };
}
