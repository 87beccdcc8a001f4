import { emptyRecord, type MemberRecord } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import type { Sql, TextRow } from '../database.js';
import { readLinks } from '../merges/links.js';
import { Cursor } from '../sql/cursor.js';
import { allowIndexes, allowScans, preferIndexes, preferSorting } from '../sql/session.js';
import type { Layout } from '../table/layout.js';
import {
  completeRecord,
  LOG_FIELDS,
  type LogRow,
  type MemberRow,
  stateFields,
  takeEntry,
  takeState,
  widthsOf,
} from './read-members.js';

/** Some whole members. */
export interface Chunk {
  records: MemberRecord[];
  /** Those that have a row in the `members` store. */
  noted: Set<MemberId>;
}

/** One store's rows in the order of their members, whose ids come first. */
class Scan {
  private rows: TextRow[] = [];
  private at = 0;

  constructor(
    private readonly cursor: Cursor<TextRow>,
    private readonly take: (record: MemberRecord, row: TextRow) => void,
  ) {}

  /** Undefined at the end of a page. */
  get member(): MemberId | undefined {
    return this.rows[this.at]?.[0] ?? undefined;
  }

  /** Gives the record its rows in this page. True where the next page may have more of them. */
  fill(record: MemberRecord): boolean {
    const { rows } = this;
    while (this.at < rows.length && rows[this.at]![0] === record.member) this.take(record, rows[this.at++]!);
    return this.at === rows.length && rows.length > 0;
  }

  async turnPage(): Promise<void> {
    this.rows = await this.cursor.next();
    this.at = 0;
  }
}

/** All three are open before the caller can write, so none of them sees what it writes. */
async function openScans(sql: Sql, layout: Layout, note: (member: MemberId) => void): Promise<Scan[]> {
  const v = layout.row('v');
  const { log, members } = layout.stores;
  const widths = widthsOf(layout);
  const open = async (query: string, take: Scan['take']) => new Scan(await Cursor.open(sql, query), take);
  await preferSorting(sql);
  const scans = [
    await open(`SELECT ${stateFields(false)} FROM ${members} ORDER BY member`, (record, row) => {
      note(record.member);
      takeState(record, row as MemberRow, widths);
    }),
    await open(`SELECT ${LOG_FIELDS} FROM ${log} l ORDER BY l.member, l.time`, (record, row) =>
      takeEntry(record, row as LogRow, widths),
    ),
    await open(
      `SELECT ${v.all.join(', ')} FROM ${layout.table} v WHERE ${v.known} ORDER BY ${v.member}, ${v.from}`,
      (record, row) => record.versions.push(layout.readVersion(row)),
    ),
  ];
  await allowIndexes(sql);
  for (const scan of scans) await scan.turnPage();
  return scans;
}

function leastMember(scans: readonly Scan[]): MemberId | undefined {
  let least: MemberId | undefined;
  for (const { member } of scans) if (member !== undefined && (least === undefined || member < least)) least = member;
  return least;
}

/**
 * All that was stored of every member when it began, in the order of their ids. A chunk has at most a page of each
 * store, and the rest of its last member. The transaction may write in between, and then reaches members by index.
 */
export async function* allChunks(sql: Sql, layout: Layout): AsyncGenerator<Chunk> {
  let chunk: Chunk = { records: [], noted: new Set() };
  const scans = await openScans(sql, layout, (member) => chunk.noted.add(member));
  await preferIndexes(sql);
  for (let member; (member = leastMember(scans)) !== undefined;) {
    const record = emptyRecord(member);
    let turned = false;
    for (const scan of scans) for (; scan.fill(record); turned = true) await scan.turnPage();
    completeRecord(record, layout);
    chunk.records.push(record);
    // The last member always ends a page.
    if (!turned) continue;
    await readLinks(sql, layout, chunk.records);
    yield chunk;
    chunk = { records: [], noted: new Set() };
  }
  await allowScans(sql);
}

/** The records of `allChunks`. */
export async function* allRecords(sql: Sql, layout: Layout): AsyncGenerator<MemberRecord[]> {
  for await (const { records } of allChunks(sql, layout)) yield records;
}

/** Whether the log has a row that omits a field and is not marked as partial. In `log-text.ts` that is a bare 0. */
export async function hasUnmarkedPartialRows(sql: Sql, { stores }: Layout): Promise<boolean> {
  const found = await sql.query(
    `SELECT 1 FROM ${stores.log} WHERE said ~ '[[,]0[],]' AND said NOT LIKE '%"p":1%'
       AND said::jsonb @? '$[*][*] ? (@ == 0)' LIMIT 1`,
  );
  return found.length > 0;
}
