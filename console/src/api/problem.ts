import type { Problem } from './types';

/** A request that failed, with the service's own account of why. */
export class RequestFailure extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export const UNREACHABLE: Problem = {
  code: 'unavailable',
  title: 'The service does not answer',
  detail: 'The request did not reach Dimkeeper, or its answer was cut off.',
  hint: 'Check that the service is running and that you are online, then try again.',
};

/** For an answer that is not the service's, such as a proxy's error page. */
export function foreignAnswer(status: number): Problem {
  return {
    code: 'unavailable',
    title: 'The answer is not from Dimkeeper',
    detail: `Something between this page and the service answered with status ${status}.`,
    hint: 'Try again. If it keeps happening, check the limits and timeouts of any proxy in front of the service.',
  };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof RequestFailure) return error.problem;
  return { code: 'internal_error', title: 'Something went wrong', detail: String(error), hint: 'Reload the page.' };
}

/** Whether the same request may well succeed later. A write that meets one may or may not have been made. */
export const isOutage = ({ code }: Problem): boolean => code === 'unavailable';
