import { readdirSync, readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { parquetReadObjects } from 'hyparquet';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, text } from '../support/dimension.js';
import { XLSX } from '../support/files.js';
import { Service, useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();
const STRETCHED = { history: { firstVersionFrom: 'startOfTime' } };
const ids = (items) => items.map(({ key }) => key.id);
const download = (d, route, accept, query) =>
  d.client.call('GET', `${d.path}/${route}`, { query, headers: { accept } });
const linesOf = ({ body }) =>
  body
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe('seen', () => {
  test('it follows a late row and its revert, and outlasts a seal, an erasure and a new definition', async () => {
    const d = await events(service, STRETCHED);
    const counts = () => Promise.all([2, 4, 5].map(async (n) => (await d.versions({ at: day(n), seen: true })).length));
    await d.play('del@1 A@5');
    await d.lookups([{ key: 'placeholder' }], { infer: true });
    const [late] = await d.play('A@3');
    expect(await counts()).toEqual([0, 1, 1]);
    bodyOf(await d.revert(late), 201);
    expect(await counts()).toEqual([0, 0, 1]);
    bodyOf(await service.call('POST', `${d.path}/seal`), 200);
    await d.play('B@7');
    bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
    bodyOf(await d.redefine({ attributes: [text('w'), text('v')] }), 200);
    expect(await counts()).toEqual([0, 0, 1]);
    expect(ids(await d.versions({ seen: true }))).toEqual(['a', 'a']);
  });

  test('a member whose first row is still to come is not current', async () => {
    const d = await dimension(service, { history: { ...STRETCHED.history, allowFuture: true } });
    await d.load([{ id: 'a', v: 'A' }], { asOf: day(2) });
    await d.load([{ id: 'b', v: 'B' }], { asOf: '2999-01-01' });
    expect(ids(await d.versions({ current: true, seen: true }))).toEqual(['a']);
    expect(ids(await service.list(`${d.path}/diff`, { from: day(1), seen: true }))).toEqual(['a']);
  });

  test('exports, GraphQL and the command line have it', async () => {
    const d = await dimension(service, STRETCHED);
    await d.snapshot(1, { b: 'B' });
    await d.snapshot(5, { a: 'A', b: 'B' });
    expect(ids(linesOf(await download(d, 'versions', 'application/x-ndjson', { at: day(2), seen: true })))).toEqual([
      'b',
    ]);
    const { data } = await service.graphql(`{
      versions(dimension: "${d.name}", at: "${day(2)}", seen: true) { nodes { key } }
      typed: ${d.name}_versions(at: "${day(2)}", seen: true) { nodes { key { id } } }
      diff(dimension: "${d.name}", from: "${day(2)}", seen: true) { nodes { key } } }`);
    expect(Object.values(data).map(({ nodes }) => ids(nodes))).toEqual([['b'], ['b'], ['a']]);
    const run = await shellIn('examples/customer', service);
    expect(
      ids(JSON.parse((await run(`dimkeeper versions ${d.name} --at ${day(2)} --seen --json`)).stdout).items),
    ).toEqual(['b']);
    const { stdout } = await run(`dimkeeper diff ${d.name} --from ${day(2)} --seen -o diff.csv; cat diff.csv`);
    expect(stdout).toMatch(/^id,change,.*\na,added,.*\n$/);
  });

  const folder = process.env.SP500_SNAPSHOTS;
  test.skipIf(!folder)('the S&P 500 as of each snapshot is that file', async () => {
    const d = await dimension(service, { ...STRETCHED, businessKey: [text('Symbol')], attributes: [text('Security')] });
    const files = readdirSync(folder).map((name) => [name.slice(0, 10), readFileSync(join(folder, name), 'utf8')]);
    for (const [asOf, csv] of files) await d.loadCsv(csv, { mode: 'snapshot', asOf });
    expect(await d.versions({ at: '2024-01-01', seen: true, limit: 100 })).toHaveLength(503);
    for (const [at, csv] of files) {
      const symbols = csv.match(/^[^,\n]+/gm).slice(1);
      expect((await d.versions({ at, seen: true })).map(({ key }) => key.Symbol)).toEqual(symbols.sort());
    }
  });
});

describe('exports of a diff', () => {
  test('each format has every difference, and only CSV is defused', async () => {
    const d = await dimension(service);
    await d.snapshot(1, { a: 'A', b: 'B', c: 'C' });
    await d.snapshot(2, { a: '=1', c: 'C', d: 'D' });
    const query = { from: day(1), limit: 1 };
    expect((await download(d, 'diff', 'text/csv', query)).body.split('\n')).toEqual([
      `id,change,before_${d.name}_sk,after_${d.name}_sk,before_v,after_v,before_valid_from,after_valid_from,before_valid_to,after_valid_to`,
      `a,changed,1,5,A,'=1,${day(1)},${day(2)},${day(2)},`,
      `b,removed,2,,B,,${day(1)},,${day(2)},`,
      `d,added,,4,,D,,${day(2)},,`,
      '',
    ]);
    expect((await download(d, 'diff', 'text/csv', { ...query, raw: true })).body).toContain(',A,=1,');
    expect(linesOf(await download(d, 'diff', 'application/x-ndjson', query))).toEqual(
      await service.list(`${d.path}/diff`, query),
    );
    const sheet = strFromU8(unzipSync((await download(d, 'diff', XLSX, query)).bytes)['xl/worksheets/sheet1.xml']);
    expect(sheet).toMatch(/>changed<.*>=1<.*>removed<.*>added</s);
  });

  test("a key's column gives way to the diff's own", async () => {
    const d = await dimension(service, { businessKey: [text('change'), text('after_v')] });
    expect((await download(d, 'diff', 'text/csv', { from: day(1) })).body).toMatch(/^key_change,key_after_v,change,/);
  });
});

describe('exports as shown', () => {
  const attributes = [text('v', { previousColumn: 'was', currentColumn: 'now' }), text('w')];

  test('`omit` takes columns out of pages and of every format, and no rows', async () => {
    const d = await events(service, { attributes });
    await d.play('A,hidden@1 A,secret@2');
    const omit = ['was', 'w'];
    const kept = { v: 'A', now: 'A' };
    const routes = { versions: { omit, search: 'secret' }, diff: { omit, from: day(1) } };
    expect((await d.versions(routes.versions)).map(({ attributes }) => attributes)).toEqual([kept]);
    const [{ change, before, after }] = await service.list(`${d.path}/diff`, routes.diff);
    expect([change, before.attributes, after.attributes]).toEqual(['changed', kept, kept]);

    for (const [route, query] of Object.entries(routes)) {
      const page = await service.list(`${d.path}/${route}`, query);
      expect(linesOf(await download(d, route, 'application/x-ndjson', query))).toEqual(page);
      const { body: csv } = await download(d, route, 'text/csv', query);
      const sheet = strFromU8(unzipSync((await download(d, route, XLSX, query)).bytes)['xl/worksheets/sheet1.xml']);
      expect(csv.trim().split('\n')).toHaveLength(2);
      for (const file of [csv, sheet]) {
        expect(file).toMatch(/now\b/);
        expect(file).not.toMatch(/was\b|secret/);
      }
    }
    const { bytes } = await download(d, 'versions', 'application/vnd.apache.parquet', { omit });
    const rows = await parquetReadObjects({ file: new Uint8Array(bytes).buffer });
    expect(rows).toMatchObject([kept, kept]);
    expect(Object.keys(rows[0]).filter((name) => omit.includes(name))).toEqual([]);

    const run = await shellIn('examples/customer', service);
    for (const command of [`export ${d.name}`, `diff ${d.name} --from ${day(1)} --format csv`])
      expect((await run(`dimkeeper ${command} --omit was --omit w`)).stdout).toMatch(/^(?!.*(was|secret)).*now/s);
  });

  test('`omit` takes only value columns, and says which those are', async () => {
    const d = await dimension(service, { attributes });
    for (const [route, query] of Object.entries({ versions: { omit: 'id' }, diff: { omit: 'x', from: day(1) } }))
      for (const accept of ['application/json', 'text/csv'])
        expect(bodyOf(await download(d, route, accept, query), 400, 'invalid_request').hint).toMatch(/was.*now/);
  });

  test('an export has the rows of the pages, under every filter', async () => {
    const d = await events(service, STRETCHED);
    const [first] = await d.play('A@1 B@3');
    await d.play('B@5', 'b');
    bodyOf(await d.revert((await d.play('C@4'))[0]), 201);
    const knownAfter = first.id;
    const queries = {
      versions: [{}, { search: 'a' }, { seen: true, at: day(2) }, { retired: true }, { knownAfter, search: 'B' }],
      diff: [{ from: day(2) }, { from: day(2), seen: true }, { from: day(3), knownAfter }],
    };
    const sizes = [];
    for (const [route, all] of Object.entries(queries)) {
      for (const query of all) {
        const page = await service.list(`${d.path}/${route}`, query);
        const [csv, ndjson] = [
          await download(d, route, 'text/csv', query),
          await download(d, route, 'application/x-ndjson', query),
        ];
        expect([linesOf(ndjson), csv.body.trim().split('\n').length - 1]).toEqual([page, page.length]);
        sizes.push(page.length);
      }
    }
    expect(sizes).toEqual([3, 2, 1, 4, 1, 1, 2, 0]);
  });
});

describe.each(['the usual database', 'PGlite'])('search on %s', (engine) => {
  const client = engine === 'PGlite' ? new Service() : service;
  if (engine === 'PGlite') {
    let folder;
    beforeAll(async () => {
      folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
      await client.start({ DIMKEEPER_EMBEDDED: 'pglite', DIMKEEPER_DATA_DIR: folder });
    }, 60_000);
    afterAll(async () => {
      await client.stop();
      await rm(folder, { recursive: true });
    });
  }

  test('it ignores case, accents and kinds of dash, both ways', async () => {
    const d = await dimension(client);
    const pairs = [
      ['Estée Lauder', 'ESTEE lauder'],
      ['Brown–Forman', 'brown-forman'],
      ['ŁÓDŹ', 'lodz'],
      ['Ørsted', 'orsted'],
      ['МОСКВА', 'москва'],
      ['ΟΔΟΣ', 'οδός'],
      ['Cafe\u0301 5%', 'café 5%'],
      ['İZMİR', 'izmir'],
    ];
    await d.snapshot(
      1,
      Object.fromEntries(
        pairs.flatMap(([a, b], i) => [
          [`${i}a`, a],
          [`${i}b`, b],
        ]),
      ),
    );
    for (const [i, pair] of pairs.entries())
      for (const search of pair) expect(ids(await d.versions({ search }))).toEqual([`${i}a`, `${i}b`]);
    expect(await d.versions({ search: 'l_dz' })).toEqual([]);
  });

  test('it reaches the last column of a wide table', async () => {
    const names = Array.from({ length: 250 }, (_, i) => `c${i}`);
    const d = await dimension(client, { attributes: names.map((name) => text(name)) });
    const row = (id, last) => ({ id, ...Object.fromEntries(names.map((name) => [name, null])), c249: last });
    await d.load([row('a', 'hay'), row('b', 'hay')], { asOf: day(1) });
    await d.load([row('b', 'needle')], { asOf: day(2) });
    expect(ids(await d.versions({ search: 'needle' }))).toEqual(['b']);
  });

  test('an exact key comes first, in pages of any size and in exports', async () => {
    const d = await dimension(client);
    await d.snapshot(1, { AT: 'x', T: 'x', b: 't', c: 'x', t: 'x', z: 'T' });
    await d.load([{ id: 't', v: 'y' }], { asOf: day(2) });
    const order = ['t', 't', 'T', 'AT', 'b', 'z'];
    for (const limit of [1, 2, 3, 4, 100]) expect(ids(await d.versions({ search: 't', limit }))).toEqual(order);
    expect(ids(linesOf(await download(d, 'versions', 'application/x-ndjson', { search: 't' })))).toEqual(order);
  });

  test('so does a key of several parts, whole or by one part', async () => {
    const d = await dimension(client, { businessKey: [text('id'), { name: 'n', type: 'integer', nullable: true }] });
    await d.load([
      { id: 'a', n: null, v: 'c 7' },
      { id: 'b', n: 17, v: 'x' },
      { id: 'c', n: 7, v: 'x' },
    ]);
    expect(ids(await d.versions({ search: '7', limit: 1 }))).toEqual(['c', 'a', 'b']);
    expect(ids(await d.versions({ search: 'c 7', limit: 1 }))).toEqual(['c', 'a']);
  });
});

test('a diff is JSON where Accept names none of its formats', async () => {
  const d = await dimension(service);
  await d.snapshot(2, { a: 'A' });
  const answer = await service.call('GET', `${d.path}/diff`, {
    query: { from: day(1) },
    headers: { accept: 'text/html' },
  });
  expect(answer.body.items).toHaveLength(1);
});
