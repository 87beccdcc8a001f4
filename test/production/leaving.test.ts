import { request } from 'node:http';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Database } from '../../src/persistence/database.js';
import { bodyOf } from '../support/client.js';
import { createDatabase, needsPostgres, runSql } from '../support/database.js';
import { day, dimension } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { WAYS } from '../support/pooler.js';
import { Service } from '../support/service.js';

for (const [way, needs, open] of WAYS) {
  describe(`callers that leave, ${way}`, { ...needsPostgres, ...needs }, () => {
    const service = new Service();
    let database, route;
    beforeAll(async () => {
      database = await createDatabase();
      route = await open(database.url);
      await service.start({ ...database.env, DATABASE_URL: route.url });
    });
    afterAll(async () => {
      await service.stop();
      await route?.remove();
      await database?.drop();
    });

    const ask = (path, headers = {}, body?) =>
      request(service.url + path, { method: body ? 'POST' : 'GET', headers, agent: false })
        .on('error', () => undefined)
        .end(body);

    test('their reads stop, whether they run or still wait', async () => {
      const d = await dimension(service);
      await d.load([{ id: 'a', v: 'A' }], { asOf: day(1) });
      const lookups = [{ dimension: d.name, key: ['id'], as: 'sk' }];
      bodyOf(await service.call('PUT', '/v1/facts/sales', { body: { lookups } }), 201);
      const holder = new pg.Client(database.url);
      await holder.connect();
      onTestFinished(() => holder.end());
      await holder.query(`BEGIN; LOCK dim.${d.name}`);
      const blocked = async () =>
        (await runSql(database.url, `SELECT FROM pg_locks WHERE NOT granted AND relation = 'dim.${d.name}'::regclass`))
          .length;

      const csv = { 'content-type': 'text/csv' };
      const query = JSON.stringify({ query: `{ verify(dimension: "${d.name}") { ok } }` });
      const kinds = [
        () => Array.from({ length: 15 }, () => ask(`${d.path}/versions`, { accept: 'text/csv' })),
        () => [ask(`${d.path}/diff?from=${day(1)}&to=${day(2)}`), ask(`${d.path}/verify`)],
        () => [ask('/graphql', { 'content-type': 'application/json' }, query)],
        () => [ask('/v1/facts/sales/resolve', csv, 'id\na\n')],
        () => [ask('/v1/facts/sales/resolve', csv, `id\n${'a\n'.repeat(300_000)}`)],
      ];
      for (const start of kinds) {
        const callers = start();
        await eventually(async () => expect(await blocked()).toBeGreaterThanOrEqual(Math.min(callers.length, 3)));
        for (const caller of callers) caller.destroy();
        await eventually(async () => {
          expect(await blocked()).toBe(0);
          expect(service.app.get(Database).usage.reads).toMatchObject({ busy: 0, waiting: 0 });
        });
      }
      await holder.query('ROLLBACK');
      expect((await d.verify()).ok).toBe(true);
    });

    test('their load is still applied', async () => {
      const d = await dimension(service);
      const hold = await holdLoads(database.url, d.name);
      const caller = ask(`${d.path}/batches`, { 'content-type': 'text/csv' }, 'id,v\na,A\n');
      await hold.reached();
      caller.destroy();
      await eventually(async () => expect(await service.get('/metrics')).toMatch(/batches",status="499"/));
      await hold.release();
      await eventually(async () => expect(await d.versions()).toHaveLength(1));
    });
  });
}
