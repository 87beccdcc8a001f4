import type { Sql, TextRow } from '../database.js';

const FETCHED_ROWS = 2000;
let opened = 0;

/** A query's rows, a few at a time, as they were when it began. The transaction may write in between. */
export async function* fetchRows<R extends TextRow>(
  sql: Sql,
  query: string,
  values: unknown[] = [],
  count = FETCHED_ROWS,
): AsyncGenerator<R[]> {
  const cursor = `dk_cursor_${++opened}`;
  // By default a cursor is planned for a reader that stops early.
  await sql.query('SET LOCAL cursor_tuple_fraction = 1');
  await sql.query(`DECLARE ${cursor} NO SCROLL CURSOR FOR ${query}`, values);
  for (;;) {
    const rows = await sql.query<R>(`FETCH ${count} FROM ${cursor}`);
    if (rows.length > 0) yield rows;
    if (rows.length < count) break;
  }
  await sql.query(`CLOSE ${cursor}`);
}
