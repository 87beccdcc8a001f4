import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { handOver, runInCluster } from '../../src/persistence/embedded/cluster-programs.js';
import { initCluster, PrivateCluster } from '../../src/persistence/embedded/private-cluster.js';

/** A new PostgreSQL server, with PostgreSQL's own `settings`. `remove` stops it and deletes its files. */
export async function startCluster(installation, settings = {}, fill = (folder) => initCluster(installation, folder)) {
  const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
  await fill(folder);
  const cluster = await PrivateCluster.start(installation, folder, settings);
  async function remove() {
    await cluster.stop();
    await rm(folder, { recursive: true, force: true });
  }
  /** Ends it without a checkpoint. It starts again by itself, and recovers from its log. */
  async function crash() {
    process.kill(parseInt(await readFile(join(folder, 'postmaster.pid'), 'utf8')), 'SIGQUIT');
  }
  return { url: cluster.url, folder, remove, crash };
}

/** A streaming standby of `primary`. */
export function startStandby(installation, primary) {
  return startCluster(installation, {}, async (folder) => {
    await handOver(folder);
    const copy = 'exec "$0" --pgdata="$PGDATA" --dbname="$1" --write-recovery-conf --checkpoint=fast --no-sync';
    const failure = await runInCluster(folder, '/bin/sh', [
      '-c',
      copy,
      join(installation.bin, 'pg_basebackup'),
      primary.url,
    ]).failure;
    if (failure !== null) throw new Error(failure);
  });
}
