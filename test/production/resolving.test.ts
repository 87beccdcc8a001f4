import pg from 'pg';
import { expect, test, vi } from 'vitest';
import { Shares } from '../../src/persistence/shares.js';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { useService } from '../support/service.js';

const service = useService();

test.each([
  ['small', 1],
  ['large', 300_000],
])('a %s fact file reads within its share, and gets 404 if its dimension is deleted meanwhile', async (_, rows) => {
  const d = await dimension(service);
  const body = { lookups: [{ dimension: d.name, key: ['id'] }] };
  bodyOf(await service.call('PUT', `/v1/facts/${d.name}`, { body }), 201);
  const long = vi.spyOn(service.app.get(Shares), 'long');

  // The deletion drops the table, and then waits to take the dimension out of the catalogue.
  const holder = new pg.Client(service.databaseUrl);
  await holder.connect();
  await holder.query('BEGIN; LOCK dimkeeper.rejects IN SHARE MODE');
  const waiting = (n) =>
    eventually(async () => {
      const { rowCount } = await holder.query(
        'SELECT FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())',
      );
      expect(rowCount).toBe(n);
    });
  const deleting = service.call('DELETE', d.path, { query: { confirm: d.name } });
  await waiting(1);
  const file = { body: `id\n${'a\n'.repeat(rows)}`, type: 'text/csv' };
  const resolving = service.call('POST', `/v1/facts/${d.name}/resolve`, file);
  await waiting(2);
  await holder.end();

  expect([(await deleting).status, (await resolving).status]).toEqual([204, 404]);
  expect(long).toHaveBeenCalledWith([d.name], expect.any(Function));
});
