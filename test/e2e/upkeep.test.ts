import { expect, test } from 'vitest';
import { readDimension } from '../../src/persistence/catalogue/dimension-rows.js';
import { Database } from '../../src/persistence/database.js';
import { allRecords } from '../../src/persistence/log/all-members.js';
import { readMembers } from '../../src/persistence/log/read-members.js';
import { fetchRows } from '../../src/persistence/sql/cursor.js';
import { Layout } from '../../src/persistence/table/layout.js';
import { storedBytes } from '../../src/persistence/table/upkeep.js';
import { bodyOf } from '../support/client.js';
import { day, dimension, events } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const post = (path, body?) => service.call('POST', path, { body });
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const database = () => service.app.get(Database);
const layoutOf = async ({ name }) => new Layout(await readDimension(database(), name));

async function collect(pages) {
  const all = [];
  for await (const page of pages) all.push(page);
  return all;
}

/** Members in every mixture of the stores, over several pages, and one whose history is longer than a page. */
async function mixed() {
  const d = await events(service, { columns: { surrogateKey: 'sk' } });
  await d.load(times(700, (i) => d.rowOf(`m${i}`, 'A', 1)));
  bodyOf(await post(`${d.path}/seal`), 200);
  await d.load(times(1300, (i) => d.rowOf(`m${i + 400}`, i % 7 === 0 ? 'del' : `v${i % 3}`, 2)));
  await d.load(times(1200, (i) => d.rowOf('long', `v${i}`, -i)));
  await d.play('next@3 / last@4', 'long');
  await d.lookups([{ key: 'placeholder' }], { infer: true });
  bodyOf(await post(`${d.path}/erasures`, { key: 'never loaded' }), 201);
  return d;
}

test('the scans give every member once, as reading it by index does', async () => {
  const layout = await layoutOf(await mixed());
  await database().read(async (sql) => {
    const chunks = await collect(allRecords(sql, layout));
    const stored = await sql.query(
      `SELECT replace(dk_member::text, '-', '') FROM ${layout.table} WHERE sk <> 0
       UNION SELECT replace(member::text, '-', '') FROM ${layout.stores.log}
       UNION SELECT replace(member::text, '-', '') FROM ${layout.stores.members}`,
    );
    const probed = await readMembers(sql, layout, stored.flat().sort());
    for (const { entries } of probed) entries.sort((a, b) => a.time.localeCompare(b.time));
    expect(chunks.length).toBeGreaterThan(3);
    expect(chunks.flat()).toEqual(probed);
  });
});

test('the scans do not see what their transaction writes meanwhile', async () => {
  const layout = await layoutOf(await mixed());
  await database().write(async (sql) => {
    const before = await collect(allRecords(sql, layout));
    const during = [];
    for await (const records of allRecords(sql, layout)) {
      during.push(records);
      for (const table of [layout.table, layout.stores.log, layout.stores.members])
        await sql.query(`DELETE FROM ${table}`);
    }
    expect(during).toEqual(before);
  });
});

test('a seal takes members with and without a row of their own, and verify then finds every edit', async () => {
  const d = await mixed();
  const { table } = await layoutOf(d);
  bodyOf(await post(`${d.path}/seal`), 200);
  expect((await d.verify()).problems).toEqual([]);
  const edited = await service.sql(`UPDATE ${table} SET v = 'edited' WHERE sk % 5 = 1 AND NOT is_retired RETURNING sk`);
  const found = (await d.verify()).problems.map(({ surrogateKey }) => surrogateKey);
  expect(edited.length).toBeGreaterThan(500);
  expect(found.filter((key) => key !== null).sort()).toEqual(edited.flat().sort());
});

test('an import seals a member whose erasure was lifted', async () => {
  const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
  const { headers } = await post(`${d.path}/erasures`, { key: 'a' });
  bodyOf(await service.call('DELETE', headers.location), 204);
  bodyOf(await d.import(`sk,id,v,valid_from,valid_to\n1,a,A,${day(1)},\n2,b,B,${day(1)},\n`), 201);
  expect([await d.timeline('a'), (await d.verify()).problems]).toEqual(['A[1,-)', []]);
});

test.each([0, 1, 100, 101, 1100])('a cursor gives all of %i rows, and is closed', async (count) => {
  await database().read(async (sql) => {
    const pages = await collect(fetchRows(sql, `SELECT generate_series(1, ${count})`));
    expect(pages.flat(2)).toEqual(times(count, (i) => String(i + 1)));
    expect(await sql.query("SELECT name FROM pg_cursors WHERE name LIKE 'dk%'")).toEqual([]);
  });
});

test('wide rows come in short pages', async () => {
  const query = "SELECT repeat('x', 50000) FROM generate_series(1, 190)";
  const pages = await database().read((sql) => collect(fetchRows(sql, query)));
  expect(pages.map(({ length }) => length)).toEqual([100, 40, 40, 10]);
});

test('a dimension that is large enough for a thread is sealed and verified like any other', async () => {
  const d = await dimension(service);
  await d.load(times(3000, (i) => ({ id: `m${i}`, v: 'x'.repeat(500) })));
  const layout = await layoutOf(d);
  await service.sql(`ANALYZE ${layout.table}, ${layout.stores.log}`);
  expect(await storedBytes(database(), layout)).toBeGreaterThan(2 ** 21);
  expect(bodyOf(await post(`${d.path}/seal`), 200)).toMatchObject({ dimension: d.name, members: 3000 });
  await service.sql(`UPDATE ${layout.table} SET v = 'edited' WHERE id = 'm7'`);
  expect((await d.verify()).problems).toMatchObject([{ code: 'wrong_value', key: { id: 'm7' } }]);
  await service.sql(`ALTER TABLE ${layout.table} RENAME v TO w`);
  expect((await d.verify()).problems).toMatchObject([{ code: 'missing_table' }]);
});
