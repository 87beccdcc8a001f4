import type { Duplex } from 'node:stream';
import { type Connection, createConnection } from 'mysql2';
import { DimkeeperError } from '../model/errors.js';
import type { TablePlace } from '../model/table-place.js';
import type { ConnectionSettings } from '../persistence/database.js';
import { copyLine } from '../persistence/sql/sql-text.js';
import { tableMissing } from '../persistence/user-tables/describe-table.js';
import { MYSQL, mysqlColumn, mysqlPrinter } from './mysql-columns.js';
import { failureOf, type OpenTable, selectSql, type SourceColumn, sourceUnavailable } from './open-table.js';

type MysqlRow = (string | Buffer | null)[];

const PIECE_CHARACTERS = 2 ** 16;
/** No such table, and no such database. */
const MISSING = ['ER_NO_SUCH_TABLE', 'ER_BAD_DB_ERROR'];

/** Values are read in UTC, names and texts are quoted in one known way, and no limit of the server's drops rows. */
const SESSION = `SET NAMES utf8mb4, time_zone = '+00:00', sql_select_limit = 18446744073709551615,
  sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', ''), net_write_timeout = 600`;

/** One connection. Once it has failed or was stopped, so does whatever waits for it. */
class Session {
  private readonly connection: Connection;
  private readonly ended = new AbortController();
  /** Whether anything has come since this was last cleared. */
  hasSpoken = false;

  constructor({ url, silenceSeconds }: ConnectionSettings) {
    this.connection = createConnection({
      uri: url,
      connectTimeout: silenceSeconds * 1000,
      flags: ['-LOCAL_FILES', '-MULTI_STATEMENTS'],
      rowsAsArray: true,
      supportBigNumbers: true,
      bigNumberStrings: true,
      dateStrings: true,
      jsonStrings: true,
      enableKeepAlive: true,
    });
    // The driver tells only the connection of its loss, and would leave a stream of rows waiting.
    this.connection.on('error', (error: Error) => this.end(error));
  }

  async *stream(statement: string): AsyncGenerator<MysqlRow[]> {
    const { signal } = this.ended;
    signal.throwIfAborted();
    const rows = this.connection.query(statement).stream({ highWaterMark: 100 });
    const fail = () => rows.destroy(signal.reason as Error);
    signal.addEventListener('abort', fail);
    try {
      for await (const first of rows) {
        const page = [first as MysqlRow];
        while (rows.readableLength > 0) page.push(rows.read() as MysqlRow);
        this.hasSpoken = true;
        yield page;
      }
      signal.throwIfAborted();
    } finally {
      signal.removeEventListener('abort', fail);
    }
  }

  async query(statement: string): Promise<string[][]> {
    const rows = [];
    // A statement without rows gives one object.
    for await (const page of this.stream(statement)) rows.push(...page.filter(Array.isArray));
    return rows.map((row) => row.map(String));
  }

  end(reason?: unknown): void {
    this.ended.abort(reason);
    this.connection.destroy();
    // The driver only half closes the socket, and a server that hangs never closes the other half.
    (this.connection as unknown as { stream: Duplex }).stream.destroy();
  }
}

/** Tells a server that hangs from a statement that is long, by asking on a new connection. */
function watch(session: Session, settings: ConnectionSettings, onSilence: () => void): NodeJS.Timeout {
  return setInterval(() => {
    if (session.hasSpoken) return void (session.hasSpoken = false);
    const probe = new Session(settings);
    const giveUp = setTimeout(() => probe.end(), settings.silenceSeconds * 500).unref();
    probe
      .query('SELECT 1')
      // A refusal, as of one connection too many, is an answer too.
      .catch((error: { sqlMessage?: string }) => error.sqlMessage ?? onSilence())
      .finally(() => {
        clearTimeout(giveUp);
        probe.end();
      });
  }, settings.silenceSeconds * 500);
}

/** MySQL or MariaDB. */
export async function readMysql<T>(
  settings: ConnectionSettings,
  place: TablePlace,
  stop: AbortSignal,
  work: (table: OpenTable) => Promise<T>,
): Promise<T> {
  const explain = (error: unknown): never => {
    if (error instanceof DimkeeperError) throw error;
    const isMissing = MISSING.includes((error as NodeJS.ErrnoException).code ?? '');
    throw isMissing && opened ? tableMissing(place) : sourceUnavailable(place, failureOf(error));
  };
  let opened = false;
  stop.throwIfAborted();
  const session = await Promise.resolve(settings)
    .then(() => new Session(settings))
    .catch(explain);
  const onStop = () => session.end(stop.reason);
  stop.addEventListener('abort', onStop);
  const watching = watch(session, settings, () =>
    session.end(sourceUnavailable(place, 'its database does not answer')),
  );
  const query = (statement: string) => session.query(statement).catch(explain);
  const table = `${MYSQL.name(place.schema)}.${MYSQL.name(place.name)}`;
  try {
    await query(SESSION);
    opened = true;
    // Each statement has a snapshot of its own, so the rows' is taken once the table is held.
    await query('SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED');
    await query('START TRANSACTION READ ONLY');
    await query(`SELECT 1 FROM ${table} LIMIT 0`);
    const columns = (await query(`SHOW COLUMNS FROM ${table}`)).map(([name, type]) => mysqlColumn(name!, type!));
    return await work({
      place,
      columns,
      primaryKey: async () =>
        (await query(`SHOW INDEX FROM ${table} WHERE Key_name = 'PRIMARY'`)).map((row) => row[4]!),
      async *rows(selection) {
        try {
          yield* copyText(session.stream(selectSql(place, selection, MYSQL)), selection.columns);
        } catch (error) {
          explain(error);
        }
      },
    });
  } finally {
    clearInterval(watching);
    stop.removeEventListener('abort', onStop);
    session.end();
  }
}

async function* copyText(pages: AsyncIterable<MysqlRow[]>, columns: readonly SourceColumn[]): AsyncGenerator<Buffer> {
  const printers = columns.map(mysqlPrinter);
  let text = '';
  for await (const page of pages) {
    for (const row of page) text += copyLine(row.map((value, i) => (value === null ? null : printers[i]!(value))));
    if (text.length < PIECE_CHARACTERS) continue;
    yield Buffer.from(text);
    text = '';
  }
  yield Buffer.from(text);
}
