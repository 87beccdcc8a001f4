// Changing a table needs it to itself, and every reader queues behind a statement that waits for that.
import { setTimeout as sleep } from 'node:timers/promises';
import { DimkeeperError } from '../../model/errors.js';
import { sqlState } from '../connections/database-errors.js';
import type { Sql } from '../database.js';
import { runAll } from '../sql/session.js';

/** Under PostgreSQL's deadlock_timeout too, so that the change gives way and no reader is cancelled. */
const ASK_MILLIS = 100;

/** Another session's transaction, and how a message names it. */
type Blocker = [transaction: string, description: string];

const sessions = (where: string) => `SELECT DISTINCT l.virtualtransaction,
    concat_ws(', ', 'process ' || a.pid, nullif(a.application_name, ''), 'role ' || a.usename, a.state,
      'for ' || round(extract(epoch FROM clock_timestamp() - a.xact_start)) || ' s')
  FROM pg_locks l JOIN pg_stat_activity a USING (pid)
  WHERE l.granted AND a.pid <> pg_backend_pid() AND a.datname = current_database() AND ${where}`;

const HOLDERS = sessions('l.relation IN (SELECT to_regclass(name) FROM unnest($1::text[]) name)');

/** Those that keep a snapshot between statements, as a backup does. The state of another role's session may be hidden. */
const SNAPSHOT_KEEPERS = sessions(`a.backend_xmin IS NOT NULL AND a.usesysid IS NOT NULL
  AND a.application_name <> current_setting('application_name')
  AND (a.application_name = 'pg_dump' OR coalesce(a.state = 'idle in transaction', true))`);

/** Waits for a dimension's tables without holding up their readers, for so many seconds in all. */
export class Exclusive {
  private readonly deadline: number;

  constructor(
    private readonly sql: Sql,
    private readonly seconds: number,
  ) {
    this.deadline = Date.now() + seconds * 1000;
  }

  /** Runs statements that lock these tables. It asks briefly, and again once those who were in the way have gone. */
  async run(tables: readonly string[], statements: readonly string[]): Promise<void> {
    const { sql } = this;
    const existing = await sql.query<[string]>(
      'SELECT name FROM unnest($1::text[]) name WHERE to_regclass(name) IS NOT NULL',
      [tables],
    );
    // Autovacuum yields only to one that has waited a while, and readers do not queue behind this mode.
    const evictVacuum = existing.map(([table]) => `LOCK ${table} IN SHARE UPDATE EXCLUSIVE MODE`);
    while (!(await this.attempt(evictVacuum, this.seconds * 1000)) || !(await this.attempt(statements, ASK_MILLIS))) {
      await this.outlast(HOLDERS, [tables], 'The table is in use by');
      await sleep(ASK_MILLIS);
    }
    await sql.query(`SET LOCAL lock_timeout = '${this.seconds}s'`);
  }

  /**
   * Comes before a table is rewritten or its columns are renamed. To an older snapshot the table would then look empty,
   * or have other values under a name.
   */
  async outlastBackups(): Promise<void> {
    if ((await this.blockers(SNAPSHOT_KEEPERS, [])).length === 0) return;
    await this.outlast(SNAPSHOT_KEEPERS, [], 'The change would spoil a backup that may be running in');
  }

  private async attempt(statements: readonly string[], millis: number): Promise<boolean> {
    await this.sql.query(`SAVEPOINT asking; SET LOCAL lock_timeout = ${millis}`);
    try {
      await runAll(this.sql, statements);
      await this.sql.query('RELEASE asking');
      return true;
    } catch (error) {
      if (sqlState(error) !== '55P03') throw error;
      await this.sql.query('ROLLBACK TO asking; RELEASE asking');
      return false;
    }
  }

  /** Waits for the transactions that the query finds now, or throws 503 and names them. */
  private async outlast(query: string, values: unknown[], complaint: string): Promise<void> {
    const first = await this.blockers(query, values);
    for (let left = first; left.length > 0 || Date.now() > this.deadline;) {
      if (Date.now() > this.deadline) {
        const names = left.slice(0, 5).map(([, description]) => description);
        throw new DimkeeperError('unavailable', {
          detail: `${complaint} ${names.join('; ') || 'one session after another'}. The change waited ${this.seconds} s.`,
          hint: 'Nothing was changed. Try again when that transaction has ended, or end it with pg_terminate_backend.',
        });
      }
      await sleep(ASK_MILLIS);
      left = (await this.blockers(query, values)).filter(([id]) => first.some(([earlier]) => earlier === id));
    }
  }

  private async blockers(query: string, values: unknown[]): Promise<Blocker[]> {
    await this.sql.query('SELECT pg_stat_clear_snapshot()');
    return this.sql.query<Blocker>(query, values);
  }
}

/**
 * A backup that begins during such a change cannot be waited for. It locks each table by the name that its snapshot
 * has, so renaming this one makes it fail, where it would have saved an empty table.
 */
export async function failOlderBackups(sql: Sql): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('dimkeeper.backup_guard'))");
  const [guard] = await sql.query<[string]>(
    "SELECT relname FROM pg_class WHERE relnamespace = 'dimkeeper'::regnamespace AND relkind = 'r' AND relname ~ '^backup_guard_\\d+$'",
  );
  const next = guard![0].replace(/\d+$/, (count) => String(Number(count) + 1));
  await sql.query(`ALTER TABLE dimkeeper.${guard![0]} RENAME TO ${next}`);
}
