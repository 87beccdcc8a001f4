import type { Limits } from '../../config/limits.js';
import type { Progress } from '../../domain/batch.js';
import type { ErrorCode, ErrorDetails } from '../../domain/errors.js';
import type { ConnectionSettings } from '../../persistence/database.js';
import type { LoadRequest } from '../load-request.js';
import type { LoadResult } from '../run-load.js';

export interface ThreadTask {
  connection: ConnectionSettings;
  request: LoadRequest;
  limits: Limits;
}

export type ThreadMessage =
  | { progress: Progress }
  | { result: LoadResult }
  | { refusal: { code: ErrorCode; details: ErrorDetails } };
