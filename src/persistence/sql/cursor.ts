import { setImmediate as breathe } from 'node:timers/promises';
import type { Sql, TextRow } from '../database.js';

const FIRST_ROWS = 100;
/** A page is soon worked through, so that lookups get their turn and its rows die young. */
const MOST_ROWS = 1000;
const PAGE_CHARACTERS = 2_000_000;
let opened = 0;

/** A query's rows in pages, as they were when it was opened. The transaction may write in between. */
export class Cursor<R extends TextRow> {
  private coming: Promise<R[]> | null = null;
  private asked = 0;

  /** Without a `count`, pages are sized by how wide the rows turn out to be. */
  static async open<R extends TextRow>(sql: Sql, query: string, values: unknown[] = [], count?: number) {
    const name = `dk_cursor_${++opened}`;
    // By default a cursor is planned for a reader that stops early.
    await sql.query('SET LOCAL cursor_tuple_fraction = 1');
    await sql.query(`DECLARE ${name} NO SCROLL CURSOR FOR ${query}`, values);
    return new Cursor<R>(sql, name, count);
  }

  private constructor(
    private readonly sql: Sql,
    private readonly name: string,
    private readonly count: number | undefined,
  ) {
    this.ask(count ?? FIRST_ROWS);
  }

  /** The next page, which is empty at the end. The database prepares the one after it meanwhile. */
  async next(): Promise<R[]> {
    if (!this.coming) return [];
    const rows = await this.coming;
    this.coming = null;
    if (rows.length < this.asked) await this.sql.query(`CLOSE ${this.name}`);
    else {
      this.ask(this.count ?? countAfter(rows));
      // This sends the request, and lets others run even where the page was already here.
      await breathe();
    }
    return rows;
  }

  private ask(count: number): void {
    this.asked = count;
    this.coming = this.sql.query<R>(`FETCH ${count} FROM ${this.name}`);
    // If the reader stops early, the transaction reports a failure.
    this.coming.catch(() => undefined);
  }
}

function countAfter(rows: readonly TextRow[]): number {
  let characters = 1;
  for (const row of rows) for (const field of row) if (field !== null) characters += field.length;
  return Math.min(Math.ceil((rows.length * PAGE_CHARACTERS) / characters), MOST_ROWS);
}

/** The pages of a `Cursor`. */
export async function* fetchRows<R extends TextRow>(
  sql: Sql,
  query: string,
  values: unknown[] = [],
  count?: number,
): AsyncGenerator<R[]> {
  const cursor = await Cursor.open<R>(sql, query, values, count);
  for (let rows; (rows = await cursor.next()).length > 0;) yield rows;
}
