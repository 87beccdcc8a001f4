import type { Progress } from '../../model/batch.js';
import type { ErrorCode, ErrorDetails } from '../../model/errors.js';
import type { Database } from '../../persistence/database.js';

/** Hears how a job gets on. It may throw to end the job. */
export type Reporter = (progress: Progress) => void;

/** Work that can run in any thread. Its input and its result are plain data. */
export interface Job<Input, Result> {
  /** The module that exports it as `job`. */
  url: string;
  run: (database: Database, input: Input, report: Reporter) => Promise<Result>;
}

export interface Assignment {
  url: string;
  input: unknown;
}

export type Answer =
  { progress: Progress } | { result: unknown } | { refusal: { code: ErrorCode; details: ErrorDetails } };
