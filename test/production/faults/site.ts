import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { expect } from 'vitest';
import { Client } from '../../support/client.js';
import { startCluster } from '../../support/cluster.js';
import { installation, uniqueName, withDatabase } from '../../support/database.js';
import { eventually } from '../../support/holding.js';
import { spawnService } from '../../support/spawn-service.js';
import { DatabaseProxy } from './proxy.js';

const run = (program, args) => promisify(execFile)(join(installation.bin, program), args);

/** A cluster, and a service that reaches it through a proxy. As a client it follows the service across restarts. */
export class Site extends Client {
  async start() {
    // The machine stays up, so what the server has written survives without fsync.
    this.cluster = await startCluster(installation, { fsync: 'off' });
    this.proxy = await new DatabaseProxy().start(this.cluster.url);
    await this.serve('postgres');
  }

  async stop() {
    await this.service?.stop('SIGKILL');
    await this.pool?.end();
    await this.proxy?.stop();
    await this.cluster?.remove();
  }

  async serve(database) {
    await this.service?.stop('SIGKILL');
    await this.pool?.end();
    this.database = database;
    this.databaseUrl = withDatabase(this.cluster.url, database);
    this.pool = new pg.Pool({ connectionString: this.databaseUrl }).on('error', () => undefined);
    this.service = await spawnService({ DATABASE_URL: withDatabase(this.proxy.url, database) });
    this.url = this.service.url;
  }

  /** Goes round the proxy. */
  async sql(statement, values?) {
    return (await this.pool.query(statement, values)).rows;
  }

  async crashDatabase() {
    const started = () => this.sql('SELECT pg_postmaster_start_time()');
    const before = await started();
    await this.cluster.crash();
    await eventually(async () => expect(await started()).not.toEqual(before));
  }

  /** Resolves once the service can write to the dimension, and nothing that it began is still open. */
  async settle({ path }) {
    const open = `SELECT query FROM pg_stat_activity WHERE application_name = 'dimkeeper' AND xact_start IS NOT NULL`;
    await eventually(async () => {
      expect(this.service.process.exitCode, this.service.stderr).toBeNull();
      // A dry run takes its turn behind a write whose client has left.
      expect((await this.call('POST', `${path}/seal`, { query: { dryRun: true } })).status).toBe(200);
      expect(await this.sql(open)).toEqual([]);
    });
  }

  /** Fixes the moment of a backup. `dump` then copies it, and `restore` moves the service to the copy. */
  async beginBackup() {
    const holder = new pg.Client(this.databaseUrl).on('error', () => undefined);
    await holder.connect();
    await holder.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
    const [{ id }] = (await holder.query('SELECT pg_export_snapshot() AS id')).rows;
    const file = join(this.proxy.folder, 'backup');
    const dump = async () => {
      await run('pg_dump', ['--format=custom', `--snapshot=${id}`, `--file=${file}`, this.databaseUrl]);
      await holder.end();
    };
    const restore = async () => {
      const copy = uniqueName('restored');
      await this.sql(`CREATE DATABASE ${copy}`);
      await run('pg_restore', ['--exit-on-error', `--dbname=${withDatabase(this.cluster.url, copy)}`, file]);
      await this.serve(copy);
    };
    return { dump, restore };
  }
}
