import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { OLDEST_SERVER } from '../formats/migrate.js';

export interface Installation {
  /** The folder of its programs. */
  bin: string;
  major: number;
}

/** Where Debian, Red Hat, Homebrew and Postgres.app keep one folder for each version. */
const VERSIONED: [parent: string, name: RegExp][] = [
  ['/usr/lib/postgresql', /^\d/],
  ['/usr', /^pgsql-/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/Applications/Postgres.app/Contents/Versions', /^\d/],
];

/** Empty where the program is missing or fails. */
function outputOf(program: string, option: string): Promise<string> {
  return promisify(execFile)(program, [option]).then(
    ({ stdout }) => stdout.trim(),
    () => '',
  );
}

async function* likelyFolders(): AsyncGenerator<string> {
  yield await outputOf('pg_config', '--bindir');
  yield* process.env.PATH?.split(delimiter) ?? [];
  for (const [parent, pattern] of VERSIONED) {
    const names = await readdir(parent).catch(() => []);
    for (const name of names.filter((each) => pattern.test(each)).reverse()) yield join(parent, name, 'bin');
  }
}

/** The machine's own PostgreSQL server of this major version, or else the first that is recent enough. */
export async function findPostgres(wanted?: number): Promise<Installation | undefined> {
  // A private cluster needs a POSIX shell and Unix sockets.
  if (process.platform === 'win32') return undefined;
  for await (const bin of likelyFolders()) {
    const major = bin ? Number(/\d+/.exec(await outputOf(join(bin, 'postgres'), '--version'))?.[0]) : 0;
    if (wanted === undefined ? major >= OLDEST_SERVER : major === wanted) return { bin, major };
  }
  return undefined;
}
