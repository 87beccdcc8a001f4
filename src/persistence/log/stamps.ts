// The part of the log that holds stamps. A snapshot's are in buckets by the first bits of their members' ids.
import type { Dimension } from '../../model/definition.js';
import type { BatchId, Snapshot, Stamp } from '../../model/log.js';
import { wordAt } from '../../model/member-id.js';
import type { MemberId } from '../../model/version.js';
import { addMicroseconds, type Instant } from '../../time/time.js';
import type { Sql, Transaction } from '../database.js';
import { BinaryRows } from '../sql/binary-rows.js';

// A stamp: the second half of its member's id, and by how many microseconds it comes before the snapshot.
const [ID_BYTES, LEAD_BYTES] = [8, 6];
const STAMP_BYTES = ID_BYTES + LEAD_BYTES;
export const LONGEST_LEAD = 2 ** (8 * LEAD_BYTES) - 1;
/** About 1 kB, which is stored in its row. */
const BUCKET_STAMPS = 80;
const COPY_BYTES = 2 ** 20;

/** One snapshot's stamps. */
export interface StampList {
  count: number;
  /** One of the four 32-bit words of a stamp's member. */
  idWord: (stamp: number, word: number) => number;
  lead: (stamp: number) => number;
}

export async function saveStamps(transaction: Transaction, { id }: Dimension, batch: BatchId, list: StampList) {
  const { count, idWord, lead } = list;
  const shift = 31 - Math.max(0, Math.ceil(Math.log2(count / BUCKET_STAMPS)));
  // Each bucket's stamps are linked through `earlier`.
  const latest = new Int32Array(2 ** (31 - shift)).fill(-1);
  const earlier = new Int32Array(count);
  for (let stamp = 0; stamp < count; stamp++) {
    const bucket = (idWord(stamp, 0) >>> 1) >>> shift;
    earlier[stamp] = latest[bucket]!;
    latest[bucket] = stamp;
  }
  const rows = new BinaryRows('dimkeeper.stamps');
  for (const [bucket, last] of latest.entries()) {
    if (last < 0) continue;
    rows.startRow(4).integer(id);
    rows.bigint(batch).integer(bucket * 2 ** shift);
    const field = rows.field(0);
    for (let stamp = last; stamp >= 0; stamp = earlier[stamp]!) {
      const at = rows.out.skip(STAMP_BYTES);
      rows.out.view.setInt32(at, idWord(stamp, 2));
      rows.out.view.setInt32(at + 4, idWord(stamp, 3));
      rows.out.bytes.writeUIntBE(lead(stamp), at + ID_BYTES, LEAD_BYTES);
    }
    rows.endField(field);
    if (rows.out.length > COPY_BYTES) await rows.flush(transaction);
  }
  await rows.flush(transaction);
}

export async function hasStamps(sql: Sql, { id }: Dimension): Promise<boolean> {
  return (await sql.query('SELECT 1 FROM dimkeeper.stamps WHERE dimension_id = $1 LIMIT 1', [id])).length > 0;
}

/** By member, its stamps in those of the snapshots that are as of its time or later. */
export async function readStamps(
  sql: Sql,
  { id }: Dimension,
  wanted: readonly [member: MemberId, since: Instant][],
  snapshots: readonly Snapshot[],
): Promise<Stamp[][]> {
  const rows = await sql.query<[string, string, string]>(
    `SELECT w.place, s.place, encode(substring(page.stamps FROM position(w.id IN page.stamps) + ${ID_BYTES} FOR ${LEAD_BYTES}), 'hex')
     FROM (SELECT bucket, decode(id, 'hex') AS id, since, place
           FROM unnest($2::int[], $3::text[], $4::text[]) WITH ORDINALITY w (bucket, id, since, place)) w
     JOIN unnest($5::bigint[], $6::text[]) WITH ORDINALITY s (batch, as_of, place) ON s.as_of >= w.since COLLATE "C"
     CROSS JOIN LATERAL (SELECT stamps FROM dimkeeper.stamps
       WHERE dimension_id = $1 AND batch = s.batch AND bucket <= w.bucket ORDER BY bucket DESC LIMIT 1) page
     WHERE position(w.id IN page.stamps) > 0`,
    [
      id,
      wanted.map(([member]) => wordAt(member, 0) >>> 1),
      wanted.map(([member]) => member.slice(-2 * ID_BYTES)),
      wanted.map(([, since]) => since),
      snapshots.map(({ id: batch }) => batch),
      snapshots.map(({ asOf }) => asOf),
    ],
  );
  const stamps = wanted.map((): Stamp[] => []);
  for (const [member, place, lead] of rows) {
    const snapshot = snapshots[Number(place) - 1]!;
    stamps[Number(member) - 1]!.push({ snapshot, time: addMicroseconds(snapshot.asOf, -parseInt(lead, 16)) });
  }
  return stamps;
}

/** Those of one snapshot, or all. */
export async function dropStamps(sql: Sql, { id }: Dimension, batch: BatchId | null = null): Promise<void> {
  await sql.query('DELETE FROM dimkeeper.stamps WHERE dimension_id = $1 AND coalesce(batch = $2, true)', [id, batch]);
}

export async function forgetStampsOf(sql: Sql, { id }: Dimension, member: MemberId): Promise<void> {
  const place = "position(decode($2, 'hex') IN stamps)";
  await sql.query(
    `UPDATE dimkeeper.stamps SET stamps = overlay(stamps PLACING ''::bytea FROM ${place} FOR ${STAMP_BYTES})
     WHERE dimension_id = $1 AND ${place} > 0`,
    [id, member.slice(-2 * ID_BYTES)],
  );
}
