import { finished } from 'node:stream/promises';
import pg from 'pg';
import { from as copyFrom, to as copyTo } from 'pg-copy-streams';
import type { ConnectionSettings } from '../database.js';
import { ConnectionPool, type Connection } from './connection-pool.js';
import { PooledDatabase } from './pooled-database.js';
import { Watchdog } from './watchdog.js';

const CONNECT_MILLIS = 5000;

function openPool(config: pg.ClientConfig, watchdog: Watchdog, max: number): ConnectionPool {
  // Only connecting has a time limit. The pool's own would also cut short a batch that is waiting its turn.
  class Client extends pg.Client {
    constructor() {
      super({ ...config, connectionTimeoutMillis: CONNECT_MILLIS });
    }

    // @ts-expect-error -- the pool uses only the form with a callback
    override connect(done: (error: Error | null) => void): void {
      // Otherwise each caller in a line would wait out the time limit in turn.
      if (watchdog.silent) return void setImmediate(done, new Error('The database does not answer'));
      watchdog.watch(this as unknown as pg.Client);
      super.connect(done);
    }
  }
  // Connections are renewed now and then, which frees the prepared statements of old definitions.
  return new ConnectionPool({
    Client: Client as unknown as typeof pg.Client,
    max,
    idleTimeoutMillis: 60_000,
    maxLifetimeSeconds: 3600,
  });
}

/** A PostgreSQL server. Another thread makes its own from `connection`, and closes it when it is done. */
export class PostgresDatabase extends PooledDatabase {
  constructor(
    readonly connection: ConnectionSettings,
    sizes = { lookups: 1, reads: 1, writes: 1 },
  ) {
    const config = {
      connectionString: connection.url,
      fallback_application_name: 'dimkeeper',
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    };
    const isInUse = () => Object.values(this.pools).some(({ usage }) => usage.busy > 0);
    const watchdog = new Watchdog(config, connection.silenceSeconds, isInUse);
    super({
      lookups: openPool(config, watchdog, sizes.lookups),
      reads: openPool(config, watchdog, sizes.reads),
      writes: openPool(config, watchdog, sizes.writes),
    });
    this.afterClosing(() => watchdog.stop());
  }

  protected async copy(connection: Connection, target: string, bytes: Buffer, format: string): Promise<void> {
    try {
      await finished(connection.client.query(copyFrom(`COPY ${target} FROM STDIN (FORMAT ${format})`)).end(bytes));
    } catch (error) {
      throw connection.explain(error);
    }
  }

  protected async *copyOut(connection: Connection, query: string): AsyncGenerator<Buffer> {
    const rows = connection.client.query(copyTo(`COPY (${query}) TO STDOUT`)).on('error', () => undefined);
    let isWhole = false;
    try {
      yield* rows as AsyncIterable<Buffer>;
      isWhole = true;
    } catch (error) {
      throw connection.explain(error);
    } finally {
      // The protocol has no other way to stop it.
      if (!isWhole) connection.hangUp();
    }
  }
}
