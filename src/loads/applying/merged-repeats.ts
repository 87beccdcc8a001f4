import { membersMergedAway } from '../../persistence/merges/links.js';
import { isRepeat } from '../../processing/shortcut.js';
import { Memo } from '../memo/memo.js';
import { MemberIndex } from '../staging/member-index.js';
import { Stage } from '../staging/stage.js';
import { LoadWarnings } from './load-warnings.js';
import type { Load } from './load.js';

/** Warns of a snapshot's repeated rows for members that are merged away, which spares folding them every night. */
export async function noteMergedRepeats(
  { transaction, layout }: Load,
  stage: Stage,
  memo: Memo | undefined,
  warnings: LoadWarnings,
): Promise<void> {
  const merged = new MemberIndex(0);
  for (const member of await membersMergedAway(transaction, layout)) merged.add(member);
  const id = new Int32Array(4);
  for (let each = 0; each < merged.size; each++) {
    merged.copyId(each, id);
    const slot = stage.index.find(id[0]!, id[1]!, id[2]!, id[3]!);
    if (slot >= 0 && isRepeat(stage.marksOf(slot)))
      for (const { row } of stage.sent(slot).rows) warnings.repeatsMergedMember(row);
  }
  for (let position = 0; memo && merged.size > 0 && position < memo.size; position++) {
    if (memo.rowOf(position) > 0 && memo.slotIn(merged, position) >= 0)
      warnings.repeatsMergedMember(memo.rowOf(position));
  }
}
