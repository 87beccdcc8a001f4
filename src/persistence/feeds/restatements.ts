import type { BusinessKey } from '../../model/value.js';
import type { Restatement } from '../../model/version.js';
import type { Sql } from '../database.js';
import { linkedKeys } from '../merges/links.js';
import type { Layout } from '../table/layout.js';
import { pageOfBlocks, restatementFields } from './blocks.js';
import { splitKeys, withBusinessKey } from './record-keys.js';

/** A place in a feed: after record `n` of the batch at `position` or, with no `n`, after that whole batch. */
export interface FeedCursor {
  position: number;
  n?: number;
}

export interface StoredRestatement extends Restatement, Required<FeedCursor> {
  batch: string;
  key: BusinessKey;
}

type RestatementRow = [string, string, string, string, string | null, string, string | null, string | null];

/** In commit order, from after a place up to and including the batch at position `through`. */
export async function readRestatements(
  sql: Sql,
  layout: Layout,
  { after, through, limit }: { after: FeedCursor; through: number; limit: number },
): Promise<StoredRestatement[]> {
  const last = 'CASE WHEN b.position = $2 THEN $3::bigint ELSE -1 END';
  const unread = `r.batch = b.id AND r.n > ${last}`;
  const inBlocks = pageOfBlocks(layout, 'restatements', { batch: 'b.id', after: last, limit: '$5' });
  // A page reads no more of a large batch than it needs, except on Citus, which cannot limit a lateral subquery.
  const records = layout.sharded
    ? `JOIN ${layout.stores.restatements} r ON ${unread}`
    : `CROSS JOIN LATERAL ((SELECT * FROM ${layout.stores.restatements} r WHERE ${unread} ORDER BY n LIMIT $5)
        UNION ALL (SELECT NULL::uuid, ${restatementFields(layout)} ${inBlocks})) r`;
  const page = `SELECT b.position, r.n, r.batch, r.valid_from, r.valid_to, r.old_key, r.new_key, r.member
    FROM dimkeeper.batches b ${records}
    WHERE b.dimension_id = $1 AND b.position BETWEEN $2 AND $4
    ORDER BY b.position, r.n LIMIT $5`;
  const rows = await sql.query(withBusinessKey(layout, page, 'old_key', 'page.position, page.n'), [
    layout.dimension.id,
    after.n === undefined ? after.position + 1 : after.position,
    after.n ?? -1,
    through,
    limit,
  ]);
  const found = splitKeys<RestatementRow>(layout, rows);
  const memberOf = (uuid: string | null) => uuid?.replaceAll('-', '') ?? '';
  // The old key of a lookup that was led on is another member's.
  const linked = await linkedKeys(
    sql,
    layout,
    found.flatMap(([, row]) => memberOf(row[7]) || []),
  );
  return found.map(([key, [position, n, batch, from, to, oldKey, newKey, member]]) => ({
    position: Number(position),
    n: Number(n),
    batch,
    key: linked.get(memberOf(member)) ?? key,
    from: layout.readBound(from),
    to: to === null ? null : layout.readBound(to),
    oldSurrogateKey: oldKey,
    newSurrogateKey: newKey,
  }));
}

/** The highest position that any dimension's feed has reached. */
export async function lastPosition(sql: Sql): Promise<number> {
  const [row] = await sql.query('SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM dimkeeper.feed_positions');
  return Number(row?.[0]);
}
