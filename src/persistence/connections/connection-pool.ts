import pg from 'pg';
import type { Prepared, TextRow } from '../database.js';
import { translateDatabaseError, unreachable } from './database-errors.js';
import { setUpSession } from './session-settings.js';

const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

/** One borrowed connection. Its errors are translated, and one that has died is not lent again. */
export class Connection {
  /** Set once the connection is lost, or its state is unknown. */
  private broken = false;
  private inTransaction = false;
  /** What each transaction must set for itself. Null where the session is this connection's own. */
  private readonly localSettings: string | null;

  constructor(readonly client: pg.PoolClient) {
    this.localSettings = localSettingsOf.get(client) ?? null;
  }

  async run<R extends TextRow>(statement: string | Prepared, values?: readonly unknown[]) {
    const text = typeof statement === 'string' ? statement : statement.text;
    const name = typeof statement === 'string' || this.localSettings !== null ? undefined : statement.name;
    const config = { name, text, values: values as unknown[], rowMode: 'array', types: AS_TEXT } as const;
    const result = (await this.send(config)) as pg.QueryArrayResult<R> | pg.QueryArrayResult<R>[];
    // Several statements in one text give a result each.
    return Array.isArray(result) ? result.at(-1)! : result;
  }

  /** Through a pooler, a lone statement needs a transaction to hold its settings. */
  send(config: pg.QueryConfig): Promise<pg.QueryResult> {
    return this.inTransaction || this.localSettings === null ? this.ask(config) : this.askInTransaction(config);
  }

  async begin(mode = 'ISOLATION LEVEL READ COMMITTED'): Promise<void> {
    this.inTransaction = true;
    await this.ask({ text: `BEGIN ${mode}; ${this.localSettings ?? ''}` });
  }

  async commit(): Promise<void> {
    await this.ask({ text: 'COMMIT' });
    this.inTransaction = false;
  }

  async rollback(): Promise<void> {
    await this.ask({ text: 'ROLLBACK' }).catch(() => (this.broken = true));
    this.inTransaction = false;
  }

  /** Fails the statement that is running. The server notices, and stops it. */
  hangUp(): void {
    this.broken = true;
    this.client.connection.stream.destroy();
  }

  explain(error: unknown): unknown {
    // The server hangs up after a fatal error, though the socket may not have noticed yet.
    const fatal = error instanceof pg.DatabaseError && /^(57P|08|25P0[34])/.test(error.code ?? '');
    if (!fatal && !lost.has(this.client)) return translateDatabaseError(error);
    this.broken = true;
    return unreachable(error);
  }

  release(): void {
    this.client.release(this.broken || this.inTransaction);
  }

  private async askInTransaction(config: pg.QueryConfig): Promise<pg.QueryResult> {
    try {
      await this.begin();
      const result = await this.ask(config);
      await this.commit();
      return result;
    } catch (error) {
      await this.rollback();
      throw error;
    }
  }

  private async ask(config: pg.QueryConfig): Promise<pg.QueryResult> {
    try {
      return await this.client.query(config);
    } catch (error) {
      throw this.explain(error);
    }
  }
}

const lost = new WeakSet<pg.ClientBase>();
const localSettingsOf = new WeakMap<pg.ClientBase, string | null>();

/** Connections that are set up alike, made when they are first needed and made again after a fault. */
export class ConnectionPool {
  private readonly pool: pg.Pool;

  constructor(config: pg.PoolConfig, reset?: (client: pg.ClientBase) => Promise<unknown>) {
    this.pool = new pg.Pool({
      ...config,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool does wait for it
      onConnect: async (client: pg.ClientBase) => {
        // Without a listener, a connection that dies between two statements would end the process.
        client.on('error', () => lost.add(client));
        await reset?.(client);
        localSettingsOf.set(client, await setUpSession(client));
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
