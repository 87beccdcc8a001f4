import type { Progress } from '../../model/batch.js';
import type { ErrorCode, ErrorDetails } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';
import type { Database } from '../../persistence/database.js';
import type { Hold, Work } from '../workspace.js';

/** How much a job has to go through: a file, or all that is stored of a dimension. */
export type Sized = { body: SpooledBody } | { storedBytes: number };

/** Work that can run in any thread. Its input and its result are plain data. */
export interface WriteJob<Input, Result> {
  /** The module that exports it as `job`. */
  url: string;
  write: (input: Input, ...held: Parameters<Work<Result>>) => Promise<Result>;
}

export interface ReadJob<Input, Result> {
  url: string;
  read: (input: Input, database: Database) => Promise<Result>;
}

export interface Assignment {
  url: string;
  input: Sized;
  /** Null for a `ReadJob`. */
  hold: Hold | null;
}

export type Answer =
  { progress: Progress } | { result: unknown } | { refusal: { code: ErrorCode; details: ErrorDetails } };
