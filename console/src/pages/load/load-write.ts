import { followBatch, newIdempotencyKey, queue } from '../../api/batches';
import type { Batch } from '../../api/types';
import { sendFile, type Upload } from '../../api/upload';
import type { Task } from '../../api/use-action';
import { batchPath, dimensionUrl } from '../../navigation/paths';
import { navigate, setQuery } from '../../navigation/router';
import { loadQuery, type LoadSettings } from './load-settings';

/** Loads a file, and goes on to its batch. Applied again after a lost answer, it is still one batch. */
export function loadWrite(name: string, upload: Upload, settings: LoadSettings) {
  const url = (more: { dryRun?: true; ifLastBatch?: string }) =>
    dimensionUrl(name, 'batches', { ...loadQuery(settings), ...more });
  const key = newIdempotencyKey();
  return {
    preview: (task: Task) => sendFile<Batch>(url({ dryRun: true }), upload, task, 'Working out what would change'),

    async apply({ lastBatch }: Pick<Batch, 'lastBatch'>, task: Task): Promise<void> {
      const queued = await queue(`${key}-${lastBatch}`, task, (headers) =>
        sendFile<Batch>(url({ ifLastBatch: lastBatch }), upload, task, 'Storing the file', headers),
      );
      setQuery({ batch: queued.id! });
      await followBatch(queued, task).catch((error: unknown) => {
        if (!task.signal.aborted) setQuery({ batch: undefined });
        throw error;
      });
      if (!task.signal.aborted) navigate(batchPath(queued.id!), { replace: true });
    },
  };
}
