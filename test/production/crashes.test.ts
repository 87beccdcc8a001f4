import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Client } from '../support/client.js';
import { startCluster } from '../support/cluster.js';
import { installation, needsPostgresPrograms, runSql } from '../support/database.js';
import { csvOf, dimension } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { spawnService } from '../support/spawn-service.js';

const CRASHES = 4;
const MEMBERS = 1500;

test(
  'no acknowledged batch is lost or doubled when the service and the database crash',
  { ...needsPostgresPrograms, timeout: CRASHES * 30_000 },
  async () => {
    const cluster = await startCluster(installation);
    const start = () => eventually(() => spawnService({ DATABASE_URL: cluster.url }));
    let service = await start();
    onTestFinished(async () => {
      await service.stop();
      await cluster.remove();
    });
    const client = new Client(service.url);
    const d = await dimension(client);

    // Each batch gives every member a version, so a half batch or a double one shows in the counts.
    let sent = 0;
    let faulting = true;
    async function deliver(n) {
      const csv = csvOf([['id', 'v'], ...Array.from({ length: MEMBERS }, (_, id) => [id, n])]);
      const query = { label: n, asOf: new Date(Date.UTC(2020, 0, 1, n)).toISOString() };
      const headers = { 'idempotency-key': `k${n}`, ...(n % 3 === 0 && { prefer: 'respond-async' }) };
      for (;;) {
        const answer = await d.sendCsv(csv, query, headers).catch(() => null);
        if (answer?.status === 201 || answer?.status === 202) return;
        if (answer) expect([answer.status, answer.headers['retry-after']]).toEqual([503, expect.any(String)]);
        await sleep(40);
      }
    }
    const loading = (async () => {
      while (faulting) await deliver(sent++);
    })();

    const faults = fc.record({
      victim: fc.constantFrom('service', 'database'),
      delay: fc.integer({ min: 0, max: 300 }),
    });
    for (const { victim, delay } of fc.sample(faults, {
      seed: Number(process.env.PROPERTY_SEED ?? 11),
      numRuns: CRASHES,
      unbiased: true,
    })) {
      // Some batch gets through between two faults, so none is given up for crashing too often.
      const before = sent;
      await Promise.race([loading, eventually(() => expect(sent).toBeGreaterThan(before + 1))]);
      await sleep(delay);
      if (victim === 'database') await cluster.crash();
      else {
        await service.stop('SIGKILL');
        client.url = (service = await start()).url;
      }
      const sizes = await eventually(() =>
        runSql(cluster.url, `SELECT count(*)::int AS n FROM dim.${d.name} WHERE v IS NOT NULL GROUP BY v`),
      );
      expect(sizes.filter(({ n }) => n !== MEMBERS)).toEqual([]);
    }
    faulting = false;
    await loading;

    const expected = Array.from({ length: sent }, (_, n) => `${n} applied`).reverse();
    await eventually(async () =>
      expect((await client.list(`${d.path}/batches`)).map(({ label, status }) => `${label} ${status}`)).toEqual(
        expected,
      ),
    );
    expect(await runSql(cluster.url, `SELECT count(*)::int AS n FROM dim.${d.name} WHERE v IS NOT NULL`)).toEqual([
      { n: sent * MEMBERS },
    ]);
    expect(await d.verify()).toMatchObject({ ok: true, problems: [] });
  },
);
