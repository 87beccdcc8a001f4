import { ListingHash } from '../../model/listing-hash.js';
import type { Entry } from '../../model/log.js';
import type { BusinessKey } from '../../model/value.js';
import type { MemberId } from '../../model/version.js';
import { firstTimeOf, isHashed, lastTimeOf } from '../../processing/shortcut.js';
import type { Sql, Transaction } from '../database.js';
import { BinaryRows } from '../sql/binary-rows.js';
import { hiddenArray, plainArray } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';
import { writeEntryText } from './log-text.js';
import { forgetMemo } from './memos.js';
import { dropStamps } from './stamps.js';

/** Gathers changes to the log, and writes them together. */
export class LogWriter {
  private readonly hash: ListingHash;
  private readonly added: BinaryRows;
  private readonly unhashed: MemberId[] = [];
  private dropped: [member: MemberId, entry: Entry][] = [];

  constructor(private readonly layout: Layout) {
    this.hash = new ListingHash(layout.dimension.salt);
    this.added = new BinaryRows(layout.stores.log);
  }

  add(member: MemberId, key: BusinessKey | null, entry: Entry): void {
    const { batch, time, chain, rows } = entry;
    const { added, hash } = this;
    const { out } = added;
    added.startRow(8).uuid(member).bigint(batch).timestamp(time).bigint(chain);
    added.timestamp(firstTimeOf(entry)).timestamp(lastTimeOf(entry));
    const hashAt = isHashed(entry) ? added.field(8) : void added.null();
    if (!rows) return void added.null();
    const textAt = added.field(0);
    writeEntryText(out, key, rows);
    added.endField(textAt);
    if (hashAt === undefined) return;
    hash.take(out.view, textAt, out.length);
    out.view.setInt32(hashAt, hash.high);
    out.view.setInt32(hashAt + 4, hash.low);
  }

  drop(member: MemberId, entry: Entry): void {
    this.dropped.push([member, entry]);
  }

  /** No snapshot is then taken to repeat the member's entries so far. */
  forgetHashes(member: MemberId): void {
    this.unhashed.push(member);
  }

  flush(transaction: Transaction): Promise<unknown> {
    return Promise.all([this.deleteDropped(transaction), this.added.flush(transaction), this.clearHashes(transaction)]);
  }

  private async clearHashes(sql: Sql): Promise<void> {
    if (this.unhashed.length === 0) return;
    const statement = `UPDATE ${this.layout.stores.log} SET hash = NULL WHERE member = ANY ($1::uuid[]) AND hash IS NOT NULL`;
    await sql.query(statement, [plainArray(this.unhashed.splice(0))]);
  }

  private async deleteDropped(sql: Sql): Promise<void> {
    const dropped = this.dropped.splice(0);
    if (dropped.length === 0) return;
    await sql.query(
      `DELETE FROM ${this.layout.stores.log} l
       USING unnest(${hiddenArray(1, 'uuid')}, ${hiddenArray(2, 'timestamptz')}, ${hiddenArray(3, 'bigint')}) d (member, time, batch)
       WHERE l.member = d.member AND l.time = d.time AND l.batch = d.batch`,
      [
        plainArray(dropped.map(([member]) => member)),
        plainArray(dropped.map(([, { time }]) => time)),
        plainArray(dropped.map(([, { batch }]) => String(batch))),
      ],
    );
  }
}

export async function forgetEntries(sql: Sql, { stores }: Layout, members: readonly MemberId[]): Promise<void> {
  await sql.query(`DELETE FROM ${stores.log} WHERE member = ANY ($1::uuid[])`, [plainArray(members)]);
}

/** Never `TRUNCATE`: a backup whose snapshot is older would find the log empty, and a running one would block it. */
export async function emptyLog(sql: Sql, { stores, dimension }: Layout): Promise<void> {
  await forgetMemo(sql, dimension);
  await dropStamps(sql, dimension);
  await sql.query(`DELETE FROM ${stores.log}`);
}
