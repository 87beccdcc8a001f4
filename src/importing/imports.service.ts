import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { BatchSummary } from '../model/batch.js';
import { DimkeeperError } from '../model/errors.js';
import type { SpooledBody } from '../model/rows.js';
import { takeTicketBriefly } from '../persistence/catalogue/batch-rows.js';
import { isEmpty } from '../persistence/table/import-stage.js';
import { newBatch, recordApplied, recordFailure } from '../writing/batch-record.js';
import { DimensionWrites } from '../writing/dimension-writes.js';
import { Rejects } from '../writing/rejects.js';
import { TableImport } from './import-table.js';
import type { ImportParameters } from './imported-row.js';

@Injectable()
export class ImportsService {
  constructor(
    private readonly writes: DimensionWrites,
    private readonly limits: Limits,
  ) {}

  async import(
    name: string,
    body: SpooledBody,
    parameters: ImportParameters,
    sentBy: string | null,
  ): Promise<BatchSummary> {
    const result = await this.writes.run(name, parameters.dryRun, async (workspace) => {
      const { transaction, dimension, layout, dryRun } = workspace;
      const ticket = await takeTicketBriefly(transaction, dimension);
      if (ticket.queued > 0 || !(await isEmpty(transaction, layout))) throw notEmpty(name);
      const batch = newBatch(ticket, 'import', { label: parameters.label ?? null, sentBy });
      const rejects = new Rejects(batch.id, 0);
      await transaction.query('SAVEPOINT import');
      try {
        const sample = await new TableImport(workspace, batch, parameters, rejects).run(body, this.limits);
        return await recordApplied(workspace, batch, sample);
      } catch (error) {
        if (dryRun || !(error instanceof DimkeeperError) || error.code !== 'rows_rejected') throw error;
        await transaction.query('ROLLBACK TO import');
        return new DimkeeperError(error.code, await recordFailure(workspace, batch, rejects, error));
      }
    });
    if (result instanceof DimkeeperError) throw result;
    return result;
  }
}

function notEmpty(name: string): DimkeeperError {
  return new DimkeeperError('not_empty', {
    detail: `${name} already has members, erasures or queued batches, and an import would clash with their keys.`,
    hint: `Import into a new dimension, or delete this one (DELETE /v1/dimensions/${name}?confirm=${name}) and register it again.`,
  });
}
