import { valueColumns } from '../../model/definition.js';
import type { Sql } from '../database.js';
import { dropRestatementsViewDdl, restatementsViewDdl, restatementsViewName } from '../feeds/restatements-view.js';
import { keysViewDdl, ownKeysView } from '../merges/keys-view.js';
import { identifier, literal } from '../sql/sql-text.js';
import { currentViewDdl } from './ddl.js';
import type { Layout } from './layout.js';
import type { TableColumn } from './table-columns.js';

type Pair = [old: TableColumn | undefined, column: TableColumn];

/** The statements that take a table and its views from one layout to the next. `origins` are by new value column. */
export async function alterDdl(sql: Sql, before: Layout, after: Layout, origins: readonly (number | null)[]) {
  const pairs = pairColumns(before, after, origins);
  const kept = pairs.filter((pair): pair is [TableColumn, TableColumn] => pair[0] !== undefined);
  const added = pairs.flatMap(([old, column]) => (old ? [] : column));
  const retyped = kept.filter(([old, column]) => old.sqlType !== column.sqlType);
  const renames = kept
    .filter(([old, column]) => old.name !== column.name)
    .map(([old, { name }]) => [old.name, name] as const);
  const alter = (action: string) => `ALTER TABLE ${after.table} ${action}`;

  // A view can only gain columns at its end, and cannot stand on a column whose type changes.
  const viewOrder = await columnsOf(sql, before.currentView);
  const placeOf = ([old]: Pair) =>
    old && viewOrder.includes(old.name) ? viewOrder.indexOf(old.name) : viewOrder.length;
  const shown = pairs.toSorted((a, b) => placeOf(a) - placeOf(b)).map(([, column]) => column);
  const remakesView = retyped.length > 0 || viewOrder.length === 0;
  const remakesFeed = retyped.some(([{ role }]) => role === 'key');
  const feedView = after.inSchema(restatementsViewName(after.dimension.definition));
  const keysView = remakesFeed ? await ownKeysView(sql, before) : null;
  const viewChanges = remakesView || added.length > 0 || before.row('v').present !== after.row('v').present;

  return [
    ...(remakesView ? [`DROP VIEW IF EXISTS ${before.currentView}`] : renameDdl(`VIEW ${before.currentView}`, renames)),
    ...(remakesFeed ? [dropRestatementsViewDdl(before)] : []),
    ...(keysView ? [`DROP VIEW ${keysView}`] : []),
    ...renameDdl(`TABLE ${before.table}`, renames),
    ...(retyped.length > 0 ? [alter(retyped.map(([old, column]) => retypeAction(after, old, column)).join(', '))] : []),
    ...added.map(({ name, sqlType }) => alter(`ADD COLUMN ${identifier(name)} ${sqlType}`)),
    ...fillDdl(before, after, added),
    ...added.filter(({ notNull }) => notNull).map(({ name }) => alter(`ALTER COLUMN ${identifier(name)} SET NOT NULL`)),
    ...(viewChanges ? [currentViewDdl(after, shown)] : []),
    ...(remakesView ? await grantsOn(sql, before.currentView, new Map(renames)) : []),
    ...(remakesFeed ? [restatementsViewDdl(after), ...(await grantsOn(sql, feedView, new Map()))] : []),
    ...(keysView ? [keysViewDdl(after)!, ...(await grantsOn(sql, keysView, new Map()))] : []),
  ];
}

export function retypesColumns(before: Layout, after: Layout, origins: readonly (number | null)[]): boolean {
  return pairColumns(before, after, origins).some(([old, { sqlType }]) => old && old.sqlType !== sqlType);
}

export function addedColumns(before: Layout, after: Layout, origins: readonly (number | null)[]): string[] {
  return pairColumns(before, after, origins).flatMap(([old, { name }]) => (old ? [] : name));
}

/** Changes nothing, but takes the view's lock before the table's, as its readers do. `LOCK` would take both at once. */
export function holdViewDdl({ currentView, sharded }: Layout): string[] {
  return sharded ? [] : [`ALTER VIEW IF EXISTS ${currentView} RESET (check_option)`];
}

function pairColumns(before: Layout, after: Layout, origins: readonly (number | null)[]): Pair[] {
  const oldValues = before.columns.filter(({ role }) => role === 'value');
  const names = valueColumns(after.dimension.definition).map(({ name }) => name);
  return after.columns.map((column) => [
    column.role === 'value'
      ? oldValues[origins[names.indexOf(column.name)] ?? -1]
      : before.columns.find(({ role, name }) => role === column.role && name === column.name),
    column,
  ]);
}

/** Where one column takes another's name, all go by way of a name that is free. */
function renameDdl(relation: string, renames: readonly (readonly [string, string])[]): string[] {
  const rename = (from: string, to: string) =>
    `ALTER ${relation} RENAME COLUMN ${identifier(from)} TO ${identifier(to)}`;
  if (!renames.some(([, to]) => renames.some(([from]) => from === to)))
    return renames.map(([from, to]) => rename(from, to));
  return [
    ...renames.map(([from], i) => rename(from, `dk_renaming_${i}`)),
    ...renames.map(([, to], i) => rename(`dk_renaming_${i}`, to)),
  ];
}

function retypeAction({ dimension }: Layout, old: TableColumn, { name, sqlType }: TableColumn): string {
  const column = identifier(name);
  const action = `ALTER COLUMN ${column} TYPE ${sqlType}`;
  if (sqlType === 'timestamptz')
    return `${action} USING ${column}::timestamp AT TIME ZONE ${literal(dimension.definition.history.timeZone)}`;
  // Retired rows keep what this gives, so it spells a time as the API does.
  if (old.sqlType === 'timestamptz') return `${action} USING (to_jsonb(${column} AT TIME ZONE 'UTC') #>> '{}') || 'Z'`;
  const isText = (type: string) => /^(text|varchar)/.test(type);
  return isText(sqlType) && !isText(old.sqlType) ? `${action} USING ${column}::text` : action;
}

/** New flags and numbers take what the old layout knew of each row. */
function fillDdl(before: Layout, after: Layout, added: TableColumn[]): string[] {
  const v = before.row('v');
  const [yes, no] = after.dimension.definition.history.flags.map((flag) => literal(String(flag)));
  const flag = (holds: string, type: string) => `(CASE WHEN ${holds} THEN ${yes} ELSE ${no} END)::${type}`;
  const holds: Partial<Record<TableColumn['role'], string>> = {
    current: `${v.to} IS NULL`,
    retired: `${v.known} AND NOT ${v.standing}`,
    deleted: v.deleted,
    inferred: v.inferred,
  };
  const assignments = added.flatMap(({ role, name, sqlType }) => {
    if (role === 'version') return `${identifier(name)} = CASE WHEN ${v.standing} THEN ${v.number} END`;
    return holds[role] ? `${identifier(name)} = ${flag(holds[role], sqlType)}` : [];
  });
  return assignments.length > 0 ? [`UPDATE ${after.table} v SET ${assignments.join(', ')}`] : [];
}

async function columnsOf(sql: Sql, relation: string): Promise<string[]> {
  const rows = await sql.query<[string]>(
    'SELECT attname FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 ORDER BY attnum',
    [relation],
  );
  return rows.map(([name]) => name);
}

/** The statements that give a view its grants again, on the whole and on single columns. */
async function grantsOn(sql: Sql, view: string, renames: ReadonlyMap<string, string>): Promise<string[]> {
  const rows = await sql.query<[string, string | null, string, string]>(
    `SELECT privilege_type, granted.name, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, is_grantable
     FROM (SELECT NULL AS name, relacl AS acl FROM pg_class WHERE oid = to_regclass($1)
           UNION ALL SELECT attname, attacl FROM pg_attribute WHERE attrelid = to_regclass($1)) granted, aclexplode(acl)
     WHERE grantee <> (SELECT relowner FROM pg_class WHERE oid = to_regclass($1))`,
    [view],
  );
  return rows.map(([privilege, column, grantee, grantable]) => {
    const only = column === null ? '' : ` (${identifier(renames.get(column) ?? column)})`;
    return `GRANT ${privilege}${only} ON ${view} TO ${grantee}${grantable === 't' ? ' WITH GRANT OPTION' : ''}`;
  });
}
