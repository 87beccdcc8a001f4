import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, chmod, mkdtemp, rm, stat } from 'node:fs/promises';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { handOver } from '../../src/persistence/embedded/cluster-programs.js';
import { initCluster } from '../../src/persistence/embedded/private-cluster.js';
import { bodyOf, Client } from '../support/client.js';
import { startCluster } from '../support/cluster.js';
import {
  createDatabase,
  installation,
  needsPostgres,
  needsPostgresPrograms,
  runSql,
  withDatabase,
} from '../support/database.js';
import { day, dimension, events } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { Service } from '../support/service.js';
import { spawnService } from '../support/spawn-service.js';

async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

async function spawned(env) {
  const service = await spawnService(env);
  onTestFinished(() => service.stop());
  return service;
}

async function emptyDatabase() {
  const database = await createDatabase();
  onTestFinished(database.drop);
  return database;
}

async function started(DATABASE_URL) {
  const service = await new Service().start({ DATABASE_URL });
  onTestFinished(() => service.stop());
  return service;
}

test('logs and metrics count requests, and hold no value or secret', async () => {
  const { env } = await emptyDatabase();
  const service = await spawned({ ...env, DIMKEEPER_API_KEYS: 'admin:private-secret', DIMKEEPER_LOG_LEVEL: 'debug' });
  const client = service.as('private-secret');
  const d = await events(client);
  await d.play('private-value@1', 'private-key');
  await d.lookup('private-key');
  const refused = await d.send([{ id: 'a', v: 'A', at: 'private-time' }]);
  const metrics = await client.get('/metrics');
  await service.stop();
  expect(service.log.find(({ requestId }) => requestId === refused.headers['x-request-id'])).toMatchObject({
    status: 422,
  });
  expect(metrics).toMatch(/^dimkeeper_\w+\{.*route="\/v1\/dimensions\/:name\/lookup".*\} 1$/m);
  expect(JSON.stringify([service.log, service.stderr, metrics])).not.toContain('private-');
});

test('SIGTERM lets a load in flight finish', needsPostgres, async () => {
  const { env, url } = await emptyDatabase();
  const service = await spawned(env);
  const d = await dimension(service);
  const hold = await holdLoads(url, d.name);
  const loading = d.snapshot(1, { a: 'A' });
  await hold.reached();
  const exited = service.stop();
  await eventually(() => expect(service.log.map(({ msg }) => msg)).toContain('draining'));
  await hold.release();
  expect([(await loading).status, await exited]).toEqual(['applied', 0]);
});

test('a client that stalls holds up no one, and is cut off', async () => {
  const service = await spawned({ ...(await emptyDatabase()).env, DIMKEEPER_STALL_SECONDS: '1' });
  const d = await dimension(service);
  const stalled = request(`${service.url}${d.path}/batches`, {
    method: 'POST',
    headers: { 'content-type': 'text/csv' },
  });
  const ended = once(stalled, 'response').catch(() => undefined);
  stalled.write('id,v\nb,B\n');
  await d.snapshot(1, { a: 'A' });
  await ended;
  stalled.destroy();
  expect((await d.versions()).map(({ key }) => key.id)).toEqual(['a']);
});

test('a batch that cannot be spooled fails cleanly', async () => {
  const TMPDIR = await scratchFolder();
  const d = await dimension(await spawned({ ...(await emptyDatabase()).env, TMPDIR }));
  await rm(TMPDIR, { recursive: true });
  expect(bodyOf(await d.sendCsv(`id,v\n${'a,A\n'.repeat(3_000_000)}`), 503, 'unavailable').hint).toContain('TMPDIR');
  expect(await d.versions()).toEqual([]);
});

test.for(['postgres', 'pglite'])(
  'the embedded %s is private, and opens again after a kill',
  needsPostgresPrograms,
  async (engine) => {
    const DIMKEEPER_DATA_DIR = join(await scratchFolder(), 'data');
    const first = await spawned({ DIMKEEPER_DATA_DIR, DIMKEEPER_EMBEDDED: engine });
    const client = new Client(first.url);
    const d = await events(client);
    const [, second] = await d.play('A@1 / B@3');
    expect((await stat(DIMKEEPER_DATA_DIR)).mode & 0o077).toBe(0);
    await expect(spawnService({ DIMKEEPER_DATA_DIR })).rejects.toThrow('DIMKEEPER_DATA_DIR');
    await first.stop('SIGKILL');
    client.url = (await spawned({ DIMKEEPER_DATA_DIR })).url;
    await d.play('C@2');
    bodyOf(await d.revert(second), 201);
    expect(await d.timeline()).toBe('A[1,2) C[2,-)');
  },
);

describe('on a server of its own', needsPostgresPrograms, () => {
  test('a dump restores into an empty database, where loads and reverts go on', async () => {
    const cluster = await startCluster(installation, { fsync: 'off' });
    onTestFinished(cluster.remove);
    const client = new Client((await started(cluster.url)).url);
    const d = await dimension(client);
    const batches = [await d.snapshot(1, { a: 'A', b: 'B' }), await d.snapshot(3, { a: 'C' })];
    const dump = execFileSync(join(installation.bin, 'pg_dump'), ['--format=custom', cluster.url]);
    await runSql(cluster.url, 'CREATE DATABASE restored');
    const restored = withDatabase(cluster.url, 'restored');
    execFileSync(join(installation.bin, 'pg_restore'), ['--exit-on-error', `--dbname=${restored}`], { input: dump });

    client.url = (await started(restored)).url;
    await d.snapshot(5, { a: 'D', b: 'B' });
    bodyOf(await d.revert(batches[1]), 201);
    expect([await d.timeline('a'), await d.timeline('b'), (await d.verify()).ok]).toEqual([
      'A[1,5) D[5,-)',
      'B[1,-)',
      true,
    ]);
    expect(await d.keys('a')).toEqual(['1', '4']);
  });

  test('a plain role works over TLS, and a certificate that is not trusted is refused', async () => {
    const keys = await scratchFolder();
    const [key, certificate] = [join(keys, 'key'), join(keys, 'certificate')];
    const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject],
      { stdio: 'pipe' },
    );
    await Promise.all([handOver(keys), handOver(key), chmod(key, 0o600)]);
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    const settings = `ssl=on\nssl_key_file='${key}'\nssl_cert_file='${certificate}'\n`;
    const cluster = await startCluster(
      installation,
      { fsync: 'off', listen_addresses: 'localhost', port },
      async (folder) => {
        await initCluster(installation, folder);
        await appendFile(join(folder, 'postgresql.conf'), settings);
        execFileSync('sed', ['-i', 's/^host\\(.*\\)reject/hostssl\\1scram-sha-256/', join(folder, 'pg_hba.conf')]);
      },
    );
    onTestFinished(cluster.remove);
    await runSql(cluster.url, "CREATE ROLE keeper LOGIN PASSWORD 'p'; GRANT CREATE ON DATABASE postgres TO keeper");

    const url = `postgres://keeper:p@localhost:${port}/postgres?sslmode=verify-full`;
    await expect(spawnService({ DATABASE_URL: url })).rejects.toThrow('certificate');
    const refusal = (address) => expect(new Service().start({ DATABASE_URL: address })).rejects;
    for (const mode of ['require', 'prefer']) {
      const usual = url.replace('verify-full', mode);
      await refusal(usual).toThrow(/certificate.*as verify-full does.*sslrootcert.*uselibpqcompat=true/);
      const lenient = await new Service().start({ DATABASE_URL: `${usual}&uselibpqcompat=true` });
      const encrypted = await lenient.sql('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()');
      await lenient.stop();
      expect(encrypted).toEqual([['t']]);
    }
    const byAddress = url.replace('localhost', '127.0.0.1').replace('verify-full', 'require');
    await refusal(`${byAddress}&sslrootcert=${certificate}`).toThrow(/altnames.*uselibpqcompat=true/s);
    // PostgreSQL has no TLS on a Unix socket.
    await refusal(cluster.url.replace('disable', 'prefer')).toThrow(/never falls back.*sslmode=disable/);
    const d = await dimension(await started(`${url}&sslrootcert=${certificate}`));
    const batch = await d.load([{ id: 'a', v: 'A' }], { asOf: day(1) });
    bodyOf(await d.revert(batch), 201);
    expect((await d.verify()).ok).toBe(true);
  });
});
