import { ListingHash } from '../../domain/listing-hash.js';
import type { Entry } from '../../domain/log.js';
import type { BusinessKey } from '../../domain/values.js';
import type { MemberId } from '../../domain/version.js';
import type { Sql, Transaction } from '../database.js';
import { copyField, hiddenArray, plainArray } from '../sql-text.js';
import type { Layout } from '../tables/layout.js';
import { saidText } from './log-text.js';

const NULL = '\\N';

/** Gathers changes to the log, and writes them together. */
export class LogWriter {
  private readonly hash: ListingHash;
  private lines = '';
  private dropped: [member: MemberId, entry: Entry][] = [];

  constructor(private readonly layout: Layout) {
    this.hash = new ListingHash(layout.dimension.salt);
  }

  add(member: MemberId, key: BusinessKey | null, { batch, time, chain, rows }: Entry): void {
    const said = rows && saidText(key, rows);
    // The times at which it may disturb a snapshot, and the hash by which a snapshot is seen to repeat it.
    const otherwise = chain === null ? time : NULL;
    const times = `${rows?.[0]?.time ?? otherwise}\t${rows?.at(-1)?.time ?? otherwise}`;
    const hash = chain !== null && rows?.length === 1 ? `\\\\x${this.hash.hexOf(said!)}` : NULL;
    this.lines += `${member}\t${batch}\t${time}\t${chain ?? NULL}\t${times}\t${hash}\t${copyField(said)}\n`;
  }

  drop(member: MemberId, entry: Entry): void {
    this.dropped.push([member, entry]);
  }

  flush(transaction: Transaction): Promise<unknown> {
    const { lines, dropped } = this;
    const { log } = this.layout.stores;
    [this.lines, this.dropped] = ['', []];
    const dropping =
      dropped.length > 0 &&
      transaction.query(
        `DELETE FROM ${log} l
         USING unnest(${hiddenArray(1, 'uuid')}, ${hiddenArray(2, 'timestamptz')}, ${hiddenArray(3, 'bigint')}) d (member, time, batch)
         WHERE l.member = d.member AND l.time = d.time AND l.batch = d.batch`,
        [
          plainArray(dropped.map(([member]) => member)),
          plainArray(dropped.map(([, { time }]) => time)),
          plainArray(dropped.map(([, { batch }]) => String(batch))),
        ],
      );
    return Promise.all([dropping, lines !== '' && transaction.copyIn(log, [Buffer.from(lines)])]);
  }
}

export async function forgetEntries(sql: Sql, { stores }: Layout, members: readonly MemberId[]): Promise<void> {
  await sql.query(`DELETE FROM ${stores.log} WHERE member = ANY ($1::uuid[])`, [plainArray(members)]);
}

/** Gives the space back at once, which `DELETE` would not. */
export async function emptyLog(sql: Sql, { stores }: Layout): Promise<void> {
  await sql.query(`TRUNCATE ${stores.log}`);
}
