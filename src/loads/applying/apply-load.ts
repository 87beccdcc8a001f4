import type { Limits } from '../../config/limits.js';
import { RowReader } from '../../files/row-reader.js';
import type { SpooledBody } from '../../model/rows.js';
import { standingSnapshots } from '../../persistence/catalogue/batch-rows.js';
import type { Arrival } from '../../processing/arrival.js';
import { Snapshots } from '../../processing/snapshots.js';
import { showTime } from '../../time/time.js';
import { TimeRange } from '../../values/time-range.js';
import type { HistoryWriter } from '../../writing/history-writer.js';
import { keepMemo, leavesMemo, printingFor } from '../memo/keep-memo.js';
import { entryWords } from '../memo/memo-entries.js';
import { Stage } from '../staging/stage.js';
import { isFirstBatch, loadFirstBatch } from './first-batch.js';
import { LoadWarnings } from './load-warnings.js';
import type { Load } from './load.js';
import { noteMergedRepeats } from './merged-repeats.js';
import { saveRowOutcomes } from './row-outcomes.js';
import { stageRows } from './stage-rows.js';
import { stageSnapshot } from './stage-snapshot.js';
import { StagedMembers } from './staged-members.js';

export type AcceptedLoad = Omit<Load, 'arrival' | 'reader'>;

/** Applies a batch's rows and fills in its counts. */
export async function applyLoad(accepted: AcceptedLoad, body: SpooledBody, limits: Limits): Promise<HistoryWriter> {
  const { batch, settings, rules } = accepted;
  const arrival = await arrive(accepted);
  const times = new TimeRange(rules.history, batch.acceptedAt);
  const load = { ...accepted, arrival, reader: await RowReader.open(body, rules.definition, settings, times, limits) };
  load.rejects.source = load.reader.file.records;
  const writer = (isFirstBatch(load) && (await tryFirstBatch(load))) || (await applyStaged(load));
  batch.warnings.unshift(...load.reader.warnings());
  return writer;
}

async function arrive({ transaction, dimension, batch, settings, rules, rejects }: AcceptedLoad): Promise<Arrival> {
  const { id, asOf, scope } = batch;
  const before = new Snapshots(await standingSnapshots(transaction, dimension));
  const source = batch.source ?? undefined;
  const arrival = { id, asOf, source, onDuplicate: settings.onDuplicate, before };
  if (batch.mode !== 'snapshot') return { ...arrival, neighbours: null, after: before };

  const later = rules.history.onLate === 'reject' && before.of(source).find((other) => other.asOf > asOf);
  if (later) {
    throw rejects.failure(
      `The snapshot is older than batch ${later.id}, a snapshot as of ${showTime(later.asOf)}, and history.onLate is "reject".`,
      'Nothing was changed. Give it a later asOf, revert that batch, or set onLate to "splice".',
    );
  }
  const snapshot = { id, asOf, scope, source, chain: before.chainFor(scope, id, source) };
  const after = before.with(snapshot);
  batch.chain = snapshot.chain;
  return { ...arrival, neighbours: after.around(snapshot), after };
}

async function tryFirstBatch(load: Load): Promise<HistoryWriter | null> {
  await load.transaction.query('SAVEPOINT first_batch');
  const writer = await loadFirstBatch(load);
  await (writer ? finish(load, writer) : load.transaction.query('ROLLBACK TO first_batch'));
  return writer;
}

async function applyStaged(load: Load): Promise<HistoryWriter> {
  const printing = printingFor(load);
  const stage = new Stage(load.dimension, printing && entryWords(load.reader.timed));
  try {
    const warnings = new LoadWarnings(load);
    const repeats = load.arrival.neighbours
      ? await stageSnapshot(load, stage, warnings, printing)
      : void (await stageRows(load, stage, warnings));
    if (load.dimension.merged && load.arrival.neighbours) await noteMergedRepeats(load, stage, repeats?.memo, warnings);
    const members = new StagedMembers(load, stage, warnings);
    const writer = await members.apply();
    await finish(load, writer);
    await repeats?.saveStamps();
    if (printing && leavesMemo(load)) await keepMemo(load, printing.context, stage, repeats);
    if (load.settings.return === 'rows') await saveRowOutcomes(load, stage, members.screenedOut);
    return writer;
  } finally {
    stage.close();
  }
}

function finish({ report, batch }: Load, writer: HistoryWriter): Promise<void> {
  report({ phase: 'finishing', rows: batch.counts.rows.received });
  return writer.finish();
}
