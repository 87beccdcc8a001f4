import { hash } from 'node:crypto';
import type { LoadParameters } from '../model/batch.js';
import type { Definition, Dimension } from '../model/definition.js';
import { DimkeeperError, invalidRequest } from '../model/errors.js';
import type { BatchId } from '../model/log.js';
import type { SpooledBody } from '../model/rows.js';
import {
  type BatchRecord,
  findByKey,
  type FoundBatch,
  lockIdempotencyKey,
  type Ticket,
} from '../persistence/catalogue/batch-rows.js';
import type { Sql } from '../persistence/database.js';
import type { Instant } from '../time/time.js';
import { readAsOf, readScope, readSource, readUntil } from '../values/request-values.js';
import { TimeRange } from '../values/time-range.js';
import { newBatch } from '../writing/run-batch.js';
import type { PullClaim } from './pulling/pull-claim.js';

/** It is plain data, so it can be handed to another thread. */
export interface LoadRequest {
  dimension: string;
  body: SpooledBody;
  parameters: LoadParameters;
  /** The caller's own, once `parameters` have the source's defaults. A retry is known by them. */
  asSent?: LoadParameters;
  sentBy: string | null;
  idempotencyKey?: string | undefined;
  /** Set where the batch was accepted earlier, and has waited in the queue. */
  queuedAs?: BatchId;
  /** Set where the body was read from the source's table. */
  pull?: PullClaim;
}

/** The request with its source's defaults. A correction comes from no source, and takes none. */
export function underDefaults<R extends Omit<LoadRequest, 'body'>>(request: R, definition: Definition): R {
  const { parameters: own, asSent = own } = request;
  const { defaults } = own.source === undefined ? definition.source : readSource(definition, own.source);
  const { delimiter, sheet, charset, ...usual } = (own.mode !== 'correction' && defaults) || {};
  const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  const parameters: LoadParameters = { ...usual, ...given, formatDefaults: { delimiter, sheet, charset } };
  checkScope(parameters);
  return { ...request, parameters, asSent };
}

export function withDefaults(parameters: LoadParameters) {
  return {
    ...parameters,
    mode: parameters.mode ?? 'incremental',
    onDuplicate: parameters.onDuplicate ?? (parameters.envelope ? 'last' : 'reject'),
    missingFields: parameters.missingFields ?? 'fail',
    maxRejects: parameters.maxRejects ?? 0,
    maxDeleteRatio: parameters.maxDeleteRatio ?? 0.2,
    maxChangeRatio: parameters.maxChangeRatio ?? 1,
    dryRun: parameters.dryRun ?? false,
    return: parameters.return ?? 'summary',
  };
}

export type LoadSettings = ReturnType<typeof withDefaults>;

const MAX_KEY_LENGTH = 255;

/** Refuses what is wrong whatever the dimension. Each parameter on its own has been checked as it was read. */
export function checkRequest({ parameters, idempotencyKey: key }: Omit<LoadRequest, 'body'>): void {
  const { mode, include, drop, dryRun, return: answer } = parameters;
  if (mode !== undefined) checkScope(parameters);
  checkKind(parameters);
  if ((include ?? drop) !== undefined && answer !== 'rows') {
    throw invalidRequest('`include` and `drop` shape the returned rows.', 'Add return=rows, or leave them out.');
  }
  if (dryRun && answer === 'rows') {
    throw invalidRequest('A dry run gives out no keys, so it cannot return rows.', 'Leave out dryRun or return=rows.');
  }
  if (key !== undefined && (key === '' || key.length > MAX_KEY_LENGTH || /[\0\p{Cs}]/u.test(key))) {
    throw invalidRequest(
      'The Idempotency-Key is not usable.',
      `Give a text of 1 to ${MAX_KEY_LENGTH} characters, such as a UUID.`,
    );
  }
}

function checkScope({ mode, scope }: LoadParameters): void {
  if (scope !== undefined && mode !== 'snapshot') {
    throw invalidRequest('`scope` is for snapshots.', 'Add mode=snapshot, or leave it out.');
  }
}

/** What goes with corrections, and with a further source. */
function checkKind({ mode, source, scope, until, raw, envelope, missingFields }: LoadParameters): void {
  if (mode !== 'correction') {
    const stray = until !== undefined ? 'until' : raw && 'raw';
    if (stray) throw invalidRequest(`\`${stray}\` is for corrections.`, 'Add mode=correction, or leave it out.');
  } else if (source !== undefined) {
    throw invalidRequest(
      'A correction has no source.',
      'Leave out `source`. A correction may set the attributes of any.',
    );
  } else if (envelope) {
    throw invalidRequest(
      'Change events cannot be corrections.',
      "Leave out `envelope`, and send rows with the table's column names.",
    );
  } else if (missingFields === 'null') {
    throw invalidRequest(
      'A correction leaves alone what it omits.',
      'Leave out `missingFields`, and send null for each value to clear.',
    );
  }
  if (source === undefined) return;
  if (scope !== undefined) {
    throw invalidRequest("A further source's snapshot deletes nobody, so it has no scope.", 'Leave out `scope`.');
  }
  if (envelope) {
    throw invalidRequest(
      'Change events make and delete members, which only the main source does.',
      'Leave out `envelope`, and send the rows flattened.',
    );
  }
}

/** The batch that a request is accepted as, or 400. */
export function acceptAs(ticket: Ticket, request: LoadRequest, { definition, salt }: Dimension): BatchRecord {
  const { body, parameters, sentBy, idempotencyKey = null } = request;
  return newBatch(ticket, parameters.mode ?? 'incremental', {
    ...readAsOfAndScope(parameters, definition, ticket.acceptedAt),
    source: parameters.source ?? null,
    label: parameters.label ?? null,
    sentBy,
    pulled: request.pull?.record,
    idempotencyKey,
    fingerprint: idempotencyKey === null ? null : fingerprintOf(request),
    inputDigest: body.digest && hash('sha256', salt + body.digest),
  });
}

/** When, and of whom, a batch speaks. It refuses all parameters that do not fit the definition. */
export function readAsOfAndScope(parameters: LoadParameters, definition: Definition, acceptedAt: Instant) {
  const { scope, source, until } = parameters;
  const times = new TimeRange(definition.history, acceptedAt);
  if (source !== undefined) readSource(definition, source);
  readUntil(definition, until, times);
  const asOf = readAsOf(definition, parameters.asOf, times);
  return { asOf, scope: scope === undefined ? null : readScope(definition, scope) };
}

/** A pull has no body: its retry is the same request, whatever the table holds by then. */
type Retriable = Omit<LoadRequest, 'body'> & { body?: SpooledBody };

function fingerprintOf({ parameters, asSent = parameters, body, pull }: Retriable): string {
  const given = Object.entries(withDefaults(asSent)).filter(([, value]) => value != null);
  return hash(
    'sha256',
    JSON.stringify([given.sort(([a], [b]) => (a < b ? -1 : 1)), body && !pull ? digestWithParts(body) : 'pull']),
  );
}

const digestWithParts = ({ digest, parts }: SpooledBody) =>
  parts ? hash('sha256', JSON.stringify([digest, parts])) : digest;

/** The batch that the request is a retry of. Its key is held from here on, and another request under it is refused. */
export async function firstAttempt(sql: Sql, dimension: Dimension, request: LoadRequest): Promise<BatchId | undefined> {
  const key = request.idempotencyKey;
  if (key === undefined) return undefined;
  await lockIdempotencyKey(sql, dimension.name, key);
  const [first] = await earlierAttempts(sql, dimension, request);
  // The dated copies of one pull share its key.
  return request.pull?.isCopy ? undefined : first?.id;
}

/** The batches that hold the request's key, which must have been sent with this same request. */
export async function earlierAttempts(sql: Sql, dimension: Dimension, request: Retriable): Promise<FoundBatch[]> {
  const batches = request.idempotencyKey === undefined ? [] : await findByKey(sql, dimension, request.idempotencyKey);
  const [first] = batches;
  if (!first || first.fingerprint === fingerprintOf(request)) return batches;
  throw new DimkeeperError('idempotency_mismatch', {
    detail: `Batch ${first.id} was sent under this Idempotency-Key, with another body or other parameters.`,
    hint: 'Retry with exactly the first request, or give a new batch a new key.',
    batch: String(first.id),
  });
}

export function wasCancelled(id: BatchId): DimkeeperError {
  const hint = 'Nothing was changed. Send it again if it is still wanted.';
  return new DimkeeperError('cancelled', {
    detail: `Batch ${id} was cancelled while it waited.`,
    hint,
    batch: String(id),
  });
}
