import { Readable } from 'node:stream';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '../../config/settings.js';
import { discard } from '../../files/body-store.js';
import { MEDIA_TYPES } from '../../files/media-types.js';
import { withParts } from '../../files/parts/spool-parts.js';
import { spool } from '../../files/spool.js';
import { storeTable, TABLE_ROWS } from '../../files/table-records.js';
import type { Progress } from '../../model/batch.js';
import { DimkeeperError } from '../../model/errors.js';
import type { BatchId } from '../../model/log.js';
import { Log } from '../../monitoring/log.js';
import { type BatchRecord, setStatus } from '../../persistence/catalogue/batch-rows.js';
import { dropExpiredOutputs } from '../../persistence/catalogue/output-rows.js';
import {
  type Claim,
  claimNext,
  dequeue,
  readInput,
  releaseClaim,
  renewClaim,
} from '../../persistence/catalogue/queue-rows.js';
import { Database } from '../../persistence/database.js';
import { LoadRunner } from '../load-runner.js';
import { NEWER_KIND } from './accept-later.js';

const POLL_MILLIS = 1000;
const RENEW_MILLIS = 400;
const SWEEP_MILLIS = 3_600_000;
/** How many dimensions' queues one replica works on at once. */
const AT_ONCE = 4;
const MAX_ATTEMPTS = 5;

const KEEPS_CRASHING: BatchRecord['error'] = {
  code: 'internal_error',
  detail: `The batch was started ${MAX_ATTEMPTS} times, and each time the service or the database failed before it ended.`,
  hint: "Nothing was changed. Look for the cause in the service's log, such as a full disk or too little memory, and send it again.",
};

/** Ends the work on a batch that was cancelled, or that another replica is to take over. */
class Interrupted extends Error {}

/** Applies queued batches. Every replica has one, and each dimension's batches are applied in order. */
@Injectable()
export class QueueWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly working = new Map<BatchId, Promise<void>>();
  private timers: NodeJS.Timeout[] = [];
  private claiming: Promise<void> | undefined;
  private wakeAgain = false;
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly runner: LoadRunner,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const sweep = () => void dropExpiredOutputs(this.database).catch(() => undefined);
    this.timers = [setInterval(() => this.wake(), POLL_MILLIS), setInterval(sweep, SWEEP_MILLIS)];
    sweep();
    this.wake();
  }

  /** Hands running batches back to the queue, for another replica or the next start. */
  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    this.timers.forEach(clearInterval);
    await this.claiming;
    await Promise.all(this.working.values());
  }

  wake(): void {
    if (this.claiming) this.wakeAgain = true;
    // While the database is away there is nothing to claim, and the next poll tries again.
    this.claiming ??= this.claimAll()
      .catch(() => undefined)
      .finally(() => {
        this.claiming = undefined;
        if (this.wakeAgain) this.wake();
      });
  }

  private async claimAll(): Promise<void> {
    this.wakeAgain = false;
    while (!this.stopping && this.working.size < AT_ONCE) {
      const claim = await claimNext(this.database, [...this.working.keys()]);
      if (!claim) return;
      const work = this.work(claim).catch((error: unknown) =>
        this.log.fault('a queued batch was not applied', error, { batch: claim.batch }),
      );
      this.working.set(
        claim.batch,
        work.finally(() => {
          this.working.delete(claim.batch);
          this.wake();
        }),
      );
    }
  }

  /** A failure that this does not record leaves the claim to run out, and the batch is then tried again. */
  private async work(claim: Claim): Promise<void> {
    if (claim.attempts > MAX_ATTEMPTS) return this.fail(claim.batch, KEEPS_CRASHING);
    try {
      await this.apply(claim);
    } catch (error) {
      if (error instanceof Interrupted) return releaseClaim(this.database, claim.batch);
      if (error instanceof DimkeeperError && error.code === 'cancelled') return;
      if (!(error instanceof DimkeeperError) || error.code !== 'limit_exceeded') throw error;
      await this.fail(claim.batch, { code: error.code, detail: error.details.detail, hint: error.details.hint });
    }
  }

  private async apply({ batch, dimension, input, parameters, contentType, parts }: Claim): Promise<void> {
    const { database } = this;
    let progress: Progress | null = null;
    let wanted = true;
    let renewal: Promise<unknown> | undefined;
    const renewing = setInterval(() => {
      renewal ??= renewClaim(database, batch, progress)
        .then(
          (queued) => (wanted = queued),
          () => undefined,
        )
        .finally(() => (renewal = undefined));
    }, RENEW_MILLIS);
    let body;
    try {
      const bytes = Readable.from(readInput(database, input));
      const type = parts ? MEDIA_TYPES.csv : contentType.replace(NEWER_KIND, '');
      body = await (type === TABLE_ROWS
        ? storeTable(bytes)
        : spool(bytes, { contentType: type }, this.settings.limits));
      if (parts) body = withParts(body, parts);
      await this.runner.run({ dimension, body, parameters, sentBy: null, queuedAs: batch }, (latest) => {
        progress = latest;
        if (!wanted || this.stopping) throw new Interrupted();
      });
    } finally {
      clearInterval(renewing);
      await renewal;
      if (body) await discard(body);
    }
  }

  private fail(batch: BatchId, error: BatchRecord['error']): Promise<void> {
    return this.database.write(async (transaction) => {
      if (await dequeue(transaction, batch)) await setStatus(transaction, batch, 'failed', error);
    });
  }
}
