import { finished } from 'node:stream/promises';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { ConnectionSettings } from '../database.js';
import { ConnectionPool, type Connection } from './connection-pool.js';
import { PooledDatabase } from './pooled-database.js';

const CONNECT_MILLIS = 5000;

export function openPool({ url }: ConnectionSettings, max: number): ConnectionPool {
  // Only connecting has a time limit. The pool's own would also cut short a batch that is waiting its turn.
  class Client extends pg.Client {
    constructor() {
      super({
        connectionString: url,
        fallback_application_name: 'dimkeeper',
        connectionTimeoutMillis: CONNECT_MILLIS,
        keepAlive: true,
        keepAliveInitialDelayMillis: 10_000,
      });
    }
  }
  // Connections are renewed now and then, which frees the prepared statements of old definitions.
  return new ConnectionPool({ Client, max, idleTimeoutMillis: 60_000, maxLifetimeSeconds: 3600 });
}

/** A PostgreSQL server. Another thread makes its own from `connection`, and closes it when it is done. */
export class PostgresDatabase extends PooledDatabase {
  constructor(
    readonly connection: ConnectionSettings,
    sizes = { lookups: 1, reads: 1, writes: 1 },
  ) {
    super({
      lookups: openPool(connection, sizes.lookups),
      reads: openPool(connection, sizes.reads),
      writes: openPool(connection, sizes.writes),
    });
  }

  protected async copy(connection: Connection, target: string, bytes: Buffer, format: string): Promise<void> {
    try {
      await finished(connection.client.query(copyFrom(`COPY ${target} FROM STDIN (FORMAT ${format})`)).end(bytes));
    } catch (error) {
      throw connection.explain(error);
    }
  }
}
