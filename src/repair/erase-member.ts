import type { Erased, MemberRecord } from '../model/log.js';
import type { Value } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import { blankBatchMessages } from '../persistence/catalogue/batch-messages.js';
import { forgetInputs } from '../persistence/catalogue/batch-rows.js';
import { findErasures } from '../persistence/catalogue/erasure-rows.js';
import { blankRejects } from '../persistence/catalogue/reject-rows.js';
import { changesOfMember, rewriteChanges } from '../persistence/feeds/changes.js';
import { type Edit, unbatchedFeed } from '../persistence/feeds/edits.js';
import { forgetMemo } from '../persistence/log/memos.js';
import { forgetStampsOf } from '../persistence/log/stamps.js';
import { forgetEntries } from '../persistence/log/write-log.js';
import { saveErased, saveSeals } from '../persistence/log/write-members.js';
import { transactionTime } from '../persistence/sql/session.js';
import { updateOf, updateVersions } from '../persistence/table/write-versions.js';
import { Eraser } from '../processing/erasing.js';
import { wholeSealOf } from '../processing/sealing.js';
import { feedWriterFor } from '../writing/history-writer.js';
import type { Workspace } from '../writing/workspace.js';
import { sealer } from './seal-members.js';

/** Seals the member, and takes what is erased out of its seal, its rows, its changes and the batches' messages. */
export async function eraseMember(workspace: Workspace, record: MemberRecord, erased: Erased): Promise<Edit> {
  const { transaction, layout, rules } = workspace;
  const { member } = record;
  const eraser = new Eraser(erased, rules);
  const seal = (await sealer(workspace, wholeSealOf)).seal(record);
  if (seal) await saveSeals(transaction, layout, [[member, eraser.seal(seal)]]);
  // Where all its rows were rejected there is no seal and no value, and the snapshots that had them still spare it.
  if (seal || record.entries.some(({ rows }) => rows?.length)) await forgetEntries(transaction, layout, [member]);
  await forgetStampsOf(transaction, workspace.dimension, member);
  await forgetMemo(transaction, workspace.dimension);

  const updates = record.versions.map((before) => {
    const key = erased.key ? before.key.map(() => null) : before.key;
    return updateOf(layout, before, { ...before, key, values: eraser.byColumn(before.values) });
  });
  const changing = updates.filter(({ changed }) => changed.length > 0);
  await updateVersions(transaction, layout, changing, await transactionTime(transaction));

  const kept = eraser.byColumn(rules.columns.map(({ name }) => name));
  const gone = rules.columns.filter((_, i) => kept[i] === null).map(({ name }) => name);
  const blank = ([name, values]: [string, [Value, Value]]): [string, [Value, Value]] => [
    name,
    gone.includes(name) ? [null, null] : values,
  ];
  const changes = (await changesOfMember(transaction, layout, member, null)).flatMap((change) =>
    change.changed ? { ...change, changed: Object.fromEntries(Object.entries(change.changed).map(blank)) } : [],
  );
  await rewriteChanges(transaction, layout, member, changes);
  await blankRejects(transaction, layout.dimension, member);
  await blankBatchMessages(transaction, layout.dimension);
  await forgetInputs(transaction, layout.dimension);

  // Copies of the table must learn which rows changed, and nothing of what they held.
  const feed = await unbatchedFeed(transaction, layout.dimension);
  const feeds = feedWriterFor(layout, feed);
  for (const { after } of changing)
    feeds.change(member, { op: 'update', surrogateKey: after.surrogateKey, changed: null });
  await feeds.flush(transaction);
  return { feed };
}

/** Tells later loads all that the member's erasures cover. */
export async function enforceErasures({ transaction, dimension, layout }: Workspace, member: MemberId): Promise<void> {
  const erasures = await findErasures(transaction, dimension, { member });
  const lists = erasures.map(({ attributes }) => attributes);
  const attributes = lists.every((list) => list !== null) ? [...new Set(lists.flat())] : null;
  const erased = erasures.length === 0 ? null : { attributes, key: erasures.some(({ key }) => key) };
  await saveErased(transaction, layout, [[member, erased]]);
}
