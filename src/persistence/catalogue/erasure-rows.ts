import type { Dimension } from '../../model/definition.js';
import type { Erased } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import { fromPostgresTime, type Instant } from '../../time/time.js';
import type { Sql, TextRow } from '../database.js';
import { memberText } from '../sql/sql-text.js';

export interface ErasureRecord extends Erased {
  id: string;
  member: MemberId;
  versions: number;
  erasedBy: string | null;
  erasedAt: Instant;
}

const FIELDS = `id, ${memberText('member')}, attributes, erase_key, versions, erased_by, erased_at`;

function readErasure([id, member, attributes, key, versions, erasedBy, erasedAt]: TextRow): ErasureRecord {
  return {
    id: id!,
    member: member!,
    attributes: JSON.parse(attributes ?? 'null') as string[] | null,
    key: key === 't',
    versions: Number(versions),
    erasedBy: erasedBy ?? null,
    erasedAt: fromPostgresTime(erasedAt!),
  };
}

export async function insertErasure(sql: Sql, { id }: Dimension, erasure: Omit<ErasureRecord, 'id' | 'erasedAt'>) {
  const { member, attributes, key, versions, erasedBy } = erasure;
  const rows = await sql.query(
    `INSERT INTO dimkeeper.erasures (dimension_id, member, attributes, erase_key, versions, erased_by)
     VALUES ($1, $2, $3, $4, $5, $6) RETURNING ${FIELDS}`,
    [id, member, attributes && JSON.stringify(attributes), key, versions, erasedBy],
  );
  return readErasure(rows[0]!);
}

export interface ErasureFilter {
  id?: string;
  member?: MemberId;
  after?: string | null;
  limit?: number;
}

/** Oldest first. */
export async function findErasures(sql: Sql, dimension: Dimension, { id, member, after, limit }: ErasureFilter = {}) {
  const rows = await sql.query(
    `SELECT ${FIELDS} FROM dimkeeper.erasures
     WHERE dimension_id = $1 AND ($2::bigint IS NULL OR id = $2) AND ($3::uuid IS NULL OR member = $3)
       AND ($4::bigint IS NULL OR id > $4)
     ORDER BY id LIMIT $5`,
    [dimension.id, id ?? null, member ?? null, after ?? null, limit ?? null],
  );
  return rows.map(readErasure);
}

export async function deleteErasure(sql: Sql, id: string): Promise<void> {
  await sql.query('DELETE FROM dimkeeper.erasures WHERE id = $1', [id]);
}

export async function setErasedAttributes(sql: Sql, id: string, attributes: readonly string[]): Promise<void> {
  await sql.query('UPDATE dimkeeper.erasures SET attributes = $2 WHERE id = $1', [id, JSON.stringify(attributes)]);
}

/** Those of the members that have an erasure. */
export async function erasedAmong(sql: Sql, members: readonly MemberId[]): Promise<Set<MemberId>> {
  if (members.length === 0) return new Set();
  const query = `SELECT ${memberText('member')} FROM dimkeeper.erasures WHERE member = ANY ($1::uuid[])`;
  return new Set((await sql.query<[MemberId]>(query, [members])).flat());
}
