import type { ErrorDetails } from '../model/errors.js';

/** What the API says of a failure. The command line's own failures take the same shape. */
export type Problem = Partial<ErrorDetails> & { detail: string; code?: string };

/** A failure that the user can act on, and so is shown without a stack. */
export class Failure extends Error {
  constructor(
    readonly problem: Problem,
    /** The API's own answer, where it is the API that refused. */
    readonly answer?: string,
  ) {
    super(problem.detail);
  }
}

/** A failure of a file or a socket, as opposed to a fault in this program. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'code' in error && typeof error.code === 'string';
}
