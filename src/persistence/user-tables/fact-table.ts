// A fact table needs no primary key, so its rows are found again by their part and their `ctid`.
import { DimkeeperError } from '../../model/errors.js';
import type { Value } from '../../model/value.js';
import type { SurrogateKey } from '../../model/version.js';
import type { Sql } from '../database.js';
import { Cursor } from '../sql/cursor.js';
import { allowScans, preferIndexes } from '../sql/session.js';
import { identifier, plainArray, quotedArray } from '../sql/sql-text.js';
import type { UserColumn, UserTable } from './describe-table.js';
import { joinFacts, type PlainJoin } from './join-facts.js';
import type { TablePart } from './table-parts.js';

/** A row's table or partition, its place in that, and then the columns that were asked for. */
export type FactTableRow = [part: string, ctid: string, ...(string | null)[]];

/** The rows whose column is null, or holds one of these keys. */
export interface Suspects {
  column: UserColumn;
  keys: readonly SurrogateKey[];
}

export interface Rewrite {
  part: string;
  ctid: string;
  /** In the order of the table's `outputs`. */
  values: readonly Value[];
  fillsKey: boolean;
  isUnmatched: boolean;
}

export interface SyncCounts {
  keyed: number;
  rekeyed: number;
  unmatched: number;
}

/** Another session has changed a row since it was read. */
export class RowsMoved extends Error {}

const PAGE_ROWS = 5000;

export class FactTable {
  readonly counts: SyncCounts = { keyed: 0, rekeyed: 0, unmatched: 0 };

  /** `parts` are from `partsOf`. */
  constructor(
    private readonly sql: Sql,
    private readonly table: UserTable,
    private readonly parts: ReadonlyMap<string, TablePart>,
    private readonly outputs: readonly UserColumn[],
  ) {}

  /** Keys the rows that `joins` can, and gives the others that are among any of the suspects or, with null, all others. */
  async open(columns: readonly UserColumn[], suspects: readonly Suspects[] | null, joins: readonly PlainJoin[] | null) {
    const { sql } = this;
    // A constant list of the column's own type is hashed, so a table without the index is still read only once.
    const tests = suspects?.map(
      ({ column: { name } }, i) => `${identifier(name)} IS NULL OR ${identifier(name)} = ANY ($${i + 1})`,
    );
    const rows = `FROM ${this.table.quotedName} WHERE (${tests?.join(' OR ') ?? 'true'}) AND xmin <> (SELECT pg_current_xact_id()::xid)`;
    const values = suspects?.map(({ keys }) => plainArray(keys)) ?? [];
    // The statistics may be from when every key was null.
    await (suspects ? preferIndexes : allowScans)(sql);
    if (joins) this.counts.keyed += await joinFacts(sql, this.table, joins);
    const [count] = await sql.query(`SELECT count(*) ${rows}`, values);
    // While a cursor is open, no row that it could see gives up its `ctid` to another. This one is never closed.
    await sql.query('DECLARE dk_rows_stay CURSOR FOR SELECT');
    const selected = ['tableoid', 'ctid', ...columns.map(({ name }) => identifier(name))].join(', ');
    const cursor = await Cursor.open<FactTableRow>(sql, `SELECT ${selected} ${rows}`, values, PAGE_ROWS);
    await allowScans(sql);
    return { count: Number(count![0]), cursor };
  }

  /** Writes those rows that would differ, and counts them. */
  async rewrite(rows: readonly Rewrite[]): Promise<void> {
    const byPart = new Map<string, Rewrite[]>();
    for (const row of rows) (byPart.get(row.part) ?? byPart.set(row.part, []).get(row.part)!).push(row);
    await Promise.all([...byPart].map(([part, own]) => this.rewritePart(part, own)));
  }

  private async rewritePart(part: string, rows: readonly Rewrite[]): Promise<void> {
    const { sql, table, outputs, counts } = this;
    // Through the parent, so that its grants and triggers hold and a row may move. The bounds rule out the other parts.
    const inPart = `f.tableoid = ${part} AND ${this.parts.get(part)?.bounds ?? 'true'}`;
    const ctids = `{"${rows.map(({ ctid }) => ctid).join('","')}"}`;
    const assigned = outputs.map(({ name, plainType }, i) => `${identifier(name)} = dk_${i}::${plainType}`);
    // As the column would hold it, unless that cuts a text short: writing such a text fails, as it should.
    const differs = outputs.map(({ name, type, plainType, declaredType }, i) => {
      const held = `dk_${i}::${type === 'varchar' || type === 'bpchar' ? plainType : declaredType}`;
      return `f.${identifier(name)}::text IS DISTINCT FROM ${held}::text`;
    });
    const given = `unnest($1::tid[], $2::boolean[], $3::boolean[], ${outputs.map((_, i) => `$${i + 4}::text[]`).join(', ')})
      u (dk_ctid, dk_fills, dk_unmatched, ${outputs.map((_, i) => `dk_${i}`).join(', ')})`;
    const values = [
      ctids,
      plainArray(rows.map(({ fillsKey }) => (fillsKey ? 't' : 'f'))),
      plainArray(rows.map(({ isUnmatched }) => (isUnmatched ? 't' : 'f'))),
      ...outputs.map((_, i) => quotedArray(rows.map((row) => row.values[i] ?? null))),
    ];
    const [done] = await sql.query<[string, string, string]>(
      `WITH done AS (
         UPDATE ${table.quotedName} f SET ${assigned.join(', ')} FROM ${given}
         WHERE f.ctid = dk_ctid AND ${inPart} AND (${differs.join(' OR ')}) RETURNING dk_fills, dk_unmatched)
       SELECT count(*), count(*) FILTER (WHERE dk_fills), count(*) FILTER (WHERE dk_unmatched) FROM done`,
      values,
    );
    const [written, keyed, unmatched] = done!.map(Number) as [number, number, number];
    counts.keyed += keyed;
    counts.rekeyed += written - keyed;
    counts.unmatched += unmatched;
    if (written === rows.length) return;
    const [left] = await sql.query(
      `SELECT count(*), min(dk_ctid) FILTER (WHERE ${differs.join(' OR ')})
       FROM ${table.quotedName} f, ${given} WHERE f.ctid = dk_ctid AND ${inPart}`,
      values,
    );
    const [count, refused] = left!;
    if (written + Number(count) < rows.length) throw new RowsMoved();
    if (!refused) return;
    throw new DimkeeperError('constraint_violated', {
      detail: `A trigger or a policy of ${table.quotedName} kept the row at ctid ${refused} from being updated.`,
      hint: "Nothing was changed. Let the service's role update the key columns of every row.",
    });
  }
}
