import { UNKNOWN_MEMBER } from '../../model/member-id.js';
import type { MemberId, SurrogateKey } from '../../model/version.js';
import type { Sql, Transaction } from '../database.js';
import { fetchRows } from '../sql/cursor.js';
import { copyLine, memberText } from '../sql/sql-text.js';
import type { Layout } from './layout.js';

// A temporary table goes with its transaction, even after a crash.
const STAGE = 'pg_temp.dk_import';

export interface StagedRow {
  member: MemberId;
  start: string;
  surrogateKey: SurrogateKey;
  row: number;
}

export async function createImportStage(sql: Sql, { keyType }: Layout): Promise<void> {
  await sql.query(
    `CREATE TABLE ${STAGE} (member uuid, start timestamptz, surrogate_key ${keyType}, n integer, body text) ON COMMIT DROP`,
  );
}

export function stageImported(transaction: Transaction, rows: readonly StagedRow[]): Promise<void> {
  const lines = rows.map((row) =>
    copyLine([row.member, row.start, row.surrogateKey, String(row.row), JSON.stringify(row)]),
  );
  return transaction.copyIn(STAGE, lines.join(''));
}

/** Each row whose surrogate key an earlier row has, with that row's number. */
export async function rowsRepeatingKeys<R>(sql: Sql, limit: number): Promise<[row: R, first: number][]> {
  const rows = await sql.query<[string, string]>(
    `SELECT s.body, d.first FROM ${STAGE} s
     JOIN (SELECT surrogate_key, min(n) AS first FROM ${STAGE} GROUP BY 1 HAVING count(*) > 1) d USING (surrogate_key)
     WHERE s.n > d.first ORDER BY s.n LIMIT ${limit}`,
  );
  return rows.map(([body, first]) => [JSON.parse(body) as R, Number(first)]);
}

/** Whole members, a few at a time, each with its rows in the order of their starts and then of their keys. */
export async function* stagedMembers<R extends StagedRow>(sql: Sql): AsyncGenerator<R[][]> {
  await sql.query("SET LOCAL work_mem = '64MB'");
  const query = `SELECT body FROM ${STAGE} WHERE ${memberText('member')} <> '${UNKNOWN_MEMBER}' ORDER BY member, start, surrogate_key`;
  let open: R[] = [];
  for await (const page of fetchRows<[string]>(sql, query)) {
    const members: R[][] = [];
    for (const [body] of page) {
      const row = JSON.parse(body) as R;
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
  for (const rows of [`${layout.table} v WHERE ${layout.row('v').known}`, log, members]) {
    if ((await sql.query(`SELECT 1 FROM ${rows} LIMIT 1`)).length > 0) return false;
  }
  return true;
}
