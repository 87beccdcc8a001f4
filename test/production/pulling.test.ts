import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { createDatabase, needsPostgres, runSql } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { needsMariadb, startMariadb } from '../support/mariadb.js';
import { pull, sendPull, SourceProxy, tableIn } from '../support/pulling.js';
import { Service } from '../support/service.js';
import { spawnService } from '../support/spawn-service.js';

const ROWS = 20_000;
const HALF_WAY = 300_000;

async function startPostgres() {
  const { url, drop } = await createDatabase();
  const name = new URL(url).pathname.slice(1);
  await runSql(
    url,
    `CREATE SCHEMA shop; ALTER DATABASE ${name} SET DateStyle = 'SQL, DMY'; ALTER DATABASE ${name} SET TimeZone = 'Asia/Kathmandu'`,
  );
  return { url, sql: (statement) => runSql(url, statement), remove: drop };
}

const SOURCES = {
  PostgreSQL: {
    skip: needsPostgres.skip,
    start: startPostgres,
    numbers: `generate_series(1, ${ROWS}) n (seq)`,
    columns:
      'id numeric(20, 0) PRIMARY KEY, n numeric(30, 20), at timestamptz, local timestamp, gone date, b bool, u uuid, v text',
    values: String.raw`'2024-03-01 08:00:00.000001Z', '2024-02-03 04:05:06.5', null, true, '00ff0000000000000000000000000001', E'é\t😀\\'`,
  },
  MariaDB: {
    skip: needsPostgres.skip || needsMariadb.skip,
    start: () => startMariadb('--default-time-zone=+05:45'),
    numbers: `seq_1_to_${ROWS}`,
    columns:
      'id bigint unsigned PRIMARY KEY, n decimal(30, 20), at timestamp(6), local datetime(6), gone date, b bit(1), u binary(16), v text',
    values: String.raw`'2024-03-01 13:45:00.000001', '2024-02-03 04:05:06.5', '0000-00-00', 1, x'00ff0000000000000000000000000001', 'é\t😀\\'`,
  },
};

for (const [kind, { skip, start, numbers, columns, values }] of Object.entries(SOURCES)) {
  describe(`a table in ${kind}`, { skip }, () => {
    let source, proxy, database, env, service, replica;
    const table = (columns) => tableIn(source.sql, columns, { schema: 'shop', connection: 'erp' });
    const batchesOf = (d) => service.list(`${d.path}/batches`);

    async function large(more?) {
      const t = await table('id int, v text, n int, taken date');
      await t.run(`INSERT INTO $t SELECT seq, repeat('old', 10), seq, CAST('2024-01-01' AS date) FROM ${numbers}`);
      return { t, d: await dimension(service, { source: { table: { ...t.table, ...more } } }) };
    }

    beforeAll(async () => {
      [source, database] = await Promise.all([start(), createDatabase()]);
      proxy = await new SourceProxy().start(source.url);
      const wrong = Object.assign(new URL(proxy.url), { username: 'stranger', password: 'hunter3' }).href;
      env = { ...database.env, DIMKEEPER_CONNECTION_ERP: proxy.url, DIMKEEPER_CONNECTION_WRONG: wrong };
      service = await spawnService({ ...env, DIMKEEPER_LOG_LEVEL: 'debug' });
      replica = await new Service().start(env);
    }, 120_000);
    afterEach(() => proxy.reset());
    afterAll(async () => {
      await Promise.all([service?.stop(), replica?.stop()]);
      proxy?.stop();
      await Promise.all([source?.remove(), database?.drop()]);
    });

    test("gives exact values under the definition that is suggested, whatever the server's habits", async () => {
      const t = await table(columns);
      await t.run(`INSERT INTO $t VALUES (18446744073709551615, 0.12345678901234567891, ${values})`);
      const query = { table: `shop.${t.table.name}`, connection: 'erp' };
      const { definition } = bodyOf(await service.call('POST', '/v1/suggestions', { query }), 200);
      const attributes = definition.attributes.map((it) => ({
        ...it,
        type: { b: 'boolean', u: 'uuid' }[it.name] ?? it.type,
      }));
      const d = await dimension(service, { ...definition, attributes });
      await pull(d);
      expect((await d.history('18446744073709551615'))[0].attributes).toEqual({
        n: '0.12345678901234567891',
        at: '2024-03-01T08:00:00.000001Z',
        local: '2024-02-03T04:05:06.5Z',
        gone: null,
        b: true,
        u: '00ff0000-0000-0000-0000-000000000001',
        v: 'é\t😀\\',
      });

      await t.run("INSERT INTO $t (id, at) VALUES (18446744073709551614, '2024-03-01 13:45:00')");
      for (const [field, from] of [
        ['id', '18446744073709551615'],
        ['at', '2024-03-01T08:00:00.000001Z'],
      ]) {
        bodyOf(await d.redefine({ source: { table: { ...t.table, cursor: { field } } } }), 200);
        await pull(d);
        expect((await pull(d))[0]).toMatchObject({ rows: { received: 1 }, pulled: { from } });
      }
      bodyOf(await d.redefine({ source: { table: { ...t.table, snapshotsBy: 'at' } } }), 200);
      expect([(await pull(d, { maxDeleteRatio: 1 })).length, await pull(d)]).toEqual([2, []]);
      await t.run('DROP TABLE $t');
      bodyOf(await sendPull(d), 409, 'table_missing');
    });

    test('is imported', async () => {
      const t = await table('sk int, id text, v text, valid_from date, valid_to date');
      await t.run("INSERT INTO $t VALUES (7, 'a', 'A', '2024-01-01', '2024-01-03'), (9, 'a', 'B', '2024-01-03', null)");
      const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
      const query = { table: `shop.${t.table.name}`, connection: 'erp' };
      bodyOf(await service.call('POST', `${d.path}/import`, { query }), 201);
      expect([await d.timeline(), await d.keys()]).toEqual(['A[1,3) B[3,-)', ['7', '9']]);
    });

    test('that is cut off, or refuses the password, changes nothing and shows no secret', async () => {
      const { t, d } = await large({ cursor: { field: 'n' } });
      proxy.at(HALF_WAY, ({ cut }) => cut());
      const problems = [bodyOf(await sendPull(d), 502, 'source_unavailable')];
      expect(await batchesOf(d)).toEqual([]);
      expect((await pull(d))[0].members.new).toBe(ROWS);
      bodyOf(await d.redefine({ source: { table: { ...t.table, connection: 'wrong' } } }), 200);
      problems.push(bodyOf(await sendPull(d), 502, 'source_unavailable'));
      const said = JSON.stringify([problems, service.stderr, service.log.filter(({ msg }) => msg !== 'listening')]);
      expect(said).not.toMatch(new RegExp(`hunter|stranger|127\\.0\\.0\\.1|:${new URL(proxy.url).port}\\b`));
    });

    test.for([
      ['its whole server', { DIMKEEPER_DATABASE_SILENCE_SECONDS: '3' }, () => (proxy.isFrozen = true)],
      ['one connection', { DIMKEEPER_MAX_SOURCE_SECONDS: '3' }, () => new Promise(() => {})],
    ])('changes nothing where %s hangs', async ([, settings, hang]) => {
      const { d } = await large();
      const impatient = await new Service().start({ ...env, ...settings });
      onTestFinished(() => impatient.stop());
      proxy.at(HALF_WAY, hang);
      bodyOf(await sendPull({ ...d, client: impatient }), 502, 'source_unavailable');
      expect(await batchesOf(d)).toEqual([]);
    });

    test('is read again from the same mark after a kill', async () => {
      const { d } = await large({ cursor: { field: 'n' } });
      const doomed = await spawnService(env);
      proxy.at(HALF_WAY, () => doomed.stop('SIGKILL'));
      await expect(sendPull({ ...d, client: doomed })).rejects.toThrow();
      expect(await pull(d)).toMatchObject([{ members: { new: ROWS }, pulled: { from: null } }]);
      expect(await batchesOf(d)).toHaveLength(1);
    });

    test.for([{}, { prefer: 'respond-async' }])('is not loaded as it was over a newer pull (%o)', async (headers) => {
      const { t, d } = await large();
      proxy.at(HALF_WAY, async () => {
        await t.run("UPDATE $t SET v = 'new' WHERE id = 1");
        await pull({ ...d, client: replica });
      });
      expect((await sendPull(d, {}, headers)).status).toBeLessThan(300);
      // This waits for the queue.
      await d.load([]);
      expect((await d.history('1')).map(({ attributes }) => attributes.v)).toEqual(['new']);
      expect(await batchesOf(d)).toHaveLength(3);
    });

    test('is read again if the pull before is reverted meanwhile', async () => {
      const { t, d } = await large({ cursor: { field: 'n', lag: ROWS } });
      await t.run("INSERT INTO $t (id, v, n) VALUES (-1, 'early', -1)");
      const [first] = await pull(d);
      proxy.at(HALF_WAY, () => d.revert(first));
      expect(await pull(d)).toMatchObject([{ pulled: { from: null }, members: { new: ROWS + 1 } }]);
    });

    test('gives the rows without a time to every pull', async () => {
      const t = await table('id int, v text, at date');
      const d = await dimension(service, { source: { table: { ...t.table, cursor: { field: 'at' } } } });
      await t.run("INSERT INTO $t VALUES (1, 'A', '2024-01-01')");
      await pull(d);
      await t.run(`INSERT INTO $t VALUES (2, 'B', ${kind === 'MariaDB' ? "'0000-00-00'" : 'NULL'})`);
      expect(await pull(d)).toMatchObject([{ members: { new: 1 } }]);
    });

    test('gives each dated copy to only one of two pulls', async () => {
      const { d } = await large({ snapshotsBy: 'taken' });
      proxy.at(HALF_WAY, () => pull({ ...d, client: replica }));
      expect(await pull(d)).toEqual([]);
      expect(await batchesOf(d)).toMatchObject([{ status: 'applied', rows: { received: ROWS } }]);
    });
  });
}
