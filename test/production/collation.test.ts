import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readDimension } from '../../src/persistence/catalogue/dimension-rows.js';
import { Database } from '../../src/persistence/database.js';
import { Bindings } from '../../src/persistence/sql/bindings.js';
import { pageByKey } from '../../src/persistence/table/key-order.js';
import { Layout } from '../../src/persistence/table/layout.js';
import { bodyOf } from '../support/client.js';
import { needsPostgres, runSql, serverUrl, sharded, uniqueName, withDatabase } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { restoreFormatOne, startOnFormatOne } from '../support/old-database.js';

/** In byte order, which English does not share. */
const KEYS = ['10', '9', 'B', 'Z', '_x', 'a', 'a b', 'ab', 'z', 'é'];

async function createEnglishDatabase() {
  const name = uniqueName('test');
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'`);
  const url = withDatabase(serverUrl, name);
  return { url, env: { DATABASE_URL: url }, drop: () => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`) };
}

const start = async () => startOnFormatOne(await restoreFormatOne({ create: createEnglishDatabase }));

/** The plan that PostgreSQL takes where it avoids all but ordered scans of indexes. */
async function planOf(service, query, values?) {
  const client = new pg.Client(service.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query('SET enable_seqscan = off; SET enable_sort = off; SET enable_bitmapscan = off');
  return (await client.query(`EXPLAIN ${query}`, values)).rows.map((row) => row['QUERY PLAN']).join('\n');
}

async function expectByteOrder(service, name) {
  const path = `/v1/dimensions/${name}`;
  const rows = KEYS.toReversed().map((id) => ({ id, v: 'new' }));
  bodyOf(await service.call('POST', `${path}/batches`, { body: rows, query: { asOf: day(20) } }), 201);
  const listed = await service.list(`${path}/versions`, { current: true, limit: 3 });
  expect(listed.map(({ key }) => key.id)).toEqual(KEYS);
  const { body } = await service.call('GET', `${path}/versions`, {
    query: { current: true },
    headers: { accept: 'text/csv' },
  });
  const [names, ...lines] = body
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  expect(lines.map((line) => line[names.indexOf('id')])).toEqual(KEYS);
  const below = await service.graphql(
    `{ page: ${name}_versions(where: { id: { lt: "Z" } }) { nodes { key { id } } } }`,
  );
  expect(below.data.page.nodes.map(({ key }) => key.id)).toEqual(['10', '9', 'B']);

  const layout = new Layout(await readDimension(service.app.get(Database), name));
  const select = `SELECT ${layout.row('v').all.join()} FROM ${layout.table} v WHERE true`;
  const bindings = new Bindings();
  const page = pageByKey(layout, select, { after: ['B', day(1), '1'], limit: 3 }, bindings);
  const plan = await planOf(service, page, bindings.values);
  expect(plan).toMatch(/Index Cond: \(\(?id(\)::text)? ~?>~? 'B'/);
  expect(plan).toMatch(/Presorted Key: v_1.id/);
  expect(await planOf(service, `SELECT * FROM dim.${name} WHERE id = 'a'`)).toMatch(/Index Cond: .*id.* = 'a'/);
}

describe('in a database that sorts as English does', { skip: needsPostgres.skip || sharded }, () => {
  test('a new table joins a column of any collation, and lists by bytes', async () => {
    const service = await start();
    const { name } = await dimension(service, { businessKey: [text('id', { maxLength: 20 })] });
    await expectByteOrder(service, name);
    await service.sql(`CREATE TABLE sales (who text COLLATE "de-x-icu"); INSERT INTO sales VALUES ('a'), ('A')`);
    for (const relation of [name, `${name}_current`]) {
      expect(await service.sql(`SELECT who FROM sales JOIN dim.${relation} ON who = id`)).toEqual([['a']]);
    }
  });

  test('a key that was widened lists by bytes', async () => {
    const service = await start();
    const d = await dimension(service, { businessKey: [text('id', { maxLength: 1 })] });
    await d.load([{ id: '9', v: 'new' }], { asOf: day(1) });
    bodyOf(await d.redefine({ businessKey: [text('id')] }), 200);
    await expectByteOrder(service, d.name);
  });

  test('a table of the first release lists by bytes', async () => {
    await expectByteOrder(await start(), 'backlog');
  });
});
