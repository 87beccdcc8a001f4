import { memberId } from '../../model/member-id.js';
import type { BusinessKey } from '../../model/value.js';
import { affectedMembers, packedListings } from '../../persistence/log/affected.js';
import { affectedByArrival } from '../../processing/shortcut.js';
import type { Stage } from '../staging/stage.js';
import type { Load } from './load.js';
import type { LoadWarnings } from './load-warnings.js';

/** Reads the batch into the stage and, for a snapshot, marks whom else it may change. */
export async function stageRows(load: Load, stage: Stage, warnings: LoadWarnings): Promise<void> {
  const { transaction, layout, dimension, arrival, reader } = load;
  if (!arrival.neighbours || !dimension.hasMembers) return readRows(load, stage, warnings);

  const filters = affectedByArrival(arrival.neighbours, arrival.before, reader.timed, load.rules);
  const listings = filters.compareWith && packedListings(transaction, layout, filters.compareWith);
  const affected = affectedMembers(transaction, layout, filters);
  // The database works on both while the rows are read. Neither may still be running when a failure is rolled back.
  const steps = [Promise.resolve(listings?.next()), affected.next(), readRows(load, stage, warnings)] as const;
  await Promise.allSettled(steps);
  const [firstPage, firstMembers] = await Promise.all(steps);

  for (let step = firstPage; step && !step.done; step = await listings?.next()) stage.compareWith(step.value);
  for (let step = firstMembers; !step.done; step = await affected.next())
    step.value.forEach((id) => stage.addAffected(id));
}

async function readRows(load: Load, stage: Stage, warnings: LoadWarnings): Promise<void> {
  const { reader, rejects, batch, dimension } = load;
  const spare = (key: BusinessKey) => stage.addRejected(memberId(dimension.salt, key));
  let unreadableKey: number | undefined;
  for await (const { rows, rejected, ignored } of reader.chunks()) {
    for (const row of rows) stage.add(row);
    stage.flush();
    for (const row of ignored) stage.ignored.push(row);
    for (const { reject, key, possibleKeys } of rejected) {
      const member = typeof key === 'string' ? null : memberId(dimension.salt, key);
      if (member) stage.addRejected(member);
      if (!member) warnings.rejectedWithoutKey(reject.row);
      const spared = possibleKeys && batch.mode === 'snapshot' && !rejects.tooMany ? possibleKeys() : [];
      spared?.forEach(spare);
      if (!spared || (key === 'unreadable' && spared.length === 0)) unreadableKey ??= reject.row;
      rejects.add(reject, member);
    }
    batch.counts.rows.received += rows.filter(({ implied }) => !implied).length + rejected.length + ignored.length;
    if (rejects.hopeless) {
      reader.checkColumns();
      throw rejects.failure();
    }
    await rejects.save(load.transaction);
    load.report({ phase: 'reading', rows: batch.counts.rows.received });
  }
  if (batch.mode === 'snapshot') reader.keysInFooter().forEach(spare);
  if (batch.mode !== 'snapshot' || unreadableKey === undefined || rejects.tooMany) return;
  throw rejects.failure(
    `The key of row ${unreadableKey} cannot be read, so the snapshot does not say whom it leaves out.`,
    'Nothing was changed. Correct that row. maxRejects does not cover it, since its member would be deleted.',
  );
}
