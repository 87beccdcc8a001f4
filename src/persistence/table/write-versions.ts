import type { Value } from '../../model/value.js';
import type { MemberVersion } from '../../model/version.js';
import type { Instant } from '../../time/time.js';
import type { Sql, Transaction } from '../database.js';
import { BinaryRows, encoderOf, type Encoder } from '../sql/binary-rows.js';
import { hiddenArray, identifier, plainArray, quotedArray } from '../sql/sql-text.js';
import type { Layout } from './layout.js';
import type { TableColumn } from './table-columns.js';

/** A row to update, with the columns in which it changes, as the table holds them. */
export interface Update {
  after: MemberVersion;
  changed: [column: TableColumn, before: Value, after: Value][];
}

const AUDIT_ROLES: TableColumn['role'][] = ['insertedAt', 'updatedAt', 'changedAt'];

export const isAudit = ({ role }: TableColumn): boolean => AUDIT_ROLES.includes(role);

export function updateOf({ columns }: Layout, before: MemberVersion, after: MemberVersion): Update {
  const changed: Update['changed'] = [];
  for (const column of columns) {
    const was = column.write(before, '');
    const is = column.write(after, '');
    if (was !== is) changed.push([column, was, is]);
  }
  return { after, changed };
}

/** The audit columns that an imported row brings, by their role. */
export type Audit = Partial<Record<TableColumn['role'], Value>>;

/** Gathers new rows of the table, and writes them together. */
export class Inserts {
  private readonly rows: BinaryRows;
  private readonly encoders: Encoder[];
  private readonly marked: MemberVersion[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly now: Instant,
  ) {
    // By name, since a changed definition or a user may have added columns in another order.
    this.rows = new BinaryRows(`${layout.table} (${layout.columns.map(({ name }) => identifier(name)).join(', ')})`);
    this.encoders = layout.columns.map(({ sqlType }) => encoderOf(sqlType));
  }

  get size(): number {
    return this.rows.out.length;
  }

  add(version: MemberVersion, audit?: Audit): void {
    const { rows, layout, encoders } = this;
    rows.startRow(encoders.length);
    for (let i = 0; i < encoders.length; i++) {
      const { role, write } = layout.columns[i]!;
      rows.value(encoders[i]!, audit && role in audit ? audit[role]! : write(version, this.now));
    }
    // A row that the `marks` store does not have is a member's first version, and unmarked.
    if (layout.usesMarks && (version.number !== 1 || version.deleted || version.inferred)) this.marked.push(version);
  }

  flush(transaction: Transaction): Promise<unknown> {
    return Promise.all([this.rows.flush(transaction), saveMarks(transaction, this.layout, this.marked.splice(0))]);
  }
}

/** With no `now`, the audit columns stay as they are. */
export function updateVersions(sql: Sql, layout: Layout, updates: Update[], now: Instant | null): Promise<unknown> {
  // A user's unique index on current rows holds at every step if rows are closed before others are opened.
  const opens = ({ after, changed }: Update) => after.to === null && changed.some(([{ role }]) => role === 'validTo');
  const groups = [updates.filter((update) => !opens(update)), updates.filter(opens)];
  const versions = updates.map(({ after }) => after);
  return Promise.all([
    ...groups.map((group) => updateGroup(sql, layout, group, now)),
    saveMarks(sql, layout, versions),
  ]);
}

async function updateGroup(sql: Sql, layout: Layout, updates: Update[], now: Instant | null): Promise<void> {
  const changing = new Set<TableColumn>();
  for (const { changed } of updates) for (const [column] of changed) changing.add(column);
  const stamped = layout.columns.filter(({ role }) => now !== null && (role === 'updatedAt' || role === 'changedAt'));
  if (updates.length === 0 || changing.size + stamped.length === 0) return;
  const columns = layout.columns.filter((column) => changing.has(column));
  const types = ['uuid', layout.keyType, ...columns.map(({ sqlType }) => sqlType.replace(/\(.*| COLLATE.*/, ''))];
  const assignments = [
    ...columns.map(({ name }, i) => `${identifier(name)} = u.c${i + 2}`),
    ...stamped.map(({ name }) => `${identifier(name)} = $${types.length + 1}::timestamptz`),
  ];
  const v = layout.row('v');
  await sql.query(
    `UPDATE ${layout.table} v SET ${assignments.join(', ')}
     FROM unnest(${types.map((type, i) => hiddenArray(i + 1, type)).join(', ')}) u (${types.map((_, i) => `c${i}`).join(', ')})
     WHERE ${v.surrogateKey} = u.c1${layout.sharded ? ` AND ${v.member} = u.c0` : ''}`,
    [
      plainArray(layout.sharded ? updates.map(({ after }) => after.member) : []),
      plainArray(updates.map(({ after }) => after.surrogateKey)),
      ...columns.map((column) => quotedArray(updates.map(({ after }) => column.write(after, '')))),
      ...(stamped.length > 0 ? [now] : []),
    ],
  );
}

async function saveMarks(sql: Sql, layout: Layout, versions: readonly MemberVersion[]): Promise<void> {
  if (!layout.usesMarks || versions.length === 0) return;
  const fields = ['member', 'surrogateKey', 'number', 'deleted', 'inferred'] as const;
  await sql.query(
    `INSERT INTO ${layout.stores.marks}
     SELECT * FROM unnest($1::uuid[], $2::${layout.keyType}[], $3::integer[], $4::boolean[], $5::boolean[])
     ON CONFLICT (member, surrogate_key)
     DO UPDATE SET number = excluded.number, deleted = excluded.deleted, inferred = excluded.inferred`,
    fields.map((field) => plainArray(versions.map((version) => String(version[field])))),
  );
}
