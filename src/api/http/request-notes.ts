import type { Request } from 'express';
import type { RoleName } from '../../config/api-keys.js';
import type { DimkeeperError } from '../../model/errors.js';
import type { Reach } from '../../model/reach.js';

export interface Identity {
  role: RoleName;
  /** The name of the API key. Null where the service has no keys. */
  name: string | null;
  reach: Reach;
}

/** What is learnt about a request on its way through the service. */
interface RequestNotes {
  caller?: Identity | undefined;
  failure?: DimkeeperError;
}

export function notesOf(request: Request): RequestNotes {
  return request.res!.locals;
}

/** Puts an error in the request's line of the log. A fault of the service is not displaced by a lesser error. */
export function noteFailure(request: Request, error: DimkeeperError): void {
  const notes = notesOf(request);
  if (notes.failure?.code !== 'internal_error') notes.failure = error;
}
