import type { Picking } from '../../files/row-reader.js';
import { memberId } from '../../model/member-id.js';
import type { BusinessKey } from '../../model/value.js';
import { deletesOthers } from '../../processing/arrival.js';
import type { Stage } from '../staging/stage.js';
import type { Load } from './load.js';
import type { LoadWarnings } from './load-warnings.js';

/** Reads the batch into the stage. */
export async function stageRows(load: Load, stage: Stage, warnings: LoadWarnings, picking?: Picking): Promise<void> {
  const { reader, rejects, batch, dimension } = load;
  const spare = (key: BusinessKey) => stage.addRejected(memberId(dimension.salt, key));
  const deletes = deletesOthers(load.arrival);
  let unreadableKey: number | undefined;
  for await (const { rows, rejected, ignored, recognised } of reader.chunks(picking)) {
    for (const row of rows) stage.add(row);
    stage.flush();
    for (const row of ignored) stage.ignored.push(row);
    for (const { reject, key, possibleKeys } of rejected) {
      const member = typeof key === 'string' ? null : memberId(dimension.salt, key);
      if (member) stage.addRejected(member);
      if (!member) warnings.rejectedWithoutKey(reject.row);
      const spared = possibleKeys && deletes && !rejects.tooMany ? possibleKeys() : [];
      spared?.forEach(spare);
      if (!spared || (key === 'unreadable' && spared.length === 0)) unreadableKey ??= reject.row;
      rejects.add(reject, member);
    }
    batch.counts.rows.received +=
      rows.filter(({ implied }) => !implied).length + rejected.length + ignored.length + recognised;
    stage.recognised += recognised;
    if (rejects.hopeless) {
      reader.checkColumns();
      throw rejects.failure();
    }
    await rejects.save(load.transaction);
    load.report({ phase: 'reading', rows: batch.counts.rows.received });
  }
  if (deletes) reader.keysInFooter().forEach(spare);
  if (!deletes || unreadableKey === undefined || rejects.tooMany) return;
  throw rejects.failure(
    `The key of row ${unreadableKey} cannot be read, so the snapshot does not say whom it leaves out.`,
    'Nothing was changed. Correct that row. maxRejects does not cover it, since its member would be deleted.',
  );
}
