import { Duplex } from 'node:stream';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { type Connection, ConnectionPool } from '../connections/connection-pool.js';
import { PooledDatabase } from '../connections/pooled-database.js';
import type { Sql } from '../database.js';
import { fetchRows } from '../sql/cursor.js';
import { copyLine } from '../sql/sql-text.js';

const AUTHENTICATED_AND_READY = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I', 'latin1');
const [QUERY, SYNC, TERMINATE] = Buffer.from('QSX');

/** Stands in for a socket, so that `pg` and TypeORM treat PGlite as they treat a server. */
class PgliteSocket extends Duplex {
  private started = false;
  private messages: Buffer[] = [];

  constructor(private readonly pglite: PGlite) {
    super();
  }

  connect(): void {
    setImmediate(() => this.emit('connect'));
  }

  setNoDelay(): void {}

  ref(): void {}

  unref(): void {}

  override _read(): void {}

  /** `pg` writes one whole message at a time, and waits for an answer only after a query or a sync. */
  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void): void {
    if (!this.started) {
      this.started = true;
      this.push(AUTHENTICATED_AND_READY);
    } else if (message[0] === TERMINATE) {
      this.push(null);
    } else {
      this.messages.push(message);
      if (message[0] === QUERY || message[0] === SYNC) return void this.exchange().then(() => done(), done);
    }
    done();
  }

  private async exchange(): Promise<void> {
    const answer = Buffer.from(await this.pglite.execProtocolRaw(Buffer.concat(this.messages.splice(0))));
    // PGlite never yields to the event loop, so a long load would keep timers and sockets waiting.
    setImmediate(() => this.push(answer));
  }
}

/** The trial database: PostgreSQL inside this process, with one connection for which all work takes turns. */
export class PgliteDatabase extends PooledDatabase {
  readonly connection = null;

  private constructor(private readonly pglite: PGlite) {
    const config = {
      stream: () => new PgliteSocket(pglite),
      ssl: false,
      user: 'postgres',
      max: 1,
      idleTimeoutMillis: 0,
    };
    // A new connection meets the session of the one before it.
    const pool = new ConnectionPool(config, (client) => client.query('ROLLBACK; DEALLOCATE ALL'));
    super({ lookups: pool, reads: pool, writes: pool });
    this.afterClosing(() => pglite.close());
  }

  /** Without a folder, the data is kept in memory. */
  static async open(folder?: string): Promise<PgliteDatabase> {
    return new PgliteDatabase(await PGlite.create({ dataDir: folder }));
  }

  protected async copy(connection: Connection, target: string, bytes: Buffer, format: string): Promise<void> {
    try {
      await this.pglite.query(`COPY ${target} FROM '/dev/blob' (FORMAT ${format})`, [], { blob: new Blob([bytes]) });
    } catch (error) {
      const reported = error instanceof Error && 'severity' in error;
      throw connection.explain(
        reported ? Object.assign(new pg.DatabaseError(error.message, 0, 'error'), error) : error,
      );
    }
  }

  /** Its own COPY would hold the whole result in memory. */
  protected async *copyOut(_connection: Connection, query: string, sql: Sql): AsyncGenerator<Buffer> {
    for await (const rows of fetchRows(sql, query)) yield Buffer.from(rows.map(copyLine).join(''));
  }
}
