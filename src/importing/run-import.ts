import { DimkeeperError } from '../model/errors.js';
import { takeTicketBriefly } from '../persistence/catalogue/batch-rows.js';
import { isEmpty } from '../persistence/table/import-stage.js';
import { checkPrecondition } from '../writing/precondition.js';
import { Rejects } from '../writing/rejects.js';
import { newBatch, runBatch, type BatchResult } from '../writing/run-batch.js';
import type { WriteJob } from '../writing/threads/job.js';
import type { Workspace } from '../writing/workspace.js';
import { TableImport } from './import-table.js';
import type { ImportTask } from './imported-row.js';

export const job: WriteJob<ImportTask, BatchResult> = { url: import.meta.url, write: runImport };

async function runImport(task: ImportTask, workspace: Workspace): Promise<BatchResult> {
  const { transaction, dimension, layout } = workspace;
  await checkPrecondition(workspace, task.parameters);
  const ticket = await takeTicketBriefly(transaction, dimension);
  if (ticket.queued > 0 || !(await isEmpty(transaction, layout))) {
    const { name } = dimension;
    throw new DimkeeperError('not_empty', {
      detail: `${name} already has members, merges, erasures or queued batches, and an import would clash with their keys.`,
      hint: `Import into a new dimension, or delete this one (DELETE /v1/dimensions/${name}?confirm=${name}) and register it again.`,
    });
  }
  const batch = newBatch(ticket, 'import', { label: task.parameters.label ?? null, sentBy: task.sentBy });
  const rejects = new Rejects(batch.id, 0);
  return runBatch(workspace, batch, {
    rejects,
    apply: () => new TableImport(workspace, batch, task, rejects).run(),
    records: ({ code }) => code === 'rows_rejected',
  });
}
