import { DimkeeperError } from '../model/errors.js';
import type { TablePlace } from '../model/table-place.js';
import { PostgresDatabase } from '../persistence/connections/postgres-database.js';
import { type ConnectionSettings, Database, type LongRead } from '../persistence/database.js';
import { identifier, literal } from '../persistence/sql/sql-text.js';
import { describeTable, isMissingTable, quotedPlace, tableMissing } from '../persistence/user-tables/describe-table.js';
import { type Dialect, failureOf, type OpenTable, selectSql, sourceUnavailable } from './open-table.js';

const POSTGRES: Dialect = {
  name: identifier,
  // Money is printed in the server's locale.
  printed: ({ name, declaredType }) => `t.${identifier(name)}${declaredType === 'money' ? '::numeric' : ''}`,
  value: literal,
  isNull: (field) => `${field} IS NULL`,
  nullsFirst: 'NULLS FIRST',
};

const PRIMARY_KEY = `SELECT attname FROM pg_constraint, unnest(conkey) WITH ORDINALITY k (number, place), pg_attribute
  WHERE conrelid = $1 AND contype = 'p' AND attrelid = conrelid AND attnum = k.number ORDER BY k.place`;

export function readPostgres<T>(
  database: Database,
  place: TablePlace,
  stop: AbortSignal,
  work: (table: OpenTable) => Promise<T>,
): Promise<T> {
  return database.read(async (sql) => work(await openIn(sql, place, inOwnDatabase)), stop);
}

/** Another server, with the session's settings and the watchdog that the service's own has. */
export async function readOtherPostgres<T>(
  connection: ConnectionSettings,
  place: TablePlace,
  stop: AbortSignal,
  work: (table: OpenTable) => Promise<T>,
): Promise<T> {
  const database = new PostgresDatabase(connection);
  let failureOfWork: unknown;
  try {
    return await database.read(async (sql) => {
      const table = await openIn(sql, place, asUnavailable);
      return work(table).catch((error: unknown) => {
        throw (failureOfWork = error);
      });
    }, stop);
  } catch (error) {
    throw error === failureOfWork ? error : asUnavailable(error, place);
  } finally {
    // Saying goodbye to a server that hangs must not hold up the answer.
    database.close().catch(() => undefined);
  }
}

async function openIn(sql: LongRead, place: TablePlace, explained: typeof asUnavailable): Promise<OpenTable> {
  // The rows' snapshot must be taken after the lock: to an older one, a table that was truncated and refilled is empty.
  await sql.query('SET TRANSACTION ISOLATION LEVEL READ COMMITTED');
  await describeTable(sql, place);
  await sql.query(`SELECT FROM ${quotedPlace(place)} LIMIT 0`).catch((error: unknown) => {
    throw isMissingTable(error) ? tableMissing(place) : explained(error, place);
  });
  const { oid, columns } = await describeTable(sql, place);
  return {
    place,
    columns: columns.map((column) => (column.type === 'money' ? { ...column, type: 'numeric' } : column)),
    async primaryKey() {
      const rows = await sql.query<[string]>(PRIMARY_KEY, [oid]).catch((error: unknown) => {
        throw explained(error, place);
      });
      return rows.flat();
    },
    async *rows(selection) {
      try {
        yield* sql.copyOut(selectSql(place, selection, POSTGRES));
      } catch (error) {
        throw explained(error, place);
      }
    },
  };
}

/** The service's own refusals have no cause. */
function asUnavailable(error: unknown, place: TablePlace): unknown {
  return error instanceof DimkeeperError && !error.cause ? error : sourceUnavailable(place, failureOf(error));
}

/** A view may fail in any way, as by a division by zero, and that is no fault of the service. */
function inOwnDatabase(error: unknown, place: TablePlace): unknown {
  const isOfTheDatabase = error instanceof DimkeeperError && ['unavailable', 'forbidden'].includes(error.code);
  return isOfTheDatabase ? error : asUnavailable(error, place);
}
