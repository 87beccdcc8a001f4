import type { Snapshot } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import type { Affected, EntryFilter, SealFilter } from '../../processing/shortcut.js';
import type { Sql } from '../database.js';
import { Bindings } from '../sql/bindings.js';
import { fetchRows } from '../sql/cursor.js';
import { identifier, memberText } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';

export async function* affectedMembers(sql: Sql, layout: Layout, affected: Affected): AsyncGenerator<MemberId[]> {
  const bindings = new Bindings();
  const found = searches(layout, affected, bindings).map(({ member, rows }) => `SELECT ${member} FROM ${rows}`);
  const query = `SELECT ${memberText('member')} FROM (${found.join(' UNION ALL ')}) found GROUP BY member`;
  for await (const rows of fetchRows<[MemberId]>(sql, query, bindings.values, 10_000)) yield rows.map(([id]) => id);
}

/** The same as a test of one member. The planner either probes for it, or reads each store once. */
export function isAffectedSql(layout: Layout, affected: Affected, wanted: string, bindings: Bindings): string {
  const found = searches(layout, affected, bindings);
  return `(${found.map(({ member, rows }) => `EXISTS (SELECT FROM ${rows} AND ${member} = ${wanted})`).join(' OR ')})`;
}

type Conditions<Filter> = Record<keyof Filter, (parameter: string) => string>;

const ENTRY: Conditions<EntryFilter> = {
  batch: (id) => `batch = ${id}`,
  afterBatch: (id) => `batch > ${id}`,
  notBatch: (id) => `batch <> ${id}`,
  chain: (id) => `chain = ${id}`,
  fromTime: (time) => `time >= ${time}`,
  untilTime: (time) => `time <= ${time}`,
  speaksFrom: (time) => `last_time >= ${time}`,
  speaksUntil: (time) => `first_time <= ${time}`,
  holds: (value) => `strpos(said, ${value}) > 0`,
};

const SEAL: Conditions<SealFilter> = {
  fromTime: (time) => `sealed_at >= ${time}`,
  fromBatch: (id) => `sealed_batch >= ${id}`,
  holds: (value) => `strpos(seal, ${value}) > 0`,
};

/** `rows` is a table with its WHERE clause. */
function searches(layout: Layout, { entries, seals = [], erased, keyParts }: Affected, bindings: Bindings) {
  const parameter = (value: unknown) => `$${bindings.values.push(value)}`;
  const allOf = <Filter extends object>(conditions: Conditions<Filter>, filter: Filter) =>
    Object.entries(filter)
      .filter(([, value]) => value !== undefined)
      // The stores spell values as JSON.
      .map(([name, value]) =>
        conditions[name as keyof Filter](parameter(name === 'holds' ? JSON.stringify(value) : value)),
      )
      .join(' AND ') || 'true';
  const states = seals.map((filter) => `seal IS NOT NULL AND ${allOf(SEAL, filter)}`);
  if (erased) states.push('erased IS NOT NULL');
  const parts = Object.entries(keyParts ?? {}).map(
    ([name, value]) => `k.${identifier(name)} ${value === null ? 'IS NULL' : `= ${parameter(value)}`}`,
  );
  const k = layout.row('k');
  const inStore = (store: string, anyOf: string[]) => ({
    member: 's.member',
    rows: `${store} s WHERE (${anyOf.join(' OR ')})`,
  });
  const found = [
    inStore(
      layout.stores.log,
      entries.map((filter) => allOf(ENTRY, filter)),
    ),
  ];
  if (states.length > 0) found.push(inStore(layout.stores.members, states));
  if (keyParts) found.push({ member: k.member, rows: `${layout.table} k WHERE ${k.known} AND ${parts.join(' AND ')}` });
  return found;
}

/** In a packed listing, this stands for an entry that has no hash, and 0 for a member that is left out. */
export const UNHASHED = 1;
const PAGE_ENTRIES = 20_000;

/**
 * The entries of the snapshots of its chain up to this one, oldest first, as pages of a member's 16 bytes and a hash's 8.
 * A member's last is what the snapshot says of it. Finding that here would take a sort of the whole log.
 */
export async function* packedListings(sql: Sql, layout: Layout, { asOf, id, chain }: Snapshot): AsyncGenerator<Buffer> {
  const [largest] = await sql.query(
    `SELECT max((counts -> 'rows' ->> 'received')::int) FROM dimkeeper.batches WHERE dimension_id = $1 AND mode = 'snapshot'`,
    [layout.dimension.id],
  );
  const pages = Math.ceil((Number(largest?.[0]) + 1) / PAGE_ENTRIES);
  await sql.query("SET LOCAL work_mem = '64MB'");
  const query = `WITH pages AS MATERIALIZED (
      SELECT time, batch, string_agg(uuid_send(member) || coalesce(hash, int8send((said IS NOT NULL)::int)), '') AS page
      FROM ${layout.stores.log} WHERE chain = ${chain} AND (time, batch) <= ($1::timestamptz, ${id})
      GROUP BY time, batch, (uuid_hash(member) & 2147483647) % ${pages})
    SELECT encode(page, 'base64') FROM pages ORDER BY time, batch`;
  for await (const rows of fetchRows<[string]>(sql, query, [asOf], 64)) {
    for (const [page] of rows) yield Buffer.from(page, 'base64');
  }
}
