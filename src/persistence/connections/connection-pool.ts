import pg from 'pg';
import type { Prepared, TextRow } from '../database.js';
import { translateDatabaseError, unreachable } from './database-errors.js';

/** Values are read as text, so how the server prints them must not depend on its own defaults. */
const SESSION = `
  SET client_encoding = 'UTF8'; SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'; SET IntervalStyle = 'postgres';
  SET extra_float_digits = 1; SET bytea_output = 'hex'; SET standard_conforming_strings = on; SET jit = off;
  SET default_transaction_isolation = 'read committed';
  -- An acknowledged batch must outlive a crash. A stricter setting stays.
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

/** One borrowed connection. Its errors are translated, and one that has died is not lent again. */
export class Connection {
  /** Set once the connection is lost, or its state is unknown. */
  broken = false;

  constructor(readonly client: pg.PoolClient) {}

  async run<R extends TextRow>(statement: string | Prepared, values?: readonly unknown[]) {
    const { name, text } = typeof statement === 'string' ? { name: undefined, text: statement } : statement;
    try {
      const config = { name, text, values: values as unknown[], rowMode: 'array', types: AS_TEXT } as const;
      const result = (await this.client.query(config)) as pg.QueryArrayResult<R> | pg.QueryArrayResult<R>[];
      // Several statements in one text give a result each.
      return Array.isArray(result) ? result.at(-1)! : result;
    } catch (error) {
      throw this.explain(error);
    }
  }

  explain(error: unknown): unknown {
    // The server hangs up after a fatal error, though the socket may not have noticed yet.
    const fatal = error instanceof pg.DatabaseError && /^(57P|08|25P0[34])/.test(error.code ?? '');
    if (!fatal && !lost.has(this.client)) return translateDatabaseError(error);
    this.broken = true;
    return unreachable(error);
  }

  release(): void {
    this.client.release(this.broken);
  }
}

const lost = new WeakSet<pg.ClientBase>();

/** Connections that are set up alike, made when they are first needed and made again after a fault. */
export class ConnectionPool {
  private readonly pool: pg.Pool;

  constructor(config: pg.PoolConfig, moreSetup?: (client: pg.ClientBase) => Promise<unknown>) {
    this.pool = new pg.Pool({
      ...config,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool does wait for it
      onConnect: async (client: pg.ClientBase) => {
        // Without a listener, a connection that dies between two statements would end the process.
        client.on('error', () => lost.add(client));
        await client.query(SESSION);
        await moreSetup?.(client);
      },
    });
    // The pool has already dropped the idle connection that failed.
    this.pool.on('error', () => undefined);
  }

  async connect(): Promise<Connection> {
    try {
      return new Connection(await this.pool.connect());
    } catch (error) {
      throw unreachable(error);
    }
  }

  get usage(): { busy: number; idle: number; waiting: number } {
    const { totalCount, idleCount, waitingCount } = this.pool;
    return { busy: totalCount - idleCount, idle: idleCount, waiting: waitingCount };
  }

  async close(): Promise<void> {
    if (!this.pool.ending) await this.pool.end();
  }
}
