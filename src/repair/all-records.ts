import type { MemberRecord } from '../model/log.js';
import type { Sql } from '../persistence/database.js';
import { allMembers } from '../persistence/stores/all-members.js';
import { allowScans, preferIndexes, readMembers } from '../persistence/stores/read-members.js';
import type { Layout } from '../persistence/tables/layout.js';

/** All that is stored of every member, a chunk at a time. The transaction may write in between. */
export async function* allRecords(sql: Sql, layout: Layout): AsyncGenerator<MemberRecord[]> {
  await allowScans(sql);
  for await (const members of allMembers(sql, layout)) {
    await preferIndexes(sql);
    yield await readMembers(sql, layout, members);
  }
  await allowScans(sql);
}
