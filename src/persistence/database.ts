/** A statement that a connection prepares once, under its name. Through a pooler it is sent whole each time. */
export interface Prepared {
  name: string;
  text: string;
}

/** A row as PostgreSQL prints it, in UTC and ISO style. No parser runs, since the usual ones lose digits. */
export type TextRow = (string | null)[];

/** Where statements run. Parameters are text, numbers, booleans, bytes, null, or flat arrays of those. */
export interface Sql {
  query<R extends TextRow = TextRow>(statement: string | Prepared, values?: readonly unknown[]): Promise<R[]>;
}

/** One connection in an open transaction. Calls may overlap: they run in the order in which they were made. */
export interface Transaction extends Sql {
  /** Runs `COPY <target> FROM STDIN` on this data. */
  copyIn(target: string, data: string | Buffer, format?: 'text' | 'binary'): Promise<void>;
}

/** One connection in a transaction that only reads. */
export interface LongRead extends Sql {
  /** A query's rows in COPY's text format, cut anywhere. A reader that stops early ends the transaction. */
  copyOut(query: string): AsyncIterable<Buffer>;
}

/** All that another thread needs to open connections of its own. */
export interface ConnectionSettings {
  url: string;
  silenceSeconds: number;
}

/**
 * The way to PostgreSQL. Its own `query` is for short reads. Work inside `write` or `read` must use only the
 * transaction that it is handed: the trial database has one connection, and a pool can run dry.
 */
export abstract class Database implements Sql {
  /** Null for the trial database, which only this thread can reach. */
  abstract readonly connection: ConnectionSettings | null;

  /** How many connections of each pool are busy and idle, and how many callers wait for one. */
  abstract readonly usage: Record<string, Record<string, number>>;

  abstract query<R extends TextRow = TextRow>(statement: string | Prepared, values?: readonly unknown[]): Promise<R[]>;

  /** Commits where `work` returns, and rolls back where it throws. Writers have connections of their own. */
  abstract write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;

  /** Runs long reads on one consistent state, on connections that short reads do not need. They stop if their caller goes, or at `stop`. */
  abstract read<T>(work: (sql: LongRead) => Promise<T>, stop?: AbortSignal): Promise<T>;
}
