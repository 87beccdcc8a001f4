import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { eventually, openTransaction } from '../support/holding.js';
import { pull, sendPull, tableIn } from '../support/pulling.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
afterAll(() => rm(folder, { recursive: true }));

describe.for([
  ['the usual database', {}],
  [
    'the trial database',
    {
      DATABASE_URL: undefined,
      DIMKEEPER_DISTRIBUTION: 'local',
      DIMKEEPER_EMBEDDED: 'pglite',
      DIMKEEPER_DATA_DIR: folder,
    },
  ],
])('on %s', ([, env]) => {
  const service = useService({ DIMKEEPER_MAX_ROWS: '5000', DIMKEEPER_MAX_BODY_BYTES: '1500000', ...env });
  const table = (columns, place?) => tableIn((statement) => service.sql(statement), columns, place);
  const from = (t, more?, source?, parts?) =>
    dimension(service, { source: { table: { ...t.table, ...more }, ...source }, ...parts });

  test('values arrive exact, and only the columns that are needed', async () => {
    const t = await table(
      '"ID" bigint, n numeric, at timestamptz, local timestamp, j jsonb, b bool, m money, v text, other text',
    );
    await t.run(String.raw`INSERT INTO $t VALUES (9007199254740993, 1.234, '2024-03-01 10:00:00.000001+02', '2024-07-01 12:00',
      '{"a":{"b":12345678901234567890}}', true, 1234.5, E'é\t\\N\n😀\\'), (2, null, null, null, null, null, null, E'\\N')`);
    const typed = (name, type) => ({ name, type });
    const d = await from(
      t,
      {},
      { decimalMark: ',' },
      {
        businessKey: [typed('id', 'bigint')],
        attributes: [
          typed('n', 'decimal'),
          typed('at', 'timestamp'),
          typed('local', 'timestamp'),
          text('inner', { source: 'j.a.b' }),
          typed('b', 'boolean'),
          typed('m', 'decimal'),
          text('v'),
        ],
        history: { timeZone: 'Europe/Berlin' },
      },
    );
    const [batch] = await pull(d);
    expect(batch).toMatchObject({ mode: 'incremental', pulled: { from: null, to: null } });
    expect(batch.warnings.map(({ code }) => code)).not.toContain('ignored_fields');
    expect((await d.history('9007199254740993'))[0].attributes).toEqual({
      n: '1.234',
      at: '2024-03-01T08:00:00.000001Z',
      local: '2024-07-01T10:00:00Z',
      inner: '12345678901234567890',
      b: true,
      m: '1234.5',
      v: 'é\t\\N\n😀\\',
    });
    expect((await d.history('2'))[0].attributes).toMatchObject({ n: null, v: '\\N' });
  });

  test('snapshots night after night find what changed, and the limit on rows holds', async () => {
    const t = await table('id text, v text');
    await t.run("INSERT INTO $t SELECT i, repeat('v', 200) FROM generate_series(1, 4000) i");
    const d = await from(t, {}, { defaults: { mode: 'snapshot' } });
    for (const n of [1, 2]) await pull(d, { asOf: day(n) });
    await t.run("DELETE FROM $t WHERE id = '1'; UPDATE $t SET v = 'w' WHERE id = '2'");
    expect((await pull(d, { asOf: day(3) }))[0].members).toMatchObject({ deleted: 1, versioned: 1, unchanged: 3998 });
    await t.run("INSERT INTO $t SELECT -i, 'v' FROM generate_series(1, 40000) i");
    bodyOf(await sendPull(d), 413, 'limit_exceeded');
    expect((await d.verify()).ok).toBe(true);
  });

  test('a mark moves with a commit, goes back with a revert, and is lost with its field', async () => {
    const t = await table('id text, v text, n bigint, m int');
    const d = await from(t, { cursor: { field: 'n', lag: 1 } });
    const read = async (query?) =>
      (await pull(d, query)).map(({ rows, pulled }) => [rows.received, pulled.from, pulled.to])[0];
    expect(await read()).toEqual([0, null, null]);
    await t.run("INSERT INTO $t VALUES ('a', 'A', -20, 1), ('b', 'B', -3, 1), ('c', 'C', null, 1)");
    expect(await read({ dryRun: true })).toEqual([3, null, '-3']);
    expect(await read()).toEqual([3, null, '-3']);
    await t.run("INSERT INTO $t VALUES ('slow', 'S', -4, 1), ('', 'X', 9007199254740993, 1), ('d', 'D', 9, 1)");
    bodyOf(await sendPull(d), 422, 'rows_rejected');
    await t.run("UPDATE $t SET id = 'e' WHERE id = ''");
    const [last] = await pull(d);
    expect(last.pulled).toEqual({ from: '-4', to: '9007199254740993' });
    expect((await service.get(`/v1/batches/${last.id}`)).pulled).toEqual(last.pulled);
    bodyOf(await d.revert(last), 201);
    expect([await read(), await read()]).toEqual([
      [5, '-4', '9007199254740993'],
      [2, '9007199254740992', '9007199254740993'],
    ]);
    expect(await read({ mode: 'snapshot' })).toEqual([6, null, '9007199254740993']);
    for (const field of ['m', 'n']) {
      bodyOf(await d.redefine({ source: { table: { ...t.table, cursor: { field } } } }), 200);
      expect((await read()).slice(0, 2)).toEqual([6, null]);
    }
  });

  test('a time without a zone is a cursor, of which infinity is no mark', async () => {
    const t = await table('id text, v text, at timestamp');
    await t.run(
      "INSERT INTO $t VALUES ('a', 'A', '2024-01-02 00:00:00.5'), ('b', 'B', '2024-01-02'), ('c', 'C', 'infinity'), ('d', 'D', '2024-01-01')",
    );
    const d = await from(t, { cursor: { field: 'at', lag: 'PT1S' } }, {}, { history: { timeZone: 'Asia/Tokyo' } });
    await pull(d);
    expect((await pull(d))[0]).toMatchObject({
      rows: { received: 3 },
      pulled: { from: '2024-01-01T14:59:59.5Z', to: '2024-01-01T15:00:00.5Z' },
    });
  });

  test('dated copies before a bad one stand, and a retry under the key goes on from there', async () => {
    const t = await table('id text, v text, taken date');
    await t.run(
      `INSERT INTO $t VALUES ('a', 'C', '2024-01-03'), ('', 'B', '2024-01-02'), ('a', 'A', '2024-01-01'), ('z', 'Z', null)`,
    );
    const d = await from(t, { snapshotsBy: 'taken' });
    const key = { 'idempotency-key': 'k' };
    expect(bodyOf(await sendPull(d, {}, key), 422, 'rows_rejected').hint).toContain('copies before this one stand');
    expect(await d.timeline()).toBe('A[1,-)');
    await t.run("UPDATE $t SET id = 'a' WHERE id = ''");
    const batches = await pull(d, {}, key);
    expect(batches.map(({ asOf, warnings }) => [asOf, warnings[0].code])).toEqual(
      [1, 2, 3].map((n) => [day(n), 'undated_rows']),
    );
    await t.run("INSERT INTO $t VALUES ('a', 'D', '2024-01-04')");
    expect(await pull(d, {}, key)).toEqual(batches);
    bodyOf(await sendPull(d, { label: 'other' }, key), 422, 'idempotency_mismatch');
    bodyOf(await d.revert(batches[1]), 201);
    expect((await pull(d)).map(({ pulled }) => pulled.to)).toEqual(['2024-01-02', '2024-01-04']);
    for (const query of [{ asOf: day(9) }, { mode: 'incremental' }]) bodyOf(await sendPull(d, query), 400);
  });

  test('the limit on bytes is for each dated copy', async () => {
    const t = await table('id text, v text, taken date');
    const copy = (n, width) =>
      t.run(`INSERT INTO $t SELECT i, repeat('${n}', ${width}), '2024-01-0${n}' FROM generate_series(1, 300) i`);
    for (const n of [4, 2, 3, 1]) await copy(n, 3000);
    const d = await from(t, { snapshotsBy: 'taken' });
    const batches = await pull(d);
    expect(batches.map(({ asOf, rows }) => [asOf, rows.received])).toEqual([1, 2, 3, 4].map((n) => [day(n), 300]));
    await copy(5, 6000);
    expect(bodyOf(await sendPull(d), 413, 'limit_exceeded').detail).toContain('bodyBytes');
  });

  test('a further source is pulled, in the background and through GraphQL', async () => {
    const t = await table('empno text, w text');
    await t.run("INSERT INTO $t VALUES ('a', 'p')");
    const d = await dimension(service, {
      attributes: [text('v'), text('w', { fedBy: 'pay' })],
      sources: { pay: { key: ['empno'], table: t.table } },
    });
    await d.load([{ id: 'a', v: 'A' }], { asOf: day(1) });
    expect(bodyOf(await sendPull(d), 400).detail).toContain('source.table');
    bodyOf(await sendPull(d, { source: 'pay', asOf: day(2) }, { prefer: 'respond-async' }), 202);
    await eventually(async () => expect(await d.timeline()).toBe('A,null[1,2) A,p[2,-)'));
    const { data } = await service.graphql(
      `mutation { pull(dimension: "${d.name}", source: "pay", label: "x") { batches { label rows { received } pulled { to } } } }`,
    );
    expect(data.pull.batches).toEqual([{ label: 'x', rows: { received: 1 }, pulled: { to: null } }]);
  });

  test('what makes no sense is refused', async () => {
    const t = await table('id text, v text, n int');
    const d = await from(t);
    for (const query of [
      { delimiter: ';' },
      { mode: 'correction' },
      { return: 'rows' },
      { envelope: 'debezium' },
      { source: 'x' },
      { asOf: 'x' },
    ])
      bodyOf(await sendPull(d, query), 400, 'invalid_request');
    bodyOf(await service.call('POST', `${d.path}/pull`, { body: [] }), 400);
    bodyOf(await d.send('{}\n', {}, { type: 'application/x-dimkeeper-table' }), 415);
    const define = (more) => d.redefine({ source: { table: { ...t.table, ...more } } });
    for (const more of [
      { cursor: { field: 'n' }, snapshotsBy: 'n' },
      { cursor: { field: 'n', lag: -1 } },
      { cursor: { field: 'n', lag: 'soon' } },
    ])
      bodyOf(await define(more), 422);
    for (const [cursor, code] of [
      [{ field: 'v' }, 'invalid_definition'],
      [{ field: 'n', lag: 'P1D' }, 'invalid_definition'],
      [{ field: 'x' }, 'missing_column'],
    ]) {
      bodyOf(await define({ cursor }), 200);
      bodyOf(await sendPull(d), 422, code);
    }
    await t.run("INSERT INTO $t VALUES ('a', 'A', 0); CREATE VIEW $t_view AS SELECT id, 1 / n AS v FROM $t");
    bodyOf(await define({ name: `${t.table.name}_view` }), 200);
    bodyOf(await sendPull(d), 502, 'source_unavailable');
    bodyOf(await define({ name: 'absent' }), 200);
    bodyOf(await sendPull(d), 409, 'table_missing');
  });

  test('the command line suggests a definition from a table, and pulls and imports it', async () => {
    await service.sql(`CREATE TABLE "odd.""name" (sk int, region text, "No" int, price numeric(8, 2), seen date, PRIMARY KEY ("No", region));
      INSERT INTO "odd.""name" VALUES (7, 'EU', 1, 2.5, null)`);
    const run = await shellIn('examples', service);
    const named = `--table 'public."odd.""name"'`;
    const { stdout } = await run(`dimkeeper suggest ${named} | dimkeeper define odd; dimkeeper pull odd`);
    expect(stdout).toMatch(/applied: odd[^]*1 new/);
    expect(await service.get('/v1/dimensions/odd')).toMatchObject({
      businessKey: [{ name: 'no', type: 'integer' }, { name: 'region' }],
      attributes: [{ type: 'integer' }, { type: 'decimal', precision: 8, scale: 2 }, { type: 'date' }],
      source: { table: { schema: 'public', name: 'odd."name' } },
    });
    const d = await dimension(service, {
      businessKey: [text('region')],
      attributes: [text('price')],
      columns: { surrogateKey: 'sk' },
    });
    expect((await run(`dimkeeper import ${d.name} ${named} --delimiter ,`)).stderr).toContain(
      '--delimiter is for files',
    );
    expect((await run(`dimkeeper import ${d.name} ${named}`)).code).toBe(0);
    expect(await d.keys('EU')).toEqual(['7']);
  });

  test.skipIf(needsPostgres.skip || 'DATABASE_URL' in env)(
    'a table that is being refilled is not taken for an empty one',
    async () => {
      const t = await table('id text, v text');
      const d = await from(t);
      const { name } = t.table;
      const refill = await openTransaction(
        service.databaseUrl,
        `TRUNCATE ${name}; INSERT INTO ${name} VALUES ('a', 'A')`,
      );
      const pulling = pull(d);
      await eventually(async () =>
        expect(
          await service.sql(`SELECT FROM pg_locks WHERE NOT granted AND relation = '${name}'::regclass`),
        ).toHaveLength(1),
      );
      await refill.query('COMMIT');
      expect((await pulling)[0].members.new).toBe(1);
    },
  );
});
