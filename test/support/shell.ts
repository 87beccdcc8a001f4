import { execFile } from 'node:child_process';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from './docs.js';
import { BIN } from './spawn-service.js';

/** A shell in a copy of a folder of the project, where `dimkeeper` calls `service`. A script stops at its first failure. */
export async function shellIn(folder, service) {
  const cwd = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  await cp(join(ROOT, folder), cwd, { recursive: true });
  const env = {
    PATH: process.env.PATH,
    DIMKEEPER_URL: service.url,
    DATABASE_URL: service.databaseUrl ?? undefined,
    NODE: process.execPath,
    BIN,
  };
  const prelude = 'set -eo pipefail; dimkeeper() { "$NODE" "$BIN" "$@"; }\n';
  return (script) =>
    new Promise((resolve) => {
      execFile('bash', ['-c', prelude + script], { cwd, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
}
