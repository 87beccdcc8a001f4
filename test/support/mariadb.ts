import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createConnection } from 'mysql2/promise';
import { eventually } from './holding.js';
import { requires } from './requires.js';

const SERVER = '/usr/sbin/mariadbd';

export const needsMariadb = requires('MariaDB', existsSync(SERVER));

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A new server with the database `shop`, which the user of `url` may only read. `sql` runs statements as root. */
export async function startMariadb(...settings) {
  const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
  const [port, socketPath] = [await freePort(), join(folder, 'socket')];
  const common = [
    '--no-defaults',
    `--datadir=${join(folder, 'data')}`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=8M',
  ];
  await promisify(execFile)('mariadb-install-db', [
    ...common,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  ]);
  const listening = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${socketPath}`, '--skip-name-resolve'];
  const server = spawn(SERVER, [...common, ...listening, ...settings], { stdio: 'ignore' });
  const exited = once(server, 'exit');
  const root = await eventually(() => createConnection({ socketPath, user: 'root', multipleStatements: true }));
  await root.query(`CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop;
    CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'hunter2'; GRANT SELECT ON shop.* TO reader@'127.0.0.1'`);
  return {
    url: `mysql://reader:hunter2@127.0.0.1:${port}/shop`,
    sql: (statement) => root.query(statement),
    async remove() {
      root.destroy();
      server.kill('SIGKILL');
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
