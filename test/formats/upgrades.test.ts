import { spawn } from 'node:child_process';
import { once } from 'node:events';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { claimNext } from '../../src/persistence/catalogue/queue-rows.js';
import { Database } from '../../src/persistence/database.js';
import { FORMAT } from '../../src/persistence/formats/upgrades.js';
import { bodyOf } from '../support/client.js';
import { needsPostgres, runSql } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { formatOneFile, restoreFormatOne, startOnFormatOne } from '../support/old-database.js';
import { Service } from '../support/service.js';
import { BIN } from '../support/spawn-service.js';

const FORMATS = 'SELECT DISTINCT format FROM dimkeeper.dimensions';
const CUSTOMER = '/v1/dimensions/customer';

/** Reads, loads, reverts and verifies, and expects the answers that format 1 gave. They may have gained fields. */
async function expectOldAnswers(service) {
  expect(await service.sql(FORMATS)).toEqual([[String(FORMAT)]]);
  const steps = formatOneFile('answers.ndjson').trim().split('\n');
  for (const [line, step] of steps.entries()) {
    const { method, path, request, status, answer } = JSON.parse(step);
    const response = await service.call(method, path, request);
    expect({ status: response.status, answer: response.body }, `line ${line + 1}: ${path}`).toMatchObject({
      status,
      answer,
    });
  }
}

/** The columns, indexes and settings of a dimension's stores, with its id left out. */
async function storesOf(service, name) {
  const [[id]] = await service.sql('SELECT id FROM dimkeeper.dimensions WHERE name = $1', [name]);
  const rows = await service.sql(
    `SELECT relname, relkind, relreplident, reloptions, pg_get_indexdef(c.oid),
       ARRAY(SELECT (attname, format_type(atttypid, atttypmod), attnotnull, atthasdef) FROM pg_attribute
         WHERE attrelid = c.oid AND attnum > 0 ORDER BY attnum)
     FROM pg_class c WHERE relnamespace = 'dimkeeper'::regnamespace AND starts_with(relname, $1) ORDER BY relname`,
    [`d${id}_`],
  );
  return rows.map((row) => row.join(' ').replaceAll(`d${id}_`, ''));
}

/** Reads a table in a transaction that stays open, as a BI tool or a backup does. */
async function holdReadLock(url, table) {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; LOCK ${table} IN ACCESS SHARE MODE`);
  const waiting = `SELECT pid FROM pg_locks WHERE NOT granted AND relation = '${table}'::regclass
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
  return {
    reached: () => eventually(async () => expect((await client.query(waiting)).rowCount).toBeGreaterThan(0)),
    release: () => client.query('COMMIT'),
  };
}

test('a database of format 1 is upgraded, and answers as it did', async () => {
  await expectOldAnswers(await startOnFormatOne());
});

test('a new dimension has the stores of an upgraded one', async () => {
  const service = await startOnFormatOne();
  const [empty, loaded] = [await dimension(service, { surrogateKeys: { strategy: 'uuid' } }), await dimension(service)];
  await loaded.load([{ id: 'a', v: 'A' }]);
  expect(await service.sql(FORMATS)).toEqual([[String(FORMAT)]]);
  expect(await storesOf(service, empty.name)).toEqual(await storesOf(service, 'unused'));
  expect(await storesOf(service, loaded.name)).toEqual(await storesOf(service, 'backlog'));
  expect(await storesOf(service, 'backlog')).toContainEqual(expect.stringMatching(/^log r f /));
});

test('stores that an older replica registers are upgraded by their first read or write', async () => {
  const service = await startOnFormatOne();
  const upgraded = await storesOf(service, 'customer');
  for (const [method, route] of [
    ['GET', 'versions'],
    ['POST', 'seal'],
  ]) {
    await service.sql(
      'UPDATE dimkeeper.dimensions SET format = 1 WHERE id = 1; ALTER TABLE dimkeeper.d1_log REPLICA IDENTITY DEFAULT',
    );
    bodyOf(await service.call(method, `${CUSTOMER}/${route}`), 200);
    expect([await service.sql(FORMATS), await storesOf(service, 'customer')]).toEqual([[[String(FORMAT)]], upgraded]);
  }
});

test('a newer format is refused, while the service runs and at its start', async () => {
  const database = await restoreFormatOne();
  const service = await startOnFormatOne(database);
  const requests = [
    ['GET', `${CUSTOMER}/lookup`, { query: { key: 'a' } }],
    ['GET', `${CUSTOMER}/history`, { query: { key: 'a' } }],
    ...['', '/versions', '/restatements', '/verify'].map((route) => ['GET', CUSTOMER + route]),
    ['POST', `${CUSTOMER}/batches`, { body: [{ id: 'z' }], query: { missingFields: 'null' } }],
    ['POST', `${CUSTOMER}/seal`],
    ['POST', '/v1/facts/sales/resolve', { body: [{ who: 'a', when: '2024-01-03' }] }],
  ];
  const message = `dimension customer in format ${FORMAT + 1}`;
  for (const request of requests) {
    // Each meets a layout that is cached.
    await service.sql(`UPDATE dimkeeper.dimensions SET format = ${FORMAT} WHERE id = 1`);
    await service.get(`${CUSTOMER}/lookup`, { key: 'a' });
    await service.sql(`UPDATE dimkeeper.dimensions SET format = ${FORMAT + 1} WHERE id = 1`);
    expect(bodyOf(await service.call(...request), 503, 'unavailable').detail).toContain(message);
  }
  await service.get('/v1/dimensions/price/versions');

  // Its queue is left to the newer replicas.
  await service.sql(
    `INSERT INTO dimkeeper.queue (batch_id, dimension_id, request, input) VALUES (1, 1, '{}', gen_random_uuid())`,
  );
  expect(await claimNext(service.app.get(Database), [])).toBeUndefined();
  expect(await service.sql('SELECT attempts FROM dimkeeper.queue')).toEqual([['0']]);

  await service.stop();
  service.app = undefined;
  await expect(new Service().start(database.env)).rejects.toThrow(message);
});

describe('on a server', needsPostgres, () => {
  test('two replicas upgrade together, as a role that is no superuser', async () => {
    const database = await restoreFormatOne({ plainRole: true });
    const [service] = await Promise.all([startOnFormatOne(database), startOnFormatOne(database)]);
    expect(await service.sql('SHOW is_superuser')).toEqual([['off']]);
    await expectOldAnswers(service);
  });

  test('loads, reverts, seals and erasures work while every table is published', async () => {
    const database = await restoreFormatOne();
    await runSql(database.url, 'CREATE PUBLICATION everything FOR ALL TABLES');
    const service = await startOnFormatOne(database);
    await expectOldAnswers(service);
    bodyOf(await service.call('POST', `${CUSTOMER}/erasures`, { body: { key: 'a' } }), 201);
    bodyOf(await service.call('POST', `${CUSTOMER}/seal`), 200);
  });

  test.each(['dimensions', 'd1_changes'])('an upgrade that waits for a reader of %s lets others read', async (name) => {
    const database = await restoreFormatOne();
    const lock = await holdReadLock(database.url, `dimkeeper.${name}`);
    const starting = startOnFormatOne(database);
    await lock.reached();
    await runSql(database.url, `SET statement_timeout = '30s'; SELECT FROM dimkeeper.${name}`);
    await lock.release();
    expect(await (await starting).sql(FORMATS)).toEqual([[String(FORMAT)]]);
  });

  test('an upgrade that is killed leaves each dimension whole, and the next start goes on', async () => {
    const database = await restoreFormatOne();
    const lock = await holdReadLock(database.url, 'dimkeeper.d2_restatements');
    const child = spawn(process.execPath, [BIN, 'serve'], { env: { ...database.env, PORT: '0' }, stdio: 'ignore' });
    const exited = once(child, 'close');
    await lock.reached().finally(() => child.kill('SIGKILL'));
    await exited;
    await lock.release();
    const progress = `SELECT format, relreplident FROM dimkeeper.dimensions JOIN pg_class ON relname = 'd' || id || '_log'
      WHERE id <= 2 ORDER BY id`;
    expect(await runSql(database.url, progress)).toEqual([
      { format: FORMAT, relreplident: 'f' },
      { format: 1, relreplident: 'd' },
    ]);
    await expectOldAnswers(await startOnFormatOne(database));
  });
});
