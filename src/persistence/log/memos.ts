// The memo of each source's last snapshot. It is a cache: without it the next snapshot is only slower.
import { setImmediate as breathe } from 'node:timers/promises';
import type { Dimension } from '../../model/definition.js';
import type { BatchId } from '../../model/log.js';
import type { Sql } from '../database.js';

export interface MemoHead {
  chain: number;
  snapshot: BatchId;
  /** Stands for all that decides how a row is read. */
  context: string;
  /** With those that have been dropped. */
  entries: number;
  pages: number;
}

/** More entries, or the positions of earlier ones that no longer hold. */
export interface MemoPage {
  isDrops: boolean;
  bytes: Uint8Array;
}

const PAGES_AT_ONCE = 4;

export async function readMemoHead(sql: Sql, { id }: Dimension, chain: number): Promise<MemoHead | undefined> {
  const [row] = await sql.query<[string, string, string, string]>(
    'SELECT snapshot, context, entries, pages FROM dimkeeper.memos WHERE dimension_id = $1 AND chain = $2',
    [id, chain],
  );
  return row && { chain, snapshot: Number(row[0]), context: row[1], entries: Number(row[2]), pages: Number(row[3]) };
}

export async function* readMemoPages(
  sql: Sql,
  { id }: Dimension,
  { chain, pages }: MemoHead,
): AsyncGenerator<MemoPage> {
  const read = (first: number) =>
    sql.query<[string, string]>(
      `SELECT is_drops, encode(words, 'hex') FROM dimkeeper.memo_pages
       WHERE dimension_id = $1 AND chain = ${chain} AND page >= $2 AND page < $2 + ${PAGES_AT_ONCE} ORDER BY page`,
      [id, first],
    );
  for (let first = 0, coming = read(0); first < pages;) {
    const rows = await coming;
    // The database reads on while these are taken in.
    if ((first += PAGES_AT_ONCE) < pages) (coming = read(first)).catch(() => undefined);
    await breathe();
    for (const [isDrops, hex] of rows) yield { isDrops: isDrops === 't', bytes: Buffer.from(hex, 'hex') };
  }
}

export async function saveMemoPage(
  sql: Sql,
  { id }: Dimension,
  chain: number,
  page: number,
  { isDrops, bytes }: MemoPage,
) {
  await sql.query('INSERT INTO dimkeeper.memo_pages VALUES ($1, $2, $3, $4, $5)', [id, chain, page, isDrops, bytes]);
}

export async function saveMemoHead(
  sql: Sql,
  { id }: Dimension,
  { chain, snapshot, context, entries, pages }: MemoHead,
) {
  await sql.query(
    `INSERT INTO dimkeeper.memos VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (dimension_id, chain) DO UPDATE SET snapshot = $3, context = $4, entries = $5, pages = $6`,
    [id, chain, snapshot, context, entries, pages],
  );
}

/**
 * That of one chain, or all. For a write that changes what the log says of earlier batches, and for an erasure, since
 * a memo has hashes of values.
 */
export async function forgetMemo(sql: Sql, { id }: Dimension, chain?: number): Promise<void> {
  const own = `dimension_id = ${id}${chain === undefined ? '' : ` AND chain = ${chain}`}`;
  await sql.query(`DELETE FROM dimkeeper.memos WHERE ${own}; DELETE FROM dimkeeper.memo_pages WHERE ${own}`);
}
