import { putDefinition } from '../../api/definitions';
import { isOutage, problemOf, RequestFailure } from '../../api/problem';
import { rememberReading } from '../../api/reading';
import { request } from '../../api/request';
import type { Batch, Dimension } from '../../api/types';
import { sendTrial, type Upload } from '../../api/upload';
import type { Task } from '../../api/use-action';
import type { Write } from '../../api/use-write';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { definitionOf, type Draft } from '../definition/draft';
import { navigateWithFile } from '../load/handover';
import { loadQuery, type LoadSettings } from '../load/load-settings';

export interface Trial {
  dimension: Dimension;
  batch: Batch;
}

/** Nothing is registered until the first load has been tried, and its preview approved. */
export function createWrite(name: string, draft: Draft, upload: Upload, settings: LoadSettings): Write<Trial> {
  // These two say how the source spells, so lookups and other clients' loads need them too.
  const { dateOrder, decimalMark } = upload.reading;
  const definition = definitionOf(draft);
  const source = { ...definition.source, dateOrder: dateOrder || undefined, decimalMark: decimalMark || undefined };
  const body = JSON.stringify({ ...definition, source });
  // After a lost answer the name is taken, by this very definition.
  let wasLost = false;
  return {
    async preview(task) {
      await refuseTaken(name, task);
      const dimension = await putDefinition(name, body, { dryRun: true }, task);
      return {
        dimension,
        batch: await sendTrial(dimensionUrl(name, 'trial', loadQuery(settings)), body, upload, task),
      };
    },
    async apply(_trial, task) {
      if (!wasLost) await refuseTaken(name, task);
      await putDefinition(name, body, {}, task).catch((error: unknown) => {
        wasLost ||= isOutage(problemOf(error));
        throw error;
      });
      rememberReading(name, '', upload.reading);
      navigateWithFile(dimensionPath(name, 'load'), { upload, approved: settings });
    },
  };
}

/** A PUT would change a dimension that has this name. */
async function refuseTaken(name: string, task: Task): Promise<void> {
  try {
    await request(dimensionUrl(name), task);
  } catch (error) {
    if (problemOf(error).code === 'not_found') return;
    throw error;
  }
  throw new RequestFailure({
    code: 'table_exists',
    title: 'The name is taken',
    detail: `There is a dimension named ${name} already.`,
    hint: 'Choose another name, or open that dimension and load the file there.',
  });
}
