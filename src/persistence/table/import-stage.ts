import { UNKNOWN_MEMBER } from '../../model/member-id.js';
import type { MemberId, SurrogateKey } from '../../model/version.js';
import type { Sql, Transaction } from '../database.js';
import { findMerges } from '../merges/links.js';
import { BinaryRows, encoderOf } from '../sql/binary-rows.js';
import { fetchRows } from '../sql/cursor.js';
import { copyLine, memberText } from '../sql/sql-text.js';
import type { Layout } from './layout.js';

// A temporary table goes with its transaction, even after a crash.
const STAGE = 'pg_temp.dk_import';
const CLAIMS = 'pg_temp.dk_durable_keys';

export interface StagedRow {
  member: MemberId;
  start: string;
  surrogateKey: SurrogateKey;
  row: number;
}

export async function createImportStage(sql: Sql, { keyType }: Layout): Promise<void> {
  await sql.query(
    `SET LOCAL work_mem = '64MB';
     CREATE TABLE ${STAGE} (member uuid, start timestamptz, surrogate_key ${keyType}, n integer, body text) ON COMMIT DROP;
     CREATE TABLE ${CLAIMS} (durable_key ${keyType}, member uuid, n integer, line integer) ON COMMIT DROP`,
  );
}

export function stageImported<R extends StagedRow>(
  transaction: Transaction,
  { keyType }: Layout,
  rows: readonly R[],
  textOf: (row: R) => string,
): Promise<void> {
  const staged = new BinaryRows(STAGE);
  const key = encoderOf(keyType);
  for (const row of rows) {
    staged.startRow(5).uuid(row.member).timestamp(row.start).value(key, row.surrogateKey).integer(row.row);
    staged.text(textOf(row));
  }
  return staged.flush(transaction);
}

/** The text of each row whose surrogate key an earlier row has, with that row's number. */
export async function rowsRepeatingKeys(sql: Sql, limit: number): Promise<[text: string, first: number][]> {
  const rows = await sql.query<[string, string]>(
    `SELECT s.body, d.first FROM ${STAGE} s
     JOIN (SELECT surrogate_key, min(n) AS first FROM ${STAGE} GROUP BY 1 HAVING count(*) > 1) d USING (surrogate_key)
     WHERE s.n > d.first ORDER BY s.n LIMIT ${limit}`,
  );
  return rows.map(([body, first]) => [body, Number(first)]);
}

/** A member's first row that has this durable key. */
export interface DurableClaim {
  durableKey: SurrogateKey;
  member: MemberId;
  row: number;
  line?: number;
}

export async function stageClaims(transaction: Transaction, claims: readonly DurableClaim[]): Promise<void> {
  const lines = claims.map(({ durableKey, member, row, line }) =>
    copyLine([durableKey, member, String(row), line?.toString() ?? null]),
  );
  if (lines.length > 0) await transaction.copyIn(CLAIMS, lines.join(''));
}

/** Each claim to a durable key that an earlier row has, with that row's number. */
export async function contestedClaims(sql: Sql, limit: number): Promise<[claim: DurableClaim, first: number][]> {
  const rows = await sql.query<[string, string, string, string | null, string]>(
    `SELECT durable_key, ${memberText('c.member')}, c.n, c.line, d.first FROM ${CLAIMS} c
     JOIN (SELECT durable_key, min(n) AS first FROM ${CLAIMS} GROUP BY 1 HAVING count(*) > 1) d USING (durable_key)
     WHERE c.n > d.first ORDER BY c.n LIMIT ${limit}`,
  );
  return rows.map(([durableKey, member, row, line, first]) => [
    { durableKey, member, row: Number(row), line: line === null ? undefined : Number(line) },
    Number(first),
  ]);
}

/** Whole members, a few at a time, each with its rows in the order of their starts and then of their keys. */
export async function* stagedMembers<R extends StagedRow>(sql: Sql, read: (text: string) => R): AsyncGenerator<R[][]> {
  const query = `SELECT body FROM ${STAGE} WHERE member <> '${UNKNOWN_MEMBER}' ORDER BY member, start, surrogate_key`;
  let open: R[] = [];
  for await (const page of fetchRows<[string]>(sql, query)) {
    const members: R[][] = [];
    for (const [body] of page) {
      const row = read(body);
      if (open.length > 0 && open[0]!.member !== row.member) {
        members.push(open);
        open = [];
      }
      open.push(row);
    }
    yield members;
  }
  if (open.length > 0) yield [open];
}

/** Whether nothing at all is stored of any member. */
export async function isEmpty(sql: Sql, layout: Layout): Promise<boolean> {
  const { log, members } = layout.stores;
  // A lifted erasure leaves a row that says nothing.
  const noted = `${members} WHERE inferred OR seal IS NOT NULL OR erased IS NOT NULL`;
  for (const rows of [`${layout.table} v WHERE ${layout.row('v').known}`, log, noted]) {
    if ((await sql.query(`SELECT 1 FROM ${rows} LIMIT 1`)).length > 0) return false;
  }
  return (await findMerges(sql, layout, { limit: 1 })).length === 0;
}
