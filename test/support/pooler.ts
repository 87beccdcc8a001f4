import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { handOver } from '../../src/persistence/embedded/cluster-programs.js';
import { runSql, serverUrl } from './database.js';
import { eventually } from './holding.js';
import { requires } from './requires.js';

const PROGRAM = ['/usr/sbin', ...process.env.PATH.split(':')].map((bin) => join(bin, 'pgbouncer')).find(existsSync);

export const needsPooler = requires('PgBouncer', PROGRAM !== undefined && serverUrl !== null);

/** PgBouncer in transaction mode, and otherwise as it comes, in front of the database at `target`. */
export async function startPooler(target) {
  const { host, port, user, password, database } = new pg.Client(target);
  const folder = await mkdtemp('/tmp/dimkeeper-pooler-');
  await handOver(folder);
  await writeFile(join(folder, 'users'), `"${user}" "${password ?? ''}"\n`);
  const settings = [
    '[databases]',
    `${database} = host=${host} port=${port}`,
    '[pgbouncer]',
    'pool_mode = transaction',
    `unix_socket_dir = ${folder}`,
    'auth_type = trust',
    'auth_file = users',
  ];
  await writeFile(join(folder, 'pooler.ini'), `${settings.join('\n')}\n`);
  const { uid, gid } = await stat(folder);
  const child = spawn(PROGRAM, ['pooler.ini'], { cwd: folder, uid, gid, stdio: 'ignore' });
  const ended = once(child, 'exit');
  const url = `postgres://${user}@localhost:6432/${database}?host=${folder}&sslmode=disable`;
  await eventually(() => runSql(url, 'SELECT 1'));
  async function remove() {
    child.kill('SIGKILL');
    await ended;
    await rm(folder, { recursive: true });
  }
  return { url, remove };
}

/** The ways to reach a database, for a table of tests: a name, the tests' options, and what opens the way. */
export const WAYS = [
  ['directly', {}, (url) => Promise.resolve({ url, remove() {} })],
  ['through PgBouncer', needsPooler, startPooler],
];
