import { endianness } from 'node:os';
import { VERSION } from '../../config/version.js';
import type { Printing } from '../../files/printing.js';
import type { Load } from '../applying/load.js';
import type { Stage } from '../staging/stage.js';
import { entryWords, RESTAMPABLE, TIME_HIGH } from './memo-entries.js';
import { MemoWriter } from './memo-writer.js';
import type { Repeats } from './repeats.js';

/** The memo is written anew once this share of its entries would be dropped ones. */
const MOST_DROPPED = 0.25;
const MOST_PAGES = 5000;

/** Undefined where a batch takes no prints. Entries are stored in the machine's byte order. */
export function printingFor({ arrival, dimension, reader }: Load): Printing | undefined {
  if (!arrival.neighbours || arrival.neighbours.snapshot.scope) return undefined;
  return reader.printing([dimension.salt, dimension.revision, VERSION, endianness()].join());
}

/** The next snapshot is most likely to follow this one, or in a backfill to come before it, unless this one is late. */
export function leavesMemo({ arrival: { neighbours }, dryRun }: Load): boolean {
  return !dryRun && !(neighbours?.before && neighbours.after);
}

/** Makes the memo that of a snapshot which has been applied. It stores only the difference where that is small. */
export async function keepMemo(load: Load, context: string, stage: Stage, repeats: Repeats | undefined): Promise<void> {
  const entry = new Int32Array(entryWords(load.reader.timed));
  const memo = repeats?.memo;
  const dropped: number[] = [];
  /** By position: whether the entry holds as it is stored, or once its time is taken out. */
  const [STAYS, RESTAMPED] = [1, 2];
  const fates = new Uint8Array(memo?.size ?? 0);
  const held = new Uint8Array(stage.size);
  let staying = 0;
  for (let position = 0; memo && position < memo.size; position++) {
    if (!memo.stands(position)) continue;
    if (memo.rowOf(position) > 0) {
      fates[position] = repeats.isRestamped(position) && memo.word(position, TIME_HIGH) !== 0 ? RESTAMPED : STAYS;
    } else {
      const slot = memo.slotIn(stage.index, position);
      const same = stage.writeMemoEntry(slot, entry) && entry.every((word, i) => word === memo.word(position, i));
      if (same) fates[position] = held[slot] = STAYS;
    }
    if (fates[position] === STAYS) staying++;
    else dropped.push(position);
  }

  const amends = memo && staying >= (1 - MOST_DROPPED) * memo.size && memo.head.pages < MOST_PAGES;
  const writer = amends
    ? new MemoWriter(load, { ...memo.head, snapshot: load.batch.id })
    : await MemoWriter.anew(load, load.arrival.neighbours!.snapshot, context);
  if (amends) writer.drop(dropped);
  for (let position = 0; memo && position < memo.size; position++) {
    if (fates[position] === RESTAMPED) memo.entry(position).set([0, RESTAMPABLE], TIME_HIGH);
    if (fates[position] === RESTAMPED || (fates[position] === STAYS && !amends)) writer.add(memo.entry(position));
    if (writer.hasFullPage) await writer.flush();
  }
  for (let slot = 0; slot < stage.size; slot++) {
    if (!held[slot] && stage.writeMemoEntry(slot, entry)) writer.add(entry);
    if (writer.hasFullPage) await writer.flush();
  }
  await writer.finish();
}
