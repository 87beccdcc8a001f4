import { dimensionUrl } from '../navigation/paths';
import type { Query } from '../navigation/query';
import { RequestFailure } from './problem';
import { request } from './request';
import type { Dimension, PutAnswer } from './types';
import type { Task } from './use-action';
import type { Write } from './use-write';

export function putDefinition(name: string, body: string, query: Query, { signal }: Task): Promise<PutAnswer> {
  const headers = { 'Content-Type': 'application/json' };
  return request(dimensionUrl(name, '', query), { method: 'PUT', headers, body, signal });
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
    if ((await request<Dimension>(dimensionUrl(name), task)).revision !== revision) {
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
