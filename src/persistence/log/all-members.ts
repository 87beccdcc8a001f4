import type { MemberRecord } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import type { Sql } from '../database.js';
import { fetchRows } from '../sql/cursor.js';
import { allowScans, preferIndexes } from '../sql/session.js';
import { memberText } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';
import { readMembers } from './read-members.js';

/** What a stored row costs in memory besides its text, in bytes of text. */
const ROW_BYTES = 400;
const CHUNK_BYTES = 2_000_000;

/** Every member of which anything is stored, in chunks of about one size, however long their histories are. */
async function* allMembers(sql: Sql, layout: Layout): AsyncGenerator<MemberId[]> {
  const v = layout.row('v');
  const { log, members } = layout.stores;
  const query = `SELECT ${memberText('member')}, sum(${ROW_BYTES} + coalesce(bytes, 0)) FROM (
      SELECT ${v.member} AS member, 0 AS bytes FROM ${layout.table} v WHERE ${v.known}
      UNION ALL SELECT member, octet_length(said) FROM ${log}
      UNION ALL SELECT member, octet_length(seal) FROM ${members}
    ) stored GROUP BY member ORDER BY member`;
  let chunk: MemberId[] = [];
  let bytes = 0;
  for await (const rows of fetchRows<[MemberId, string]>(sql, query)) {
    for (const [member, size] of rows) {
      chunk.push(member);
      bytes += Number(size);
      if (bytes < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, bytes] = [[], 0];
    }
  }
  if (chunk.length > 0) yield chunk;
}

/** All that is stored of every member, a chunk at a time. The transaction may write in between. */
export async function* allRecords(sql: Sql, layout: Layout): AsyncGenerator<MemberRecord[]> {
  await allowScans(sql);
  for await (const members of allMembers(sql, layout)) {
    await preferIndexes(sql);
    yield await readMembers(sql, layout, members);
  }
  await allowScans(sql);
}

/** Whether the log has a row that omits a field and is not marked as partial. In `log-text.ts` that is a bare 0. */
export async function hasUnmarkedPartialRows(sql: Sql, { stores }: Layout): Promise<boolean> {
  const found = await sql.query(
    `SELECT 1 FROM ${stores.log} WHERE said ~ '[[,]0[],]' AND said NOT LIKE '%"p":1%'
       AND said::jsonb @? '$[*][*] ? (@ == 0)' LIMIT 1`,
  );
  return found.length > 0;
}
