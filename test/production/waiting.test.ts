import { describe, expect, test } from 'vitest';
import { BatchesService } from '../../src/loads/batches.service.js';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { day, dimension } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { useService } from '../support/service.js';

const service = useService({ DIMKEEPER_MAX_WAITING_WRITES: '2', DIMKEEPER_MAX_WAIT_SECONDS: '1' });
const row = (id) => [{ id, v: 'A' }];

describe('waiting has limits', needsPostgres, () => {
  test('a write beyond those that may wait is refused at once, and the others are applied', async () => {
    const d = await dimension(service);
    const hold = await holdLoads(service.databaseUrl, d.name);
    const running = d.send(row('a'));
    await hold.reached();
    const others = ['b', 'c', 'd'].map((id) => d.send(row(id)));
    expect(bodyOf(await Promise.race(others), 503, 'unavailable').detail).toContain('waitingWrites');
    await hold.release();
    expect((await Promise.all([running, ...others])).map(({ status }) => status).sort()).toEqual([201, 201, 201, 503]);
    expect(await d.versions()).toHaveLength(3);
  });

  test('a request that has waited too long for the queue names its batch, which is still applied', async () => {
    const d = await dimension(service);
    await d.load(row('z'), { asOf: day(1) });
    const hold = await holdLoads(service.databaseUrl, d.name);
    const { id } = bodyOf(await d.send(row('a'), {}, { headers: { prefer: 'respond-async' } }), 202);
    await hold.reached();
    await expect(service.app.get(BatchesService).outcome(Number(id))).rejects.toMatchObject({
      code: 'still_queued',
      details: { batch: id },
    });
    await hold.release();
    await eventually(async () => expect((await service.get(`/v1/batches/${id}`)).status).toBe('applied'));
  });
});
