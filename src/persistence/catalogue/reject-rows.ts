import type { Dimension } from '../../model/definition.js';
import type { Reject, RowCode } from '../../model/errors.js';
import type { BatchId } from '../../model/log.js';
import type { MemberId } from '../../model/version.js';
import type { Sql, Transaction } from '../database.js';
import { copyLine } from '../sql/sql-text.js';

/** A message may quote a value, so none is kept for a member that is erased. */
export const ERASED_MESSAGE = 'The message was erased with its member.';

const UNOWNED_MESSAGE = 'The message was erased, since the row may be that of an erased member.';

export interface MemberReject extends Reject {
  member: MemberId | null;
}

export async function saveRejects(transaction: Transaction, batch: BatchId, rejects: readonly MemberReject[]) {
  if (rejects.length === 0) return;
  const lines = rejects.map(({ row, line, column, code, message, member }) =>
    copyLine([String(batch), String(row), line?.toString() ?? null, column, code, message, member]),
  );
  await transaction.copyIn('dimkeeper.rejects', lines.join(''));
  const files = rejects.flatMap(({ row, file }) =>
    file === undefined ? [] : copyLine([String(batch), String(row), file]),
  );
  if (files.length > 0) await transaction.copyIn('dimkeeper.reject_files', files.join(''));
  await transaction.query(
    `UPDATE dimkeeper.rejects SET message = $2 WHERE batch_id = $1 AND "row" = ANY ($3::bigint[]) AND EXISTS (
       SELECT FROM dimkeeper.erasures e WHERE e.member = rejects.member)`,
    [batch, ERASED_MESSAGE, rejects.map(({ row }) => row)],
  );
}

/** Also blanks the dimension's rejects that name no member, unless they only say that something is missing. */
export async function blankRejects(sql: Sql, { id }: Dimension, member: MemberId): Promise<void> {
  await sql.query('UPDATE dimkeeper.rejects SET message = $2 WHERE member = $1', [member, ERASED_MESSAGE]);
  await sql.query(
    `UPDATE dimkeeper.rejects r SET message = $2 FROM dimkeeper.batches b
     WHERE b.dimension_id = $1 AND (b.counts -> 'rows' ->> 'rejected')::bigint > 0 AND r.batch_id = b.id
       AND r.member IS NULL AND r.code NOT IN ('missing_key', 'missing_value') AND r.message <> $2`,
    [id, UNOWNED_MESSAGE],
  );
}

export async function readRejects(sql: Sql, batch: BatchId, afterRow: string, limit: number): Promise<Reject[]> {
  const rows = await sql.query<[string, string | null, string | null, RowCode, string, string | null]>(
    `SELECT "row", line, "column", code, message, file
     FROM dimkeeper.rejects LEFT JOIN dimkeeper.reject_files USING (batch_id, "row")
     WHERE batch_id = $1 AND "row" > $2::bigint ORDER BY "row" LIMIT $3`,
    [batch, afterRow, limit],
  );
  return rows.map(([row, line, column, code, message, file]) => ({
    row: Number(row),
    line: line === null ? undefined : Number(line),
    file: file ?? undefined,
    column,
    code,
    message,
  }));
}
