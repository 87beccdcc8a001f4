import type { Checkpoint, Erased, Seal } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import type { Sql, Transaction } from '../database.js';
import { BinaryRows } from '../sql/binary-rows.js';
import { plainArray } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';
import { checkpointText, foldStateText } from './log-text.js';

const TYPES = {
  inferred: 'boolean',
  sealed_at: 'timestamptz',
  sealed_batch: 'bigint',
  seal: 'text',
  checkpoint: 'text',
  erased: 'text',
};

/** Sets these columns of the `members` store, and leaves the others as they are. */
async function save(sql: Sql, layout: Layout, members: MemberId[], columns: { [C in keyof typeof TYPES]?: unknown[] }) {
  if (members.length === 0) return;
  const names = Object.keys(columns) as (keyof typeof TYPES)[];
  await sql.query(
    `INSERT INTO ${layout.stores.members} (member, ${names.join(', ')})
     SELECT * FROM unnest($1::uuid[], ${names.map((name, i) => `$${i + 2}::${TYPES[name]}[]`).join(', ')})
     ON CONFLICT (member) DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`).join(', ')}`,
    [plainArray(members), ...Object.values(columns)],
  );
}

const membersOf = (pairs: readonly [MemberId, unknown][]) => pairs.map(([member]) => member);

export function markInferred(sql: Sql, layout: Layout, members: MemberId[]): Promise<void> {
  return save(sql, layout, members, { inferred: members.map(() => true) });
}

export function saveCheckpoints(sql: Sql, layout: Layout, pairs: [MemberId, Checkpoint | null][]): Promise<void> {
  const checkpoint = pairs.map(([, each]) => each && checkpointText(each));
  return save(sql, layout, membersOf(pairs), { checkpoint });
}

/** A seal makes a checkpoint stale. */
export function saveSeals(sql: Sql, layout: Layout, pairs: [MemberId, Seal][]): Promise<void> {
  return save(sql, layout, membersOf(pairs), {
    sealed_at: pairs.map(([, { time }]) => time),
    sealed_batch: pairs.map(([, { batch }]) => batch),
    seal: pairs.map(([, { folded, seenFrom, carried }]) => foldStateText(folded, seenFrom, carried)),
    checkpoint: pairs.map(() => null),
  });
}

/** As `saveSeals`, and far quicker, for members that have no row in the store yet. */
export function addSeals(transaction: Transaction, { stores }: Layout, pairs: [MemberId, Seal][]): Promise<void> {
  const rows = new BinaryRows(`${stores.members} (member, sealed_at, sealed_batch, seal)`);
  for (const [member, { time, batch, folded, seenFrom, carried }] of pairs)
    rows
      .startRow(4)
      .uuid(member)
      .timestamp(time)
      .bigint(batch)
      .text(foldStateText(folded, seenFrom, carried));
  return rows.flush(transaction);
}

export function saveErased(sql: Sql, layout: Layout, pairs: [MemberId, Erased | null][]): Promise<void> {
  return save(sql, layout, membersOf(pairs), { erased: pairs.map(([, erased]) => erased && JSON.stringify(erased)) });
}

export async function dropCheckpoints(sql: Sql, { stores }: Layout): Promise<void> {
  await sql.query(`UPDATE ${stores.members} SET checkpoint = NULL WHERE checkpoint IS NOT NULL`);
}

/** Those of all members but the erased, and the checkpoints that were folded from them. */
export async function dropSeals(sql: Sql, { stores }: Layout, but: readonly MemberId[]): Promise<void> {
  const opened = 'seal IS NOT NULL AND erased IS NULL AND member <> ALL ($1::uuid[])';
  const values = [plainArray(but)];
  await sql.query(`DELETE FROM ${stores.members} WHERE ${opened} AND NOT inferred`, values);
  await sql.query(
    `UPDATE ${stores.members} SET sealed_at = NULL, sealed_batch = NULL, seal = NULL, checkpoint = NULL WHERE ${opened}`,
    values,
  );
}

/** Whether any member has a row in the store. */
export async function hasNotedMembers(sql: Sql, { stores }: Layout): Promise<boolean> {
  return (await sql.query(`SELECT 1 FROM ${stores.members} LIMIT 1`)).length > 0;
}
