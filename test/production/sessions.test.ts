import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from '../../src/persistence/database.js';
import { bodyOf } from '../support/client.js';
import { createDatabase, needsPostgres, runSql } from '../support/database.js';
import { day, dimension } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { WAYS } from '../support/pooler.js';
import { Service } from '../support/service.js';

const DEFAULTS = {
  statement_timeout: '200ms',
  lock_timeout: '10ms',
  idle_in_transaction_session_timeout: '200ms',
  default_transaction_isolation: 'serializable',
  DateStyle: 'German, DMY',
  TimeZone: 'Asia/Tokyo',
  extra_float_digits: '-5',
  bytea_output: 'escape',
  array_nulls: 'off',
  quote_all_identifiers: 'on',
  synchronous_commit: 'off',
};
const CURRENT = `SELECT ${Object.keys(DEFAULTS).map((name) => `current_setting('${name}') AS "${name}"`)}`;

for (const [way, needs, open] of WAYS) {
  describe(`a database with defaults of its own, ${way}`, { ...needsPostgres, ...needs }, () => {
    const service = new Service();
    let database, route;
    beforeAll(async () => {
      database = await createDatabase();
      const name = new URL(database.url).pathname.slice(1);
      const changes = Object.entries(DEFAULTS).map(([key, value]) => `ALTER DATABASE ${name} SET ${key} = '${value}'`);
      await runSql(database.url, changes.join(';'));
      route = await open(database.url);
      await service.start({ ...database.env, DATABASE_URL: route.url });
    });
    afterAll(async () => {
      await service.stop();
      await route?.remove();
      await database?.drop();
    });

    test("lone statements, reads and writes have the service's settings, and other clients keep theirs", async () => {
      const ours = (isolation) =>
        ['0', '0', '0', 'ISO, YMD', 'UTC', '1', 'hex', 'on', 'off', 'on'].toSpliced(3, 0, isolation);
      const current = CURRENT.replace('default_transaction', 'transaction');
      const connections = service.app.get(Database);
      expect(await connections.query(current)).toEqual([ours('read committed')]);
      expect(await connections.write((sql) => sql.query(current))).toEqual([ours('read committed')]);
      expect(await connections.read((sql) => sql.query(current))).toEqual([ours('repeatable read')]);
      expect(await runSql(route.url, CURRENT)).toEqual([DEFAULTS]);
    });

    test('lookups, the queue, large loads, exports, imports and repairs all work', async () => {
      const d = await dimension(service);
      const rows = Array.from({ length: 6000 }, (_, i) => `k${i},${'v'.repeat(100)}\n`);
      await d.loadCsv(`id,v\n${rows.join('')}`, { asOf: day(1) });
      const headers = { prefer: 'respond-async' };
      const queued = bodyOf(await d.send([{ id: 'k0', v: 'B' }], { asOf: day(2) }, { headers }), 202);
      await eventually(async () => expect((await service.get(`/v1/batches/${queued.id}`)).status).toBe('applied'));
      const calls = Array.from({ length: 60 }, (_, i) => d.lookups([{ key: `k${i}`, at: day(3) }, { key: 'k1' }]));
      expect(new Set((await Promise.all(calls)).flat().map(({ status }) => status))).toEqual(new Set(['found']));
      expect((await d.history('k0')).map(({ validFrom }) => validFrom)).toEqual([day(1), day(2)]);

      const file = await service.call('GET', `${d.path}/versions`, { headers: { accept: 'text/csv' } });
      const copy = await dimension(service);
      bodyOf(await copy.import(file.body.replace(d.name, copy.name)), 201);
      expect(await copy.timeline('k0')).toBe(await d.timeline('k0'));
      bodyOf(await d.revert(queued), 201);
      expect((await d.verify()).ok).toBe(true);
      expect((await service.list('/v1/dimensions')).map(({ name }) => name)).toContain(d.name);
    });

    test('a load outlasts the limits, and a failed statement spoils no other', async () => {
      const d = await dimension(service);
      const patient = `${database.url}${database.url.includes('?') ? '&' : '?'}options=${encodeURIComponent('-c idle_in_transaction_session_timeout=0')}`;
      const hold = await holdLoads(patient, d.name);
      const loading = d.send([{ id: 'a', v: 'A' }]);
      await hold.reached();
      await service.app.get(Database).write(() => sleep(500));
      await hold.release();
      bodyOf(await loading, 201);
      await expect(service.sql('SELECT 1 / 0')).rejects.toThrow('division by zero');
      expect(await service.sql('SELECT 1 FROM pg_sleep(0.3)')).toEqual([['1']]);
    });
  });
}
