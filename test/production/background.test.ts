import { describe, expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { day, dimension } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { Service, useService } from '../support/service.js';

describe('background batches', needsPostgres, () => {
  const service = useService({ DIMKEEPER_MAX_QUEUED_BATCHES: '3', DIMKEEPER_WRITE_CONNECTIONS: '4' });
  const send = (d, v, query?, headers?) =>
    d.send([{ id: 'a', v }], { asOf: day(1), ...query }, { headers: { prefer: 'respond-async', ...headers } });
  const queue = async (...args) => bodyOf(await send(...args), 202);
  const reaches = ({ id }, status) =>
    eventually(async () => {
      const batch = await service.get(`/v1/batches/${id}`);
      expect(batch.status).toBe(status);
      return batch;
    });
  const cancel = ({ id }) => service.call('POST', `/v1/batches/${id}/cancel`);

  test('keep their order, can be cancelled, and stop at the limit of the queue', async () => {
    const d = await dimension(service);
    const hold = await holdLoads(service.databaseUrl, d.name);
    const [first, second, third] = [await queue(d, 'A'), await queue(d, 'B'), await queue(d, 'C')];
    expect(bodyOf(await send(d, 'D'), 413, 'limit_exceeded').detail).toContain('queuedBatches');
    await eventually(async () => expect((await reaches(first, 'running')).progress).toBeTruthy());
    expect(bodyOf(await cancel(third), 200).status).toBe('cancelled');
    await hold.release();
    await reaches(second, 'applied');
    expect(await d.timeline()).toBe('B[1,-)');
    bodyOf(await cancel(second), 409, 'not_cancellable');
  });

  test('one that is cancelled as it runs leaves nothing, and a plain load waits its turn', async () => {
    const d = await dimension(service);
    const hold = await holdLoads(service.databaseUrl, d.name);
    const running = await queue(d, 'A', { asOf: day(2) });
    await hold.reached();
    await queue(d, 'B');
    const plain = d.load([{ id: 'a', v: 'C' }], { asOf: day(1) });
    bodyOf(await cancel(running), 200);
    await hold.release();
    await plain;
    expect(await d.timeline()).toBe('C[1,-)');
  });

  test('one that fails or keeps crashing does not block the queue', async () => {
    const d = await dimension(service);
    const hold = await holdLoads(service.databaseUrl, d.name);
    const bad = bodyOf(await d.send('[{', {}, { headers: { prefer: 'respond-async' } }), 202);
    expect((await reaches(bad, 'failed')).error.code).toBe('malformed_body');
    const [, crashing, last] = [
      await queue(d, 'A'),
      await queue(d, 'B', { asOf: day(2) }),
      await queue(d, 'C', { asOf: day(3) }),
    ];
    await service.sql('UPDATE dimkeeper.queue SET attempts = 5 WHERE batch_id = $1', [crashing.id]);
    await hold.release();
    await reaches(last, 'applied');
    expect((await reaches(crashing, 'failed')).error.detail).toContain('5 times');
    expect(await d.timeline()).toBe('A[1,3) C[3,-)');
  });

  test('a second replica sees a new definition at once, and knows a retry', async () => {
    const replica = await new Service().start({ DATABASE_URL: service.databaseUrl });
    onTestFinished(() => replica.stop());
    const d = await dimension(service);
    const first = await queue(d, 'A', {}, { 'idempotency-key': 'k' });
    await reaches(first, 'applied');
    const headers = { 'idempotency-key': 'k' };
    const retry = await replica.call('POST', `${d.path}/batches`, {
      body: [{ id: 'a', v: 'A' }],
      query: { asOf: day(1) },
      headers,
    });
    expect(retry.body.id).toBe(first.id);
    expect((await replica.get(`${d.path}/lookup`, { key: 'a', include: 'v' })).attributes).toEqual({ v: 'A' });
    bodyOf(await d.redefine({ attributes: [{ name: 'w', type: 'text', renamedFrom: 'v' }] }), 200);
    expect((await replica.get(`${d.path}/lookup`, { key: 'a', include: 'w' })).attributes).toEqual({ w: 'A' });
  });

  test('lookups are answered while loads hold every connection that they may', async () => {
    const all = [];
    for (let i = 0; i < 6; i++) all.push(await dimension(service));
    const holds = await Promise.all(all.map((d) => holdLoads(service.databaseUrl, d.name)));
    const loads = all.map((d) => d.snapshot(1, { a: 'A' }));
    await Promise.any(holds.map((hold) => hold.reached().catch(() => undefined)));
    for (const d of all) expect((await d.lookup('a')).status).toBe('missing');
    await Promise.all([...holds.map((hold) => hold.release()), ...loads]);
  });
});
