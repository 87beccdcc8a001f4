import { followBatch, newIdempotencyKey, queue } from '../../api/batches';
import { underOneDefinition } from '../../api/definitions';
import type { Batch } from '../../api/types';
import { sendFile, type Upload } from '../../api/upload';
import type { Task } from '../../api/use-action';
import type { Write } from '../../api/use-write';
import { batchPath, dimensionUrl } from '../../navigation/paths';
import type { Query } from '../../navigation/query';
import { navigate, setQuery } from '../../navigation/router';
import { loadQuery, type LoadSettings } from './load-settings';

const urlOf = (name: string, settings: LoadSettings, more: Query) =>
  dimensionUrl(name, 'batches', { ...loadQuery(settings), ...more });

/** Applied again after a lost answer, it is still one batch. */
export function loadWrite(name: string, upload: Upload, settings: LoadSettings): Write<Batch> {
  const key = newIdempotencyKey();
  return underOneDefinition<Batch>(name, {
    preview: (task) => sendFile(urlOf(name, settings, { dryRun: true }), upload, task, 'Working out what would change'),
    apply: ({ lastBatch }, task) =>
      loadFile(name, upload, settings, { ifLastBatch: lastBatch, key: `${key}-${lastBatch}` }, task),
  });
}

/** Loads a file, and goes on to its batch. Once the service has the file, the address names that batch. */
export async function loadFile(
  name: string,
  upload: Upload,
  settings: LoadSettings,
  { ifLastBatch, key }: { ifLastBatch?: string; key: string },
  task: Task,
): Promise<void> {
  const queued = await queue(key, task, (headers) =>
    sendFile<Batch>(urlOf(name, settings, { ifLastBatch }), upload, task, 'Storing the file', headers),
  );
  setQuery({ batch: queued.id! });
  await followBatch(queued, task).catch((error: unknown) => {
    if (!task.signal.aborted) setQuery({ batch: undefined });
    throw error;
  });
  if (!task.signal.aborted) navigate(batchPath(queued.id!), { replace: true });
}
