import type { Definition, Dimension } from '../../model/definition.js';
import { DimkeeperError } from '../../model/errors.js';
import type { BatchId } from '../../model/log.js';
import { Database, type Sql } from '../database.js';
import { type Edit, journalSql } from '../feeds/edits.js';
import { storedDefinition } from '../formats/stored-definition.js';
import { FORMAT, refuseNewerFormat, upgradeTo } from '../formats/upgrades.js';
import { Layout } from '../table/layout.js';

/** A dimension with the counters that its writers keep. */
export interface DimensionState extends Dimension {
  nextKey: bigint;
  /** The feed position of its latest batch. */
  position: number;
  firstBatch: BatchId | null;
  sealedThrough: BatchId;
  /** Whether any member has been stored. */
  hasMembers: boolean;
  /** The version of its stores. */
  format: number;
}

type StateRow = [string, string, string, string, string, string, string | null, string, string, string, string, string];

const SELECT_STATE = `SELECT id, revision, definition, salt, next_key, position, founding_batch, sealed_through, founded,
  format, collated_keys, merged FROM dimkeeper.dimensions WHERE name = $1`;

/** Unlike FOR UPDATE, this lets other transactions add rows that reference the dimension. */
const LOCK_STATE = `${SELECT_STATE} FOR NO KEY UPDATE`;

async function selectState(sql: Sql, statement: string, name: string): Promise<DimensionState> {
  const [row] = await sql.query<StateRow>(statement, [name]);
  if (!row) throw noSuchDimension(name);
  const [
    id,
    revision,
    definition,
    salt,
    nextKey,
    position,
    firstBatch,
    sealedThrough,
    founded,
    format,
    collated,
    merged,
  ] = row;
  refuseNewerFormat(name, Number(format));
  return {
    id: Number(id),
    name,
    revision: Number(revision),
    definition: storedDefinition(JSON.parse(definition)),
    salt,
    collatedKeys: collated === 't',
    merged: merged === 't',
    nextKey: BigInt(nextKey),
    position: Number(position),
    firstBatch: firstBatch === null ? null : Number(firstBatch),
    sealedThrough: Number(sealedThrough),
    hasMembers: founded === 't',
    format: Number(format),
  };
}

export function noSuchDimension(name: string): DimkeeperError {
  return new DimkeeperError('not_found', {
    detail: `There is no dimension named ${JSON.stringify(name)}.`,
    hint: 'List them with GET /v1/dimensions, or register it with PUT /v1/dimensions/{name}.',
  });
}

/** The dimension as this connection sees it. Outside a transaction, older stores are upgraded first, step by step. */
export async function readDimension(sql: Sql, name: string): Promise<DimensionState> {
  const state = await selectState(sql, SELECT_STATE, name);
  if (state.format === FORMAT || !(sql instanceof Database)) return state;
  await sql.write(async (transaction) => {
    const locked = await selectState(transaction, LOCK_STATE, name);
    if (locked.format < FORMAT) await upgradeTo(transaction, locked, locked.format + 1);
  });
  return readDimension(sql, name);
}

/**
 * Waits for the dimension's other writers, and holds them off until the transaction ends. Readers never wait. Older
 * stores are upgraded as part of the transaction.
 */
export async function lockDimension(sql: Sql, name: string): Promise<DimensionState> {
  const state = await selectState(sql, LOCK_STATE, name);
  if (state.format === FORMAT) return state;
  await upgradeTo(sql, state, state.format + 1);
  return lockDimension(sql, name);
}

/** Null where the name is taken. */
export async function insertDimension(
  sql: Sql,
  { name, definition, salt }: Pick<Dimension, 'name' | 'definition' | 'salt'>,
): Promise<Dimension | null> {
  const [row] = await sql.query<[string]>(
    `INSERT INTO dimkeeper.dimensions (name, revision, definition, salt, next_key, collated_keys)
     VALUES ($1, 1, $2, $3, $4, false)
     ON CONFLICT (name) DO NOTHING RETURNING id`,
    [name, JSON.stringify(definition), salt, definition.surrogateKeys.start ?? '1'],
  );
  if (!row) return null;
  const id = Number(row[0]);
  await sql.query('INSERT INTO dimkeeper.revisions (dimension_id, revision, definition) VALUES ($1, 1, $2)', [
    id,
    JSON.stringify(definition),
  ]);
  return { id, name, revision: 1, definition, salt, collatedKeys: false, merged: false };
}

export async function deleteDimension(sql: Sql, { id }: Dimension): Promise<void> {
  for (const table of ['rejects', 'outputs']) {
    await sql.query(
      `DELETE FROM dimkeeper.${table} WHERE batch_id IN (SELECT id FROM dimkeeper.batches WHERE dimension_id = $1)`,
      [id],
    );
  }
  await sql.query('DELETE FROM dimkeeper.dimensions WHERE id = $1', [id]);
}

/** Every transaction that changes a dimension's rows calls this, with its counters as they now stand. */
export async function saveState(sql: Sql, state: DimensionState, edit: Edit = {}): Promise<void> {
  // Citus commits worker by worker. Readers wait out the commit, so that none sees half of it.
  if (state.definition.table.distribution === 'sharded') await sql.query(`LOCK ${new Layout(state).table}`);
  await sql.query(
    `WITH counted AS (
       UPDATE dimkeeper.dimensions
       SET writes = writes + 1, next_key = $2, founded = $3, founding_batch = $4, sealed_through = $5 WHERE id = $1
       RETURNING id, writes)
     ${journalSql(edit)}`,
    [state.id, state.nextKey.toString(), state.hasMembers, state.firstBatch, state.sealedThrough],
  );
}

/** It holds from the next edit on. `added` are the names of its new columns. */
export async function saveRevision(
  sql: Sql,
  { id, revision, definition }: Dimension,
  sealed: boolean,
  added: string[],
): Promise<void> {
  await sql.query(
    `WITH changed AS (UPDATE dimkeeper.dimensions SET revision = $2, definition = $3 WHERE id = $1 RETURNING writes)
     INSERT INTO dimkeeper.revisions (dimension_id, revision, definition, sealed, edit, added)
     SELECT $1, $2, $3, $4::boolean, writes + 1, $5::text[] FROM changed`,
    [id, revision, JSON.stringify(definition), sealed, added],
  );
}

export async function renameInRevisions(sql: Sql, { id }: Dimension, renames: ReadonlyMap<string, string>) {
  if (renames.size === 0) return;
  await sql.query(
    `UPDATE dimkeeper.revisions SET added = ARRAY(SELECT coalesce($2::jsonb ->> name, name) FROM unnest(added) name)
     WHERE dimension_id = $1 AND added <> '{}'`,
    [id, JSON.stringify(Object.fromEntries(renames))],
  );
}

/** The definitions of those of the dimensions that are registered. */
export async function definitionsOf(sql: Sql, names: string[]): Promise<Map<string, Definition>> {
  const query = 'SELECT name, definition FROM dimkeeper.dimensions WHERE name = ANY ($1)';
  const rows = await sql.query<[string, string]>(query, [names]);
  return new Map(rows.map(([name, definition]) => [name, storedDefinition(JSON.parse(definition))]));
}

/** The attributes of other dimensions that hold this one's business key. */
export async function referencesTo(sql: Sql, name: string): Promise<{ dimension: string; attribute: string }[]> {
  const rows = await sql.query<[string, string]>(
    `SELECT name, attribute ->> 'name'
     FROM dimkeeper.dimensions, json_array_elements(definition -> 'attributes') attribute
     WHERE attribute ->> 'references' = $1 AND name <> $1 ORDER BY 1, 2`,
    [name],
  );
  return rows.map(([dimension, attribute]) => ({ dimension, attribute }));
}

/** Reads a dimension's tables. If it is deleted or redefined meanwhile, that is 404 or another try, and no fault. */
export async function whileDefined<T>(
  database: Database,
  name: string,
  work: (dimension: DimensionState) => Promise<T>,
): Promise<T> {
  for (let dimension = await readDimension(database, name); ;) {
    try {
      return await work(dimension);
    } catch (error) {
      const latest = await readDimension(database, name);
      if (latest.id === dimension.id && latest.revision === dimension.revision) throw error;
      dimension = latest;
    }
  }
}
