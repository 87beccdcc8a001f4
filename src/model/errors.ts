/** Every code that an answer can carry, with its HTTP status and title. */
export const ERRORS = {
  invalid_request: [400, 'The request is not valid'],
  malformed_body: [400, 'The body cannot be read'],
  unauthorized: [401, 'An API key is needed'],
  forbidden: [403, 'This is not allowed'],
  not_found: [404, 'Not found'],
  not_acceptable: [406, 'The answer cannot be given in that format'],
  table_exists: [409, 'The table already exists'],
  table_missing: [409, 'The table does not exist'],
  too_many_deletes: [409, 'The snapshot leaves out too many members'],
  too_many_changes: [409, 'The batch changes too many members'],
  stale: [409, 'Another batch has been applied'],
  seal_required: [409, 'The change needs a seal'],
  incompatible_definition: [409, 'The definition cannot be changed in this way'],
  in_use: [409, 'Something else depends on it'],
  constraint_violated: [409, 'The database refused the change'],
  keys_exhausted: [409, 'No surrogate key is left'],
  unexplained_history: [409, 'The table has versions that no batch explains'],
  already_reverted: [409, 'The batch is already reverted'],
  sealed: [409, 'The batch is sealed'],
  not_revertible: [409, 'The batch cannot be reverted'],
  not_cancellable: [409, 'The batch cannot be cancelled'],
  cancelled: [409, 'The batch was cancelled'],
  still_queued: [409, 'The batch has not ended yet'],
  not_empty: [409, 'The dimension is not empty'],
  merge_conflict: [409, 'Another merge is in the way'],
  not_recorded: [409, 'What was known then is not recorded'],
  limit_exceeded: [413, 'A limit is exceeded'],
  unsupported_media_type: [415, 'The format is not supported'],
  invalid_definition: [422, 'The definition is not valid'],
  missing_column: [422, 'A column is missing'],
  rows_rejected: [422, 'Rows were rejected'],
  idempotency_mismatch: [422, 'The idempotency key belongs to another request'],
  lookup_failed: [422, 'No version covers the time'],
  internal_error: [500, 'Something went wrong'],
  source_unavailable: [502, 'The source cannot be read'],
  unavailable: [503, 'The service is unavailable'],
} as const satisfies Record<string, readonly [status: number, title: string]>;
export type ErrorCode = keyof typeof ERRORS;

export const ROW_CODES = [
  'invalid_value',
  'missing_key',
  'missing_value',
  'ambiguous_date',
  'ambiguous_number',
  'conflicting_rows',
  'fixed_attribute_changed',
  'late_row',
  'future_row',
  'malformed_row',
] as const;
export type RowCode = (typeof ROW_CODES)[number];

/** Why a row was not accepted. A row has one reject, for the first fault found in it. */
export interface Reject {
  /** Counts data rows from 1. */
  row: number;
  /** Where the row starts, in a file that has lines. */
  line?: number;
  /** The part file that has the row. `row` counts through all parts, and `line` within this one. */
  file?: string;
  column: string | null;
  code: RowCode;
  /** Says what is wrong and what to do. */
  message: string;
}

export interface Warning {
  code: string;
  message: string;
  /** In a dry run's `ignored_fields`, those that no column reads, as the file names them. */
  fields?: string[];
}

/** How many rejects an error lists. */
export const LISTED_ERRORS = 100;

export interface ErrorDetails {
  /** What is wrong, and where. */
  detail: string;
  /** What to do next. */
  hint: string;
  errors?: Reject[];
  /** The id of the batch that this is about. */
  batch?: string;
}

/** A failure that the caller can act on. */
export class DimkeeperError extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly details: ErrorDetails,
    options?: ErrorOptions,
  ) {
    super(details.detail, options);
  }

  get status(): number {
    return ERRORS[this.code][0];
  }
}

export function invalidRequest(detail: string, hint: string): DimkeeperError {
  return new DimkeeperError('invalid_request', { detail, hint });
}
