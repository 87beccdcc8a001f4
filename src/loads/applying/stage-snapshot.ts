import type { Printing } from '../../files/printing.js';
import type { SourceRecord } from '../../files/records.js';
import { affectedMembers, packedListings } from '../../persistence/log/affected.js';
import { readMemoHead } from '../../persistence/log/memos.js';
import { hasStamps } from '../../persistence/log/stamps.js';
import { affectedByArrival, EVERYONE, memoUse, type Affected } from '../../processing/shortcut.js';
import { Memo } from '../memo/memo.js';
import { Repeats } from '../memo/repeats.js';
import { MemberIndex } from '../staging/member-index.js';
import type { Stage } from '../staging/stage.js';
import type { Load } from './load.js';
import type { LoadWarnings } from './load-warnings.js';
import { stageRows } from './stage-rows.js';

/** Past so many rows that the memo does not know, the log's hashes are cheaper to read than those members to fold. */
const manyUnknown = ({ size }: Memo) => 500 + size / 10;

/** Reads a snapshot into the stage, and marks whom it repeats and whom else it may change. */
export async function stageSnapshot(
  load: Load,
  stage: Stage,
  warnings: LoadWarnings,
  printing: Printing | undefined,
): Promise<Repeats | undefined> {
  const { transaction, layout, dimension, arrival, reader, rules } = load;
  const everyRow = printing && { printing };
  if (!dimension.hasMembers) return void (await stageRows(load, stage, warnings, everyRow));

  const simplest = affectedByArrival(arrival.neighbours!, arrival.before, reader.timed, rules);
  const stamped = arrival.source === undefined && (await hasStamps(transaction, dimension));
  const { memo, use } = (await usableMemo(load, printing?.context, simplest, stamped)) ?? {};
  // The log's hashes know nothing of stamps.
  const affected = !memo && stamped && simplest.compareWith ? EVERYONE : simplest;
  const compareWithLog = async () => {
    for await (const page of packedListings(transaction, layout, affected.compareWith!))
      stage.compareWith(page, memo !== undefined);
  };
  if (!memo || !use) {
    await stageRows(load, stage, warnings, everyRow);
    if (affected.compareWith) await compareWithLog();
    for await (const members of affectedMembers(transaction, layout, affected)) members.forEach(stage.addAffected);
    return undefined;
  }

  // They get their slots after the rows do, since new members take keys in that order.
  const [folded, moved] = [
    await barred(load, memo, affected),
    use.moved && (await barred(load, memo, { entries: [use.moved] })),
  ];
  const repeats = new Repeats(load, memo, use.follows);
  await stageRows(load, stage, warnings, { printing: printing!, knows: repeats.knows, pick: repeats.pick });
  await readNamedTwice(load, stage, memo, printing!);
  for (let slot = 0; slot < folded.size; slot++) stage.addAffected(folded.memberAt(slot));
  for (let slot = 0; moved && slot < moved.size; slot++) stage.index.add(moved.memberAt(slot));
  let unknown = 0;
  for (let position = 0; position < memo.size; position++) {
    if (!memo.stands(position) || memo.rowOf(position) > 0) continue;
    stage.addListed(memo.entry(position), !moved);
    unknown++;
  }
  if (moved || (!stamped && unknown > manyUnknown(memo))) await compareWithLog();
  return repeats;
}

async function usableMemo(load: Load, context: string | undefined, affected: Affected, stamped: boolean) {
  const { transaction, dimension, arrival, reader, settings } = load;
  const head =
    settings.return === 'summary'
      ? await readMemoHead(transaction, dimension, arrival.neighbours!.snapshot.chain)
      : undefined;
  if (!head || head.context !== context) return undefined;
  const remembered = arrival.before.all.find(({ id }) => id === head.snapshot);
  const use = memoUse(affected, arrival.neighbours!, remembered, { timed: reader.timed, stamped });
  return use && { use, memo: await Memo.read(load, head, reader.timed) };
}

/** Gives these members, whose rows must be read whatever the memo says. */
async function barred({ transaction, layout }: Load, memo: Memo, affected: Affected): Promise<MemberIndex> {
  const members = new MemberIndex(0);
  for await (const ids of affectedMembers(transaction, layout, affected)) for (const id of ids) members.add(id);
  for (let position = 0; members.size > 0 && position < memo.size; position++) {
    if (memo.stands(position) && memo.slotIn(members, position) >= 0) memo.bar(position);
  }
  return members;
}

/** A member with a second row is no repeat, so its first must be read after all. */
async function readNamedTwice({ reader }: Load, stage: Stage, memo: Memo, printing: Printing): Promise<void> {
  const wanted = new Set<number>();
  for (let position = 0; position < memo.size; position++) {
    if (memo.rowOf(position) === 0 || memo.slotIn(stage.index, position) < 0) continue;
    wanted.add(memo.rowOf(position));
    memo.bar(position);
  }
  const pick = (records: readonly SourceRecord[]) =>
    records.flatMap(({ row }, place) => (wanted.has(row) ? place : []));
  for await (const { rows } of wanted.size > 0 ? reader.chunks({ printing, pick }) : []) {
    for (const row of rows) stage.add(row);
    stage.flush();
  }
  stage.recognised -= wanted.size;
}
