import { MEMBER_COLUMN, valueColumns } from '../../model/definition.js';
import { UNKNOWN_MEMBER } from '../../model/member-id.js';
import type { MemberVersion } from '../../model/version.js';
import { identifier, literal } from '../sql/sql-text.js';
import { operatorClass } from './byte-order.js';
import { MEMBER_STORES, type Layout } from './layout.js';
import type { TableColumn } from './table-columns.js';

export function columnDdl({ name, sqlType, notNull }: TableColumn): string {
  return `${identifier(name)} ${sqlType}${notNull ? ' NOT NULL' : ''}`;
}

/** The statements that make the table and its unknown row. */
export function tableDdl(layout: Layout, now: string): string[] {
  const { columns } = layout.dimension.definition;
  // On Citus a unique constraint must hold the column that the table is sharded on.
  const key = [columns.surrogateKey, ...(layout.sharded ? [MEMBER_COLUMN] : [])].map(identifier);
  const lines = [...layout.columns.map(columnDdl), `PRIMARY KEY (${key.join(', ')})`];
  return [
    // Room on each page lets a version be closed without touching any index.
    `CREATE TABLE ${layout.table} (\n  ${lines.join(',\n  ')}\n) WITH (fillfactor = 90)`,
    ...(layout.sharded ? [distributeDdl(layout.table, MEMBER_COLUMN, 'none')] : []),
    ...unknownRowDdl(layout, now),
  ];
}

function distributeDdl(table: string, column: string, beside: string): string {
  return `SELECT create_distributed_table(${literal(table)}, '${column}', colocate_with => ${literal(beside)})`;
}

/** Puts each member's part of every store on the worker that has its versions. */
export function colocationDdl({ sharded, stores, table }: Layout): string[] {
  return sharded ? MEMBER_STORES.map((store) => distributeDdl(stores[store], 'member', table)) : [];
}

export function currentViewDdl(layout: Layout, columns = layout.columns): string {
  const row = layout.row('v');
  const shown = columns.filter(({ role }) => role !== 'member').map(({ name }) => `v.${identifier(name)}`);
  return `CREATE OR REPLACE VIEW ${layout.currentView} AS\n  SELECT ${shown.join(', ')}\n  FROM ${layout.table} v\n  WHERE ${row.present} AND NOT ${row.deleted}`;
}

export function unknownVersion({ dimension: { definition } }: Layout): MemberVersion | null {
  const { unknown } = definition.surrogateKeys;
  if (unknown === null) return null;
  return {
    member: UNKNOWN_MEMBER,
    key: definition.businessKey.map(() => null),
    surrogateKey: unknown,
    from: definition.history.startOfTime,
    to: definition.history.startOfTime,
    number: null,
    deleted: false,
    inferred: false,
    retired: false,
    durableKey: unknown,
    survivorKey: unknown,
    previousKey: null,
    nextKey: null,
    values: valueColumns(definition).map(({ attribute }) => attribute.unknownValue ?? null),
  };
}

function unknownRowDdl(layout: Layout, now: string): string[] {
  const unknown = unknownVersion(layout);
  if (!unknown) return [];
  const values = layout.columns.map((column) => literal(column.write(unknown, now)));
  return [`INSERT INTO ${layout.table} VALUES (${values.join(', ')})`];
}

/** The first writer runs these once its rows are in, which is several times quicker. The id makes each name fit. */
export function indexesDdl(layout: Layout): string[] {
  const { table, stores } = layout;
  const { id, definition } = layout.dimension;
  const index = (suffix: string, columns: string[]) => {
    const list = [...columns, definition.columns.validFrom]
      .map((name) => identifier(name) + operatorClass(layout, name))
      .join(', ');
    return `CREATE INDEX dk_${id}_${suffix} ON ${table} (${list})`;
  };
  const keyColumns = definition.businessKey.slice(0, 31).map(({ name }) => name);
  return [
    index('member', [MEMBER_COLUMN]),
    index('key', keyColumns),
    `CREATE INDEX d${id}_log_member ON ${stores.log} (member, time)`,
    logTimesIndexDdl(layout),
  ];
}

/** A step between formats, so never changed. It spares each snapshot a scan of the log, and has no row of most snapshots. */
export function logTimesIndexDdl({ stores, dimension: { id } }: Layout): string {
  return `CREATE INDEX IF NOT EXISTS d${id}_log_last_time ON ${stores.log} (last_time) WHERE last_time IS NOT NULL`;
}

/** The statements that make a dimension's stores at format 1. To change them, add an upgrade in `formats`. */
export function storesDdl(layout: Layout): string[] {
  const { stores, keyType, boundType } = layout;
  return [
    `CREATE TABLE ${stores.log} (
      member uuid NOT NULL, batch bigint NOT NULL, time timestamptz NOT NULL, chain bigint,
      first_time timestamptz, last_time timestamptz, hash bytea, said text)`,
    `CREATE INDEX ON ${stores.log} USING brin (batch)`,
    `CREATE TABLE ${stores.members} (
      member uuid PRIMARY KEY, inferred boolean NOT NULL DEFAULT false,
      sealed_at timestamptz, sealed_batch bigint, seal text, checkpoint text, erased text)`,
    `CREATE TABLE ${stores.marks} (
      member uuid, surrogate_key ${keyType}, number integer, deleted boolean NOT NULL, inferred boolean NOT NULL,
      PRIMARY KEY (member, surrogate_key))`,
    `CREATE TABLE ${stores.changes} (
      member uuid NOT NULL, batch bigint NOT NULL, n bigint NOT NULL, surrogate_key ${keyType} NOT NULL,
      op text NOT NULL, changed text)`,
    `CREATE INDEX ON ${stores.changes} (batch, n)`,
    `CREATE INDEX ON ${stores.changes} (member)`,
    `CREATE TABLE ${stores.restatements} (
      member uuid NOT NULL, batch bigint NOT NULL, n bigint NOT NULL, valid_from ${boundType} NOT NULL,
      valid_to ${boundType}, old_key ${keyType} NOT NULL, new_key ${keyType})`,
    `CREATE INDEX ON ${stores.restatements} (batch, n)`,
  ];
}

/** Never cascades: PostgreSQL refuses, naming what a user has built on the table. */
export function dropDdl(layout: Layout): string[] {
  return [
    `DROP VIEW IF EXISTS ${layout.currentView}`,
    `DROP TABLE IF EXISTS ${[layout.table, ...Object.values(layout.stores)].join(', ')}`,
  ];
}
