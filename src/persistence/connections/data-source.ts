import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../../migrations/index.js';
import { ENTITIES } from '../catalogue/entities.js';
import type { Connection, ConnectionPool } from './connection-pool.js';

type Lend = (error: unknown, client?: object, release?: (error?: Error) => void) => void;

/** The connection must know of TypeORM's transactions, to give them their settings. */
function runForTypeOrm(connection: Connection, text: string, values: unknown[]): Promise<object> {
  const noRows = () => ({ rows: [] });
  if (text === 'START TRANSACTION') return connection.begin().then(noRows);
  if (text === 'COMMIT') return connection.commit().then(noRows);
  if (text === 'ROLLBACK') return connection.rollback().then(noRows);
  return connection.send({ text, values });
}

/** The part of `pg` that TypeORM uses, over a pool of ours, so that sessions and errors are the same everywhere. */
function driverOver(pool: ConnectionPool) {
  class Pool {
    on(): void {}

    connect(lend: Lend): void {
      pool.connect().then((connection) => {
        const query = (text: string, values: unknown[] = []) => runForTypeOrm(connection, text, values);
        lend(undefined, { query, on() {}, removeListener() {} }, () => connection.release());
      }, lend);
    }

    end(done: () => void): void {
      done();
    }
  }
  return { Pool };
}

/** TypeORM, for the catalogue and its migrations. */
export function createDataSource(pool: ConnectionPool): DataSource {
  return new DataSource({
    type: 'postgres',
    driver: driverOver(pool),
    schema: 'dimkeeper',
    entities: ENTITIES,
    migrations: MIGRATIONS,
    // Its own logger would print a migration that has to be tried again, amid the JSON lines.
    logger: 'debug',
    installExtensions: false,
  });
}
