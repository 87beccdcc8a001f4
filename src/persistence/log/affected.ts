// Finds the members that a snapshot, or the revert of a batch, may change. Too many is only slow; too few is wrong.
import { UNSCOPED, type BatchId, type Snapshot } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import type { Instant } from '../../time/time.js';
import type { Sql } from '../database.js';
import { Bindings } from '../sql/bindings.js';
import { fetchRows } from '../sql/cursor.js';
import { memberText } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';

export type Reach =
  | { kind: 'all' }
  /** Those with an entry of this batch. */
  | { kind: 'batch'; id: BatchId }
  /** Those that a scoped snapshot's chain lists, or that may be in its scope. */
  | { kind: 'scope'; snapshot: Snapshot }
  | Disturbed;

/** Those of which something else is said between a snapshot and the one before it, or which the next one changes. */
export interface Disturbed {
  kind: 'disturbed';
  before: Snapshot;
  snapshot: Snapshot;
  after: Snapshot | undefined;
  /** Where rows have their own times, a repeat wins its ties anew: against later batches, and entries from this time. */
  ties: { from: Instant | null } | null;
}

export async function* affectedMembers(sql: Sql, layout: Layout, reach: Reach): AsyncGenerator<MemberId[]> {
  const bindings = new Bindings();
  const found = selects(layout, reach, bindings).join(' UNION ALL ');
  const query = `SELECT ${memberText('member')} FROM (${found}) found GROUP BY member`;
  for await (const rows of fetchRows<[MemberId]>(sql, query, bindings.values, 10_000)) yield rows.map(([id]) => id);
}

function selects(layout: Layout, reach: Reach, bindings: Bindings): string[] {
  const log = (where: string) => `SELECT member FROM ${layout.stores.log} WHERE ${where}`;
  const members = (where: string) => `SELECT member FROM ${layout.stores.members} WHERE ${where}`;
  const time = (instant: Instant) => bindings.bind(instant, 'timestamptz');
  if (reach.kind === 'batch') return [log(`batch = ${reach.id}`)];
  if (reach.kind === 'disturbed') {
    const { before, snapshot, after, ties } = reach;
    const since = time(before.asOf);
    const entries = [
      `batch = ${snapshot.id}`,
      `(last_time >= ${since}${after ? ` AND first_time <= ${time(snapshot.asOf)}` : ''})`,
      ...(after ? [`batch = ${after.id}`] : []),
      ...(ties ? [`batch > ${before.id}`] : []),
      ...(ties?.from ? [`time >= ${time(ties.from)}`] : []),
    ];
    return [
      log(entries.join(' OR ')),
      members(`sealed_at >= ${since} OR sealed_batch >= ${before.id} OR erased IS NOT NULL`),
    ];
  }

  const scope = reach.kind === 'scope' ? Object.entries(reach.snapshot.scope!) : [];
  const listed = reach.kind === 'scope' ? `chain = ${reach.snapshot.chain}` : '';
  const v = layout.row('v');
  const keyTests = layout.dimension.definition.businessKey.flatMap(({ name }, i) => {
    const value = scope.find(([column]) => column === name)?.[1];
    return value === undefined
      ? []
      : value === null
        ? `${v.key[i]} IS NULL`
        : `${v.key[i]} = $${bindings.values.push(value)}`;
  });
  if (keyTests.length > 0) {
    return [log(listed), `SELECT ${v.member} FROM ${layout.table} v WHERE ${v.known} AND ${keyTests.join(' AND ')}`];
  }
  // A member that ever had the value has its text in the log or in its seal.
  const [longest] = scope.flatMap(([, value]) => value ?? []).sort((a, b) => b.length - a.length);
  if (longest === undefined) return [log('true'), members('seal IS NOT NULL')];
  const text = bindings.bind(JSON.stringify(longest), 'text');
  return [log(`${listed} OR strpos(said, ${text}) > 0`), members(`strpos(seal, ${text}) > 0`)];
}

/** In a packed listing, this stands for an entry that has no hash, and 0 for a member that is left out. */
export const UNHASHED = 1;
const PAGE_ENTRIES = 20_000;

/**
 * The entries of the unscoped snapshots up to this one, oldest first, as pages of a member's 16 bytes and a hash's 8.
 * A member's last is what the snapshot says of it. Finding that here would take a sort of the whole log.
 */
export async function* packedListings(sql: Sql, layout: Layout, { asOf, id }: Snapshot): AsyncGenerator<Buffer> {
  const [largest] = await sql.query(
    `SELECT max((counts -> 'rows' ->> 'received')::int) FROM dimkeeper.batches WHERE dimension_id = $1 AND mode = 'snapshot'`,
    [layout.dimension.id],
  );
  const pages = Math.ceil((Number(largest?.[0]) + 1) / PAGE_ENTRIES);
  await sql.query("SET LOCAL work_mem = '64MB'");
  const query = `WITH pages AS MATERIALIZED (
      SELECT time, batch, string_agg(uuid_send(member) || coalesce(hash, int8send((said IS NOT NULL)::int)), '') AS page
      FROM ${layout.stores.log} WHERE chain = ${UNSCOPED} AND (time, batch) <= ($1::timestamptz, ${id})
      GROUP BY time, batch, (uuid_hash(member) & 2147483647) % ${pages})
    SELECT encode(page, 'base64') FROM pages ORDER BY time, batch`;
  for await (const rows of fetchRows<[string]>(sql, query, [asOf], 64)) {
    for (const [page] of rows) yield Buffer.from(page, 'base64');
  }
}
