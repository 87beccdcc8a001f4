import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { OutputFile, RowFormat } from '../files/output/table-writer.js';
import { includedColumns } from '../history/included-columns.js';
import type { BatchSummary } from '../model/batch.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { dropOutputs } from '../persistence/catalogue/output-rows.js';
import { Database } from '../persistence/database.js';
import { transactionTime } from '../persistence/sql/session.js';
import { Layout } from '../persistence/table/layout.js';
import { fromPostgresTime } from '../time/time.js';
import { summaryOf } from '../writing/run-batch.js';
import { BatchesService } from './batches.service.js';
import { checkRequest, type LoadRequest, readAsOfAndScope, underDefaults } from './load-request.js';
import { LoadRunner } from './load-runner.js';
import { acceptForLater } from './queue/accept-later.js';
import { QueueWorker } from './queue/queue-worker.js';
import { ReturnedRows } from './returned-rows.js';

@Injectable()
export class LoadsService {
  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
    private readonly runner: LoadRunner,
    private readonly worker: QueueWorker,
    private readonly batches: BatchesService,
  ) {}

  /** Refuses a load for what is wrong whatever its body. */
  async foresee(request: Omit<LoadRequest, 'body'>): Promise<void> {
    checkRequest(request);
    const { definition } = await readDimension(this.database, request.dimension);
    const { parameters } = underDefaults(request, definition);
    readAsOfAndScope(parameters, definition, fromPostgresTime(await transactionTime(this.database)));
    includedColumns(definition, request.parameters.include);
  }

  /** Applies a batch, and answers when it is committed. */
  async load(request: LoadRequest): Promise<BatchSummary> {
    checkRequest(request);
    const result = await this.runner.run(request);
    if (result.kind === 'done' || result.kind === 'failed') return summaryOf(result);
    return this.batches.outcome(result.kind === 'known' ? result.batch : await this.enqueue(request));
  }

  /** Answers once the batch is durable. */
  async loadLater(request: LoadRequest): Promise<BatchSummary> {
    checkRequest(request);
    return this.batches.get(String(await this.enqueue(request)));
  }

  async loadReturningRows(
    request: LoadRequest,
    format: RowFormat,
  ): Promise<{ summary: BatchSummary; file: OutputFile }> {
    checkRequest(request);
    const layout = new Layout(await readDimension(this.database, request.dimension));
    const rows = await ReturnedRows.prepare(layout, underDefaults(request, layout.dimension.definition), this.limits);
    const summary = await this.load(request);
    const file = await rows.write(this.database, Number(summary.id), format);
    // They expire in any case.
    if (request.idempotencyKey === undefined)
      await dropOutputs(this.database, Number(summary.id)).catch(() => undefined);
    return { summary, file };
  }

  private async enqueue(request: LoadRequest) {
    const batch = await acceptForLater(this.database, request, this.limits);
    this.worker.wake();
    return batch;
  }
}
