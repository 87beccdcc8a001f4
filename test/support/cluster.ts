import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { initCluster, PrivateCluster } from '../../src/persistence/embedded/private-cluster.js';

/** A new PostgreSQL server, with PostgreSQL's own `settings`. `remove` stops it and deletes its files. */
export async function startCluster(installation, settings = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
  await initCluster(installation, folder);
  const cluster = await PrivateCluster.start(installation, folder, settings);
  async function remove() {
    await cluster.stop();
    await rm(folder, { recursive: true });
  }
  return { url: cluster.url, folder, remove };
}
