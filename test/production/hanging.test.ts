import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { startCluster } from '../support/cluster.js';
import { installation, needsPostgresPrograms } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { WAYS } from '../support/pooler.js';
import { Service } from '../support/service.js';

const LARGE = `id,v\n${Array.from({ length: 3000 }, (_, i) => `k${i},${'v'.repeat(200)}\n`).join('')}`;

/** Stops every process of a cluster, and gives what lets them go on. */
async function freeze({ folder }) {
  const postmaster = parseInt(await readFile(join(folder, 'postmaster.pid'), 'utf8'));
  process.kill(postmaster, 'SIGSTOP');
  const children = execFileSync('pgrep', ['-P', String(postmaster)], { encoding: 'utf8' })
    .match(/\d+/g)
    .map(Number);
  for (const pid of children) process.kill(pid, 'SIGSTOP');
  const stopped = [...children, postmaster];
  return () => stopped.splice(0).forEach((pid) => process.kill(pid, 'SIGCONT'));
}

describe('a database that gives no answer', needsPostgresPrograms, () => {
  let cluster;
  beforeAll(async () => void (cluster = await startCluster(installation, { fsync: 'off' })));
  afterAll(() => cluster?.remove());

  for (const [way, needs, open] of WAYS) {
    test(`${way}: a long statement is left alone, a hang gives 503, and the service recovers`, needs, async () => {
      const route = await open(cluster.url);
      onTestFinished(route.remove);
      const env = { DATABASE_URL: route.url, DIMKEEPER_DATABASE_SILENCE_SECONDS: '1', DIMKEEPER_LOG_LEVEL: 'silent' };
      const service = await new Service().start(env);
      onTestFinished(() => service.stop());
      const d = await dimension(service);
      await d.load([{ id: 'a', v: 'A' }]);

      // The load has a thread, whose only connection is quiet for as long as the lock is held.
      const hold = await holdLoads(cluster.url, d.name);
      let ended = false;
      const running = d.sendCsv(LARGE).finally(() => (ended = true));
      await hold.reached();
      await sleep(1500);
      expect(ended).toBe(false);

      const thaw = await freeze(cluster);
      onTestFinished(thaw);
      const many = (call) => Array.from({ length: 30 }, call);
      const metrics = service.get('/metrics');
      const answers = await Promise.all([
        running,
        d.sendCsv(LARGE),
        ...many(() => service.call('GET', '/health/ready')),
        ...many(() => service.call('GET', `${d.path}/lookup`, { query: { key: 'a' } })),
        ...many(() => service.call('GET', `${d.path}/verify`)),
        ...many(() => d.send([{ id: 'b', v: 'B' }])),
      ]);
      for (const answer of answers) bodyOf(answer, 503, 'unavailable');
      expect(await metrics).toMatch(/^dimkeeper_queued_batches nan$/im);

      thaw();
      await hold.release();
      await eventually(() => service.get('/health/ready'));
      expect(await d.versions()).toHaveLength(1);
      await eventually(() => d.loadCsv(LARGE));
      expect((await d.verify()).ok).toBe(true);
    });
  }
});
