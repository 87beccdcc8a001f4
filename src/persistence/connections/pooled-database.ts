import { Database, type LongRead, type Prepared, type Sql, type TextRow, type Transaction } from '../database.js';
import { callerDeparture } from '../departure.js';
import type { Connection, ConnectionPool } from './connection-pool.js';

type CopyOut = (connection: Connection, query: string, sql: Sql) => AsyncIterable<Buffer>;
type Copy = (connection: Connection, target: string, bytes: Buffer, format: string) => Promise<void>;

/** How long the statement of a caller that has gone may take to end, which saves its connection. */
const GRACE_MILLIS = 250;

/** Runs calls one after another. A failure need not be awaited at once, since the commit reports it too. */
class QueuedTransaction implements Transaction, LongRead {
  private last: Promise<unknown> = Promise.resolve();
  private ended = false;
  /** Its reader has stopped early, which may have cost the connection. A read has nothing to commit. */
  private isCopyUnfinished = false;
  /** What aborted the transaction, unless it has since gone back to a savepoint. */
  private failure: Error | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly copy: Copy,
    private readonly copyFrom: CopyOut,
    private readonly departure?: AbortSignal,
  ) {}

  query<R extends TextRow = TextRow>(statement: string | Prepared, values?: readonly unknown[]): Promise<R[]> {
    return this.enqueue(async () => (await this.connection.run<R>(statement, values)).rows);
  }

  copyIn(target: string, data: string | Buffer, format = 'text'): Promise<void> {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    return this.enqueue(() => this.copy(this.connection, target, bytes, format));
  }

  async *copyOut(query: string): AsyncGenerator<Buffer> {
    this.isCopyUnfinished = true;
    yield* this.copyFrom(this.connection, query, this);
    this.isCopyUnfinished = false;
  }

  async commit(): Promise<void> {
    await this.end();
    if (this.failure) throw this.failure;
    await (this.isCopyUnfinished ? this.connection.rollback() : this.connection.commit());
  }

  async rollback(): Promise<void> {
    await this.end();
    await this.connection.rollback();
  }

  private end(): Promise<unknown> {
    this.ended = true;
    return this.last;
  }

  private enqueue<T>(call: () => Promise<T>): Promise<T> {
    const result = this.ended
      ? Promise.reject(new Error('The transaction has ended.'))
      : this.last.then(() => this.attempt(call));
    this.last = Promise.allSettled([this.last, result]).then(() => undefined);
    return result;
  }

  private async attempt<T>(call: () => Promise<T>): Promise<T> {
    try {
      this.departure?.throwIfAborted();
      const value = await call();
      this.failure = undefined;
      return value;
    } catch (error) {
      // The statements behind a failed one only say that the transaction is aborted, so they report the cause.
      throw (this.failure ??= error as Error);
    }
  }
}

/** What PostgreSQL and the trial database share: all but their connections and the way that COPY gets its data. */
export abstract class PooledDatabase extends Database {
  private readonly lastSteps: (() => Promise<void> | void)[] = [];

  constructor(readonly pools: Record<'lookups' | 'reads' | 'writes', ConnectionPool>) {
    super();
  }

  get usage() {
    return Object.fromEntries(Object.entries(this.pools).map(([name, pool]) => [name, pool.usage]));
  }

  protected abstract copy(connection: Connection, target: string, bytes: Buffer, format: string): Promise<void>;

  protected abstract copyOut(connection: Connection, query: string, sql: Sql): AsyncIterable<Buffer>;

  async query<R extends TextRow = TextRow>(statement: string | Prepared, values?: readonly unknown[]): Promise<R[]> {
    const connection = await this.pools.lookups.connect();
    try {
      return (await connection.run<R>(statement, values)).rows;
    } finally {
      connection.release();
    }
  }

  write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.transact(this.pools.writes, 'ISOLATION LEVEL READ COMMITTED', work);
  }

  read<T>(work: (sql: LongRead) => Promise<T>, stop = callerDeparture()): Promise<T> {
    return this.transact(this.pools.reads, 'ISOLATION LEVEL REPEATABLE READ READ ONLY', work, stop);
  }

  /** Waits for the connections that are in use. */
  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.close()));
    for (const step of this.lastSteps.splice(0)) await step();
  }

  /** Adds a step to `close`, such as stopping the server. */
  afterClosing(step: () => Promise<void> | void): this {
    this.lastSteps.push(step);
    return this;
  }

  private async transact<T>(
    pool: ConnectionPool,
    mode: string,
    work: (transaction: QueuedTransaction) => Promise<T>,
    departure?: AbortSignal,
  ) {
    departure?.throwIfAborted();
    const connection = await pool.connect();
    const transaction = new QueuedTransaction(connection, this.copy.bind(this), this.copyOut.bind(this), departure);
    let grace: NodeJS.Timeout | undefined;
    const interrupt = () => (grace = setTimeout(() => connection.hangUp(), GRACE_MILLIS));
    // The trial database cannot be interrupted.
    if (this.connection) departure?.addEventListener('abort', interrupt);
    try {
      await connection.begin(mode);
      departure?.throwIfAborted();
      const result = await work(transaction);
      await transaction.commit();
      return result;
    } catch (error) {
      await transaction.rollback();
      departure?.throwIfAborted();
      throw error;
    } finally {
      departure?.removeEventListener('abort', interrupt);
      clearTimeout(grace);
      connection.release();
    }
  }
}
