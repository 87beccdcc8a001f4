import { CORRECTIONS, type BatchId } from '../../model/log.js';
import type { Slice } from '../../model/page.js';
import type { MemberId } from '../../model/version.js';
import type { Sql } from '../database.js';
import { memberText } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';

/** A batch, and a member that it may have corrected. */
export type CorrectedMember = [batch: BatchId, member: MemberId];

/** In the order of batches, and then of members. The log has some corrections, and seals carry others. */
export async function findCorrected(
  sql: Sql,
  { stores }: Layout,
  { after, limit }: Slice<CorrectedMember>,
): Promise<CorrectedMember[]> {
  const rows = await sql.query<[string, MemberId]>(
    `SELECT batch, ${memberText('member')} FROM (
       SELECT batch, member FROM ${stores.log} WHERE chain = ${CORRECTIONS}
       UNION
       SELECT (regexp_matches(seal, '"batch":([0-9]+)', 'g'))[1]::bigint, member FROM ${stores.members}
       WHERE strpos(seal, '"corrections":[{') > 0) found
     WHERE $1::bigint IS NULL OR (batch, member) > ($1, $2::uuid) ORDER BY batch, found.member LIMIT $3`,
    [after?.[0] ?? null, after?.[1] ?? null, limit],
  );
  return rows.map(([batch, member]) => [Number(batch), member]);
}
