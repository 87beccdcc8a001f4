import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { closeSync, openSync, statSync } from 'node:fs';
import { chown } from 'node:fs/promises';

const isRoot = () => process.getuid?.() === 0;

/** PostgreSQL refuses to run as root, so root hands a new cluster's folder to an account without privileges. */
export async function handOver(folder: string): Promise<void> {
  if (!isRoot()) return;
  const id = (option: string) =>
    Number(execFileSync('sh', ['-c', `id ${option} postgres 2>&- || id ${option} nobody`]));
  await chown(folder, id('-u'), id('-g'));
}

export interface ClusterProgram {
  process: ChildProcess;
  /** Null once it has ended well, and otherwise the last that it said. */
  failure: Promise<string | null>;
}

/** Runs a program as the owner of a cluster's folder, with that folder in `PGDATA`. */
export function runInCluster(folder: string, program: string, args: string[]): ClusterProgram {
  const { uid, gid } = statSync(folder);
  const descriptor = openSync(folder, 'r');
  // That account cannot walk through root's private folders, but it can use one that is handed to it open.
  const PGDATA = isRoot() && process.platform === 'linux' ? '/proc/self/fd/3' : folder;
  const child = spawn(program, args, {
    ...(isRoot() && { uid, gid }),
    cwd: '/',
    env: { PATH: '/usr/bin:/bin', LC_ALL: 'C', PGDATA },
    stdio: ['pipe', 'ignore', 'pipe', descriptor],
    // Ctrl-C goes to the service alone, which drains before it stops the server.
    detached: true,
  });
  closeSync(descriptor);
  let said = '';
  child.stderr!.on('data', (text: Buffer) => (said = (said + text.toString()).slice(-2000)));
  const failure = new Promise<string | null>((resolve) => {
    child.on('error', ({ message }) => resolve(message));
    child.on('close', (code) => resolve(code === 0 ? null : said.trim()));
  });
  return { process: child, failure };
}
