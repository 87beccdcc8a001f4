import { dimensionUrl } from '../navigation/paths';
import type { Query } from '../navigation/query';
import { RequestFailure } from './problem';
import { request } from './request';
import type { Dimension, PutAnswer } from './types';
import type { Task } from './use-action';
import { refresh } from './use-resource';
import type { Write } from './use-write';

export function putDefinition(name: string, body: string, query: Query, { signal }: Task): Promise<PutAnswer> {
  const headers = { 'Content-Type': 'application/json' };
  return request(dimensionUrl(name, '', query), { method: 'PUT', headers, body, signal });
}

const revisionOf = async (name: string, task: Task) => (await request<Dimension>(dimensionUrl(name), task)).revision;

/** A change of definition need not be a batch, so `ifLastBatch` does not see it. It outdates a preview all the same. */
export function underOneDefinition<P>(name: string, { preview, apply }: Write<P>): Write<P> {
  let previewedUnder: number | undefined;
  return {
    async preview(task) {
      previewedUnder = await revisionOf(name, task);
      return preview(task);
    },
    async apply(previewed, task) {
      if ((await revisionOf(name, task)) === previewedUnder) return apply(previewed, task);
      refresh();
      throw new RequestFailure({ code: 'stale', title: 'The definition has changed', detail: '', hint: '' });
    },
  };
}

/** `past` allows a rebuild or a seal, which is made only where the change needs one. */
export function changeWrite(
  { name, revision }: Dimension,
  body: string,
  past: string,
  then: (done: PutAnswer) => void,
): Write<PutAnswer> {
  async function put(query: Query, task: Task) {
    // A PUT replaces the whole definition, so it would undo another's change in silence.
    if ((await revisionOf(name, task)) !== revision) {
      // After a lost answer, the change that came between is this one.
      const tried = await putDefinition(name, body, { dryRun: true }, task).catch(() => undefined);
      if (tried?.dryRun?.changes.length === 0) return tried;
      throw new RequestFailure({
        code: 'outdated_definition',
        title: 'The definition has changed meanwhile',
        detail: 'Your change starts from an earlier definition, and would undo what has changed since.',
        hint: 'Reload the page, and make your change again.',
      });
    }
    return putDefinition(name, body, { ...query, [past]: true }, task);
  }
  return {
    preview: (task) => put({ dryRun: true }, task),
    apply: async ({ dryRun }, task) => then(await put({ ifLastBatch: dryRun?.lastBatch }, task)),
  };
}
