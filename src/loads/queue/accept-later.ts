import type { Limits } from '../../config/limits.js';
import { readRange } from '../../files/body-content.js';
import type { LoadParameters } from '../../model/batch.js';
import { DimkeeperError } from '../../model/errors.js';
import type { BatchId } from '../../model/log.js';
import type { SpooledBody } from '../../model/rows.js';
import { saveBatch, takeTicket } from '../../persistence/catalogue/batch-rows.js';
import { readDimension } from '../../persistence/catalogue/dimension-rows.js';
import { countQueued, enqueue, saveInput } from '../../persistence/catalogue/queue-rows.js';
import type { Database } from '../../persistence/database.js';
import { acceptAs, firstAttempt, type LoadRequest, underDefaults } from '../load-request.js';
import { checkClaim } from '../pulling/pull-claim.js';

const PIECE_BYTES = 2 ** 20;

/** Goes before the content type of a batch that an older release must refuse, as it would take it for a plain load. */
export const NEWER_KIND = 'newer:';

async function* piecesOf(body: SpooledBody): AsyncGenerator<Buffer> {
  for (let at = 0; at < body.size; at += PIECE_BYTES) yield Buffer.from(await readRange(body, at, at + PIECE_BYTES));
}

/** Makes a batch durable and gives it its place in the order, without waiting for the dimension. */
export async function acceptForLater(database: Database, sent: LoadRequest, limits: Limits): Promise<BatchId> {
  // This upgrades a dimension that an older replica has registered, which then leaves its queue alone.
  if (sent.parameters.ifLastBatch !== undefined) await readDimension(database, sent.dimension);
  return database.write(async (transaction) => {
    const dimension = await readDimension(transaction, sent.dimension);
    const request = underDefaults(sent, dimension.definition);
    const { body, parameters } = request;
    const first = await firstAttempt(transaction, dimension, request);
    if (first !== undefined) return first;
    if ((await countQueued(transaction)) >= limits.queuedBatches) throw queueIsFull(limits);
    const input = await saveInput(transaction, piecesOf(body));
    if (request.pull) await checkClaim(transaction, dimension, parameters.source, request.pull);
    // The ticket comes last, since the next one waits for this commit.
    const batch = acceptAs(await takeTicket(transaction, dimension), request, dimension);
    await saveBatch(transaction, dimension, batch);
    await enqueue(
      transaction,
      dimension,
      batch.id,
      { parameters, contentType: (isPlainLoad(parameters) ? '' : NEWER_KIND) + contentTypeOf(body), parts: body.parts },
      input,
    );
    return batch.id;
  });
}

function isPlainLoad({ mode, source, ifLastBatch, formatDefaults = {} }: LoadParameters): boolean {
  return mode !== 'correction' && [source, ifLastBatch, ...Object.values(formatDefaults)].every((value) => !value);
}

/** Parts get a type that an older release refuses, where it would read them as one file. */
function contentTypeOf({ mediaType, charset, parts }: SpooledBody): string {
  if (parts) return 'multipart/mixed';
  return charset ? `${mediaType}; charset=${charset}` : mediaType;
}

function queueIsFull({ queuedBatches }: Limits): DimkeeperError {
  return new DimkeeperError('limit_exceeded', {
    detail: `The queue is at its limit of ${queuedBatches.toLocaleString('en-US')} batches (queuedBatches).`,
    hint: "Send it again when some have been applied, or have the service's queuedBatches limit raised.",
  });
}
