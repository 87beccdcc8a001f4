import { expect, onTestFinished, test } from 'vitest';
import { startCluster, startStandby } from '../support/cluster.js';
import { installation, needsPostgresPrograms, runSql } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { Service } from '../support/service.js';

test('no lookup is stale or fails while a standby follows, is paused and is gone', needsPostgresPrograms, async () => {
  const primary = await startCluster(installation, { fsync: 'off' });
  onTestFinished(primary.remove);
  const standby = await startStandby(installation, primary);
  onTestFinished(standby.remove);
  const service = await new Service().start({ DATABASE_URL: primary.url, DATABASE_READ_URLS: standby.url });
  onTestFinished(() => service.stop());
  const d = await dimension(service);

  const standbyReads = async () =>
    Number(/reads_total\{.*"standby".*\} (\d+)/.exec(await service.get('/metrics'))?.[1] ?? 0);
  let n = 0;
  async function loadAndRead() {
    await d.load([{ id: 'a', v: String(++n) }]);
    expect((await d.lookup('a', undefined, { include: 'v' })).attributes.v).toBe(String(n));
    expect((await d.history()).length).toBe(n);
  }
  async function standbyAnswers() {
    const before = await standbyReads();
    await eventually(async () => {
      await d.lookup('a');
      expect(await standbyReads()).toBeGreaterThan(before);
    });
  }

  for (let i = 0; i < 10; i++) await loadAndRead();
  await standbyAnswers();

  await runSql(standby.url, 'SELECT pg_wal_replay_pause()');
  await eventually(async () =>
    expect(await runSql(standby.url, 'SELECT pg_get_wal_replay_pause_state() AS state')).toEqual([{ state: 'paused' }]),
  );
  const before = await standbyReads();
  for (let i = 0; i < 10; i++) await loadAndRead();
  expect(await standbyReads()).toBe(before);

  await runSql(standby.url, 'SELECT pg_wal_replay_resume()');
  await standbyAnswers();

  const stopping = standby.remove();
  for (let i = 0; i < 10; i++) await loadAndRead();
  await stopping;
  await loadAndRead();
});
