import type { Instant } from '../../domain/time.js';
import type { Value } from '../../domain/values.js';
import type { MemberVersion } from '../../domain/version.js';
import type { Sql, Transaction } from '../database.js';
import { copyField, hiddenArray, identifier, plainArray } from '../sql-text.js';
import type { Layout } from '../tables/layout.js';
import type { TableColumn } from '../tables/table-columns.js';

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

export function versionLine({ columns }: Layout, version: MemberVersion, now: Instant): string {
  let line = copyField(columns[0]!.write(version, now));
  for (let i = 1; i < columns.length; i++) line += `\t${copyField(columns[i]!.write(version, now))}`;
  return `${line}\n`;
}

/** By name, since a changed definition or a user may have added columns in another order. */
export function copyVersions(transaction: Transaction, { table, columns }: Layout, lines: string): Promise<void> {
  return transaction.copyIn(`${table} (${columns.map(({ name }) => identifier(name)).join(', ')})`, [Buffer.from(lines)]);
}

export async function insertVersions(transaction: Transaction, layout: Layout, versions: MemberVersion[], now: Instant) {
  if (versions.length === 0) return;
  let lines = '';
  for (const version of versions) lines += versionLine(layout, version, now);
  await Promise.all([copyVersions(transaction, layout, lines), saveMarks(transaction, layout, versions.filter(hasMarks))]);
}

/** With no `now`, the audit columns stay as they are. */
export function updateVersions(sql: Sql, layout: Layout, updates: Update[], now: Instant | null): Promise<unknown> {
  // A user's unique index on current rows holds at every step if rows are closed before others are opened.
  const opens = ({ after, changed }: Update) => after.to === null && changed.some(([{ role }]) => role === 'validTo');
  const groups = [updates.filter((update) => !opens(update)), updates.filter(opens)];
  const versions = updates.map(({ after }) => after);
  return Promise.all([...groups.map((group) => updateGroup(sql, layout, group, now)), saveMarks(sql, layout, versions)]);
}

async function updateGroup(sql: Sql, layout: Layout, updates: Update[], now: Instant | null): Promise<void> {
  const changing = new Set(updates.flatMap(({ changed }) => changed.map(([column]) => column)));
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
      plainArray(updates.map(({ after }) => after.member)),
      plainArray(updates.map(({ after }) => after.surrogateKey)),
      ...columns.map((column) => updates.map(({ after }) => column.write(after, ''))),
      ...(stamped.length > 0 ? [now] : []),
    ],
  );
}

/** A row that the `marks` store does not have is a member's first version, and unmarked. */
export const hasMarks = ({ number, deleted, inferred }: MemberVersion): boolean => number !== 1 || deleted || inferred;

export async function saveMarks(sql: Sql, layout: Layout, versions: readonly MemberVersion[]): Promise<void> {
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
