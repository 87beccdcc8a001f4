import type { Precondition } from '../model/batch.js';
import { DimkeeperError } from '../model/errors.js';
import { lastApplied } from '../persistence/catalogue/batch-rows.js';
import type { Workspace } from './workspace.js';

/** Refuses a write whose sender has not seen the dimension's last batch. */
export async function checkPrecondition({ transaction, dimension }: Workspace, asked: Precondition): Promise<void> {
  if (asked.ifLastBatch !== undefined) checkLastBatch(dimension.name, await lastApplied(transaction, dimension), asked);
}

export function checkLastBatch(name: string, last: string, { ifLastBatch = last }: Precondition): void {
  if (ifLastBatch === last) return;
  const found = last === '0' ? `No batch has been applied to ${name}` : `The last batch applied to ${name} is ${last}`;
  throw new DimkeeperError('stale', {
    detail: `${found}, and ifLastBatch is ${ifLastBatch}.`,
    hint: `Nothing was changed. See what it would do now with dryRun=true. If that is right, send it with ifLastBatch=${last}.`,
    ...(last !== '0' && { batch: last }),
  });
}
