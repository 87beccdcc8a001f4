import { randomBytes } from 'node:crypto';
import type { Definition, Dimension } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import type { Reach } from '../model/reach.js';
import {
  definitionsOf,
  deleteDimension,
  type DimensionState,
  insertDimension,
  lockDimension,
  referencesTo,
} from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';
import {
  dropRestatementsViewDdl,
  restatementsViewDdl,
  restatementsViewName,
} from '../persistence/feeds/restatements-view.js';
import { dropStamps } from '../persistence/log/stamps.js';
import { ownKeysView } from '../persistence/merges/keys-view.js';
import { runAll, transactionTime } from '../persistence/sql/session.js';
import { colocationDdl, currentViewDdl, dropDdl, storesDdl, tableDdl } from '../persistence/table/ddl.js';
import { Exclusive } from '../persistence/table/exclusive.js';
import { sequenceAccess } from '../persistence/table/key-queries.js';
import { Layout } from '../persistence/table/layout.js';
import { hasCitus, lockRegistration, schemaDdl, takenNames } from '../persistence/table/relations.js';
import { fromPostgresTime } from '../time/time.js';
import { checkReferences, listReferrers } from './references.js';

interface Registered {
  dimension: Dimension;
  ddl: string[];
}

/** Makes a dimension's table, views and stores. Null where another request has registered the name first. */
export async function register(sql: Sql, name: string, definition: Definition): Promise<Registered | null> {
  await lockRegistration(sql);
  return (await canRegister(sql, name, definition)) ? create(sql, name, definition) : null;
}

/**
 * For a transaction that goes on for long and is rolled back. A registration would wait for any name that it took, with
 * the lock held, so it is stored under one that nobody wants.
 */
export async function registerOnTrial(sql: Sql, name: string, definition: Definition): Promise<DimensionState> {
  if (!(await canRegister(sql, name, definition))) throw alreadyRegistered(name);
  const alias = `trial_${randomBytes(16).toString('hex')}`;
  await create(sql, alias, { ...definition, table: { ...definition.table, schema: 'dimkeeper', name: alias } });
  return { ...(await lockDimension(sql, alias)), name };
}

export function alreadyRegistered(name: string): DimkeeperError {
  return new DimkeeperError('table_exists', {
    detail: `There is already a dimension named ${JSON.stringify(name)}.`,
    hint: 'Choose another name. To try a file on that dimension, load it with dryRun=true.',
  });
}

/** False where the name is taken. It throws at any other obstacle. */
async function canRegister(sql: Sql, name: string, definition: Definition): Promise<boolean> {
  // The insert would find this out too, but only after waiting for that dimension's writers, with the lock held.
  if ((await definitionsOf(sql, [name])).has(name)) return false;
  await checkNamesAreFree(sql, definition);
  await checkReferences(sql, name, definition);
  await checkSequence(sql, definition);
  await checkDistribution(sql, definition);
  return true;
}

async function create(sql: Sql, name: string, definition: Definition): Promise<Registered | null> {
  const dimension = await insertDimension(sql, { name, definition, salt: randomBytes(16).toString('hex') });
  if (!dimension) return null;
  const layout = new Layout(dimension);
  const table = [
    ...(await schemaDdl(sql, definition.table.schema)),
    ...tableDdl(layout, fromPostgresTime(await transactionTime(sql))),
  ];
  const views = [currentViewDdl(layout), restatementsViewDdl(layout)];
  await runAll(sql, [...table, ...storesDdl(layout), ...colocationDdl(layout)]);
  // The stores are at format 1, and this upgrades them.
  await lockDimension(sql, name);
  await runAll(sql, views);
  return { dimension, ddl: [...table, ...views] };
}

/** Never cascades: whatever else depends on the dimension blocks this, and is named. */
export async function unregister(sql: Sql, dimension: Dimension, reach: Reach, lockSeconds: number): Promise<void> {
  const layout = new Layout(dimension);
  const tables = [layout.table, ...Object.values(layout.stores)];
  const keysView = await ownKeysView(sql, layout);
  const views = [dropRestatementsViewDdl(layout), ...(keysView ? [`DROP VIEW ${keysView}`] : [])];
  await new Exclusive(sql, lockSeconds).run(tables, [...views, ...dropDdl(layout)]);

  await lockRegistration(sql);
  const referrers = await referencesTo(sql, dimension.name);
  if (referrers.length > 0) {
    throw new DimkeeperError('in_use', {
      detail: `These attributes refer to the dimension ${dimension.name}: ${listReferrers(referrers, reach)}.`,
      hint: 'Nothing was changed. Remove `references` from them, or delete their dimensions first.',
    });
  }
  await dropStamps(sql, dimension);
  await deleteDimension(sql, dimension);
}

/** The names that a dimension takes in its schema. */
export function relationNames(definition: Definition): string[] {
  const { name } = definition.table;
  return [name, `${name}_current`, restatementsViewName(definition)];
}

async function checkNamesAreFree(sql: Sql, definition: Definition): Promise<void> {
  const { schema } = definition.table;
  const taken = await takenNames(sql, schema, relationNames(definition));
  if (taken.length === 0) return;
  throw new DimkeeperError('table_exists', {
    detail: `The schema ${JSON.stringify(schema)} already has ${taken.map((n) => JSON.stringify(n)).join(' and ')}.`,
    hint: 'Choose another `table.name` or `table.schema`. To take over an existing table, rename it, register the dimension, and send its rows to POST /v1/dimensions/{name}/import.',
  });
}

async function checkDistribution(sql: Sql, { table }: Definition): Promise<void> {
  if (table.distribution === 'local' || (await hasCitus(sql))) return;
  throw new DimkeeperError('invalid_definition', {
    detail: 'table.distribution is "sharded", but the database does not have the Citus extension.',
    hint: 'Set it to "local", or point DATABASE_URL at a Citus coordinator after CREATE EXTENSION citus.',
  });
}

async function checkSequence(sql: Sql, { surrogateKeys: { sequence } }: Definition): Promise<void> {
  if (sequence === undefined) return;
  const access = await sequenceAccess(sql, sequence);
  if (access === 'usable') return;
  const [problem, hint] =
    access === 'missing'
      ? [
          'does not exist outside the schema dimkeeper',
          'Create it, and name it as in SQL, with its schema: "public.customer_keys".',
        ]
      : ['may not be used by the service', "Grant USAGE on it to the service's database role."];
  throw new DimkeeperError('invalid_definition', {
    detail: `surrogateKeys.sequence: the sequence ${JSON.stringify(sequence)} ${problem}.`,
    hint,
  });
}

/** A sequence may be any dimension's, and an import moves it on for good. */
export function checkSequenceReached(
  { surrogateKeys }: Definition,
  standing: Definition | undefined,
  reach: Reach,
): void {
  const isNew = surrogateKeys.sequence !== undefined && surrogateKeys.sequence !== standing?.surrogateKeys.sequence;
  if (isNew && reach.patterns) throw reach.refusal('A sequence in surrogateKeys.sequence');
}
