import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { csvOf, day, dimension, text } from '../support/dimension.js';
import { openDuckDb } from '../support/duckdb.js';
import { PARQUET } from '../support/files.js';
import { useService } from '../support/service.js';

const service = useService();

const rowsOf = (d, after?, accept = '*/*') =>
  d.client.call('GET', `${d.path}/rows`, { query: { after }, headers: { accept } });
const linesOf = (response) =>
  bodyOf(response, 200)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const cursorOf = async (d) => (await rowsOf(d)).headers['rows-cursor'];

const decimal = (precision, scale) => ({ type: 'decimal', precision, scale });
const TIME = 'TIMESTAMP WITH TIME ZONE';

/** A column's definition, its type in DuckDB, and two values as both spell them. */
const COLUMNS = {
  'a.b "c"': [{ type: 'text', exact: true }, 'VARCHAR', '', '=1,"é😀"\n'],
  i: [{ type: 'integer' }, 'INTEGER', '-2147483648', '0'],
  b: [{ type: 'bigint' }, 'BIGINT', '-9223372036854775808', '9007199254740993'],
  f: [{ type: 'float' }, 'DOUBLE', '0.1', '1e+300'],
  yes: [{ type: 'boolean' }, 'BOOLEAN', 'false', 'true'],
  d9: [decimal(9, 2), 'DECIMAL(9,2)', '-0.50', '9999999.99'],
  d18: [decimal(18, 0), 'DECIMAL(18,0)', '-999999999999999999', '0'],
  d38: [decimal(38, 20), 'DECIMAL(38,20)', `-${'9'.repeat(18)}.${'9'.repeat(20)}`, '0.12345678901234567890'],
  d60: [decimal(60, 1), 'VARCHAR', `${'9'.repeat(59)}.5`, '1.0'],
  free: [{ type: 'decimal' }, 'VARCHAR', `-${'12'.repeat(30)}.${'3'.repeat(50)}`, '7'],
  day: [{ type: 'date' }, 'DATE', '0001-01-01', '9999-12-31'],
  time: [{ type: 'timestamp' }, TIME, '0001-01-01 00:00:00.000001+00', '9999-12-31 23:59:59.999999+00'],
  u: [{ type: 'uuid' }, 'UUID', 'ffffffff-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000002'],
  j: [{ type: 'json' }, 'JSON', '{"n":12345678901234567890.5}', '[1,"é"]'],
};
const NAMES = Object.keys(COLUMNS);
const quote = (name) => `"${name.replaceAll('"', '""')}"`;
const SPELT = NAMES.map((name) => `${quote(name)}::text`).join();
const TYPES = Object.fromEntries(NAMES.map((name) => [name, COLUMNS[name][1]]));
const VALUES = [2, 3, 4].map((place) => NAMES.map((name) => COLUMNS[name][place] ?? null));

async function everyType(parts?) {
  const d = await dimension(service, { attributes: NAMES.map((name) => ({ name, ...COLUMNS[name][0] })), ...parts });
  const field = (value, i) => `${JSON.stringify(NAMES[i])}:${NAMES[i] === 'j' ? value : JSON.stringify(value)}`;
  bodyOf(await d.send(`[${VALUES.map((row, id) => `{"id":"${id}",${row.map(field)}}`)}]`, { asOf: day(1) }), 201);
  return d;
}

test('DuckDB reads every type back from Parquet, and from CSV, with no digit lost', async () => {
  const [duck, d] = [await openDuckDb(), await everyType()];
  for (const route of ['rows', 'versions']) {
    const { headers, bytes } = await service.call('GET', `${d.path}/${route}`, { headers: { accept: PARQUET } });
    expect(headers['content-type']).toBe(PARQUET);
    const file = await duck.save(bytes);
    expect(await duck.typesOf(file)).toMatchObject({
      ...TYPES,
      [`${d.name}_sk`]: 'BIGINT',
      valid_from: TIME,
      is_current: 'BOOLEAN',
    });
    expect(await duck.query(`SELECT ${SPELT} FROM ${file} WHERE id IS NOT NULL ORDER BY id`)).toEqual(VALUES);
    // A filter goes by the statistics of a row group first.
    for (const [i, name] of NAMES.entries()) {
      const value = `'${VALUES[0][i]}'::${TYPES[name]}`;
      expect(await duck.query(`SELECT id FROM ${file} WHERE ${quote(name)} = ${value}`), name).toEqual([['0']]);
    }
  }
  const csv = await duck.save((await rowsOf(d, undefined, 'text/csv')).bytes, 'csv');
  const typed = NAMES.map((name) => `${quote(name)}::${TYPES[name]}::text`);
  const from = `read_csv(${csv}, all_varchar = true, allow_quoted_nulls = false, header = true)`;
  expect(await duck.query(`SELECT ${typed} FROM ${from} WHERE id IS NOT NULL ORDER BY id`)).toEqual(VALUES);
});

test('NDJSON has the values of the API', async () => {
  const d = await everyType();
  const rows = linesOf(await rowsOf(d));
  for (const { key, attributes } of await d.versions())
    expect(rows.find(({ id }) => id === key.id)).toMatchObject(attributes);
  expect((await rowsOf(d)).body).toContain('12345678901234567890.5');
});

test.each([
  ['date', '0001-12-31 (BC)', '2024-01-02', '9999-12-31', '0000-12-31'],
  [
    'timestamp',
    '0001-12-31 (BC) 23:59:59.999999+00',
    '2024-01-02 23:59:59.999999+00',
    '9999-12-31 00:00:00+00',
    '0000-12-31T23:59:59.999999Z',
  ],
])(
  'rows have the ends and flags of the table, and versions those of the API, under %s grain',
  async (grain, empty, closed, open, iso) => {
    const history = {
      grain,
      ends: 'inclusive',
      openEnd: '9999-12-31',
      flags: ['Y', 'N'],
      startOfTime: '0001-01-01',
      firstVersionFrom: 'startOfTime',
    };
    const [duck, d] = [await openDuckDb(), await dimension(service, { history })];
    await d.snapshot(1, { a: 'A' });
    await d.snapshot(3, { a: 'B' });
    await d.revert(await d.load([{ id: 'b', v: 'R' }]));
    const ends = async (route) => {
      const { bytes } = await service.call('GET', `${d.path}/${route}`, { headers: { accept: PARQUET } });
      return duck.query(
        `SELECT valid_to::text, is_current FROM ${await duck.save(bytes)} WHERE id IS NOT NULL ORDER BY v`,
      );
    };
    expect(await ends('rows')).toEqual([
      [closed, 'N'],
      [open, 'Y'],
      [empty, 'N'],
    ]);
    expect(await ends('versions')).toEqual([
      [expect.stringMatching(/^2024-01-03/), false],
      [null, true],
    ]);
    expect(linesOf(await rowsOf(d)).find(({ v }) => v === 'R')).toMatchObject({ valid_to: iso, is_retired: 'Y' });
  },
);

test('many rows come in several row groups, each row once, and few changes bring few rows', async () => {
  const [duck, d] = [await openDuckDb(), await dimension(service)];
  const start = await cursorOf(d);
  await d.loadCsv(csvOf([['id', 'v'], ...Array.from({ length: 33_000 }, (_, i) => [i, `v${i % 7}`])]), {
    asOf: day(1),
  });
  const { bytes, headers } = await rowsOf(d, start, PARQUET);
  const file = await duck.save(bytes);
  expect(await duck.query(`SELECT count(id), count(DISTINCT id), sum(id::int) FROM ${file}`)).toEqual([
    ['33000', '33000', '544483500'],
  ]);
  expect(await duck.query(`SELECT num_row_groups FROM parquet_file_metadata(${file})`)).toEqual([['2']]);
  for (const n of [2, 3]) await d.load([{ id: '5', v: `new${n}` }], { asOf: day(n) });
  const changed = await rowsOf(d, headers['rows-cursor']);
  expect(
    linesOf(changed)
      .map(({ v }) => v)
      .sort(),
  ).toEqual(['new2', 'new3', 'v5']);
  expect(changed.headers).toMatchObject({ 'rows-count': '3', 'rows-extent': 'changed' });
  const none = await rowsOf(d, changed.headers['rows-cursor'], PARQUET);
  expect(await duck.query(`SELECT count(v) FROM ${await duck.save(none.bytes)}`)).toEqual([['0']]);
});

test("a cursor that is not from the dimension's past is refused", async () => {
  const [d, other] = [await dimension(service), await dimension(service)];
  const [own, foreign] = [await cursorOf(d), await cursorOf(other)];
  for (const cursor of [foreign, '', 'x', '0', '\0', `${own}9`, `${own}${'9'.repeat(30)}`])
    bodyOf(await rowsOf(d, cursor), 400, 'invalid_request');
  expect(linesOf(await rowsOf(d, own))).toEqual([]);
  await service.call('DELETE', d.path, { query: { confirm: d.name } });
  bodyOf(await rowsOf(d, own), 404, 'not_found');
  bodyOf(await rowsOf(await dimension(service, {}, d.name), own), 400, 'invalid_request');
});

test('no wildcard stands for Parquet', async () => {
  const d = await dimension(service);
  bodyOf(await rowsOf(d, undefined, 'application/*, application/x-ndjson;q=0'), 406, 'not_acceptable');
  const { headers } = await service.call('GET', `${d.path}/versions`, { headers: { accept: '*/*' } });
  expect(headers['content-type']).toMatch(/json/);
});

describe('resolving to Parquet', () => {
  async function resolver() {
    const [duck, d] = [await openDuckDb(), await dimension(service, { attributes: [{ name: 'v', ...decimal(5, 2) }] })];
    await d.load([{ id: '007', v: 1.5 }]);
    const lookups = [{ dimension: d.name, key: ['id'], as: 'sk', include: { price: 'v' }, statusAs: 'status' }];
    bodyOf(await service.call('PUT', `/v1/facts/${d.name}`, { body: { lookups, drop: ['gone'] } }), 201);
    const send = (body, type) =>
      service.call('POST', `/v1/facts/${d.name}/resolve`, { body, type, headers: { accept: PARQUET } });
    return { duck, send, resolve: async (body, type) => duck.save((await send(body, type)).bytes) };
  }
  const ADDED = { sk: 'BIGINT', price: 'DECIMAL(5,2)', status: 'VARCHAR' };

  test('keeps CSV as text, and types the new fields', async () => {
    const { duck, send, resolve } = await resolver();
    const file = await resolve('gone,id,n\nx,007,1.50\nx,none,2\n', 'text/csv');
    expect(await duck.typesOf(file)).toEqual({ id: 'VARCHAR', n: 'VARCHAR', ...ADDED });
    expect(await duck.query(`FROM ${file}`)).toEqual([
      ['007', '1.50', '1', '1.50', 'found'],
      ['none', '2', '0', null, 'missing'],
    ]);
    expect(await duck.query(`FROM ${await resolve('', 'text/csv')}`)).toEqual([]);
    bodyOf(await send('id,n,n\n007,1,2\n', 'text/csv'), 406, 'not_acceptable');
  });

  test("gives JSON's fields the type that all their values share", async () => {
    const { duck, resolve } = await resolver();
    const lines =
      '{"id":"007","n":9007199254740993,"d":1,"m":1,"f":1e+300}\n{"id":"007","d":0.25,"m":"x","b":true,"j":[1]}\n';
    const file = await resolve(lines, 'application/x-ndjson');
    expect(await duck.typesOf(file)).toEqual({
      id: 'VARCHAR',
      n: 'BIGINT',
      d: 'DECIMAL(38,2)',
      m: 'VARCHAR',
      f: 'DOUBLE',
      b: 'BOOLEAN',
      j: 'JSON',
      ...ADDED,
    });
    expect(await duck.query(`SELECT n, d, m, f, b, j FROM ${file}`)).toEqual([
      ['9007199254740993', '1.00', '1', 1e300, null, null],
      [null, '0.25', 'x', null, true, '[1]'],
    ]);
  });

  test("keeps Parquet's types and values", async () => {
    const { duck, resolve } = await resolver();
    const sent = join(duck.folder, 'facts.parquet');
    await duck.query(`COPY (SELECT '007' id, 7::smallint s, 18446744073709551615::ubigint big, 0.1::float f, 'nan'::double nan,
      -1.25::decimal(30, 4) d, date '0001-01-01' "day", timestamp '1969-12-31 23:59:59.5' t, now() z, uuid() u,
      '2024-01-01 00:00:00.123456789'::timestamp_ns ns, NULL::date never) TO '${sent}'`);
    const file = await resolve(await readFile(sent), PARQUET);
    expect(await duck.typesOf(file)).toEqual({ ...(await duck.typesOf(`'${sent}'`)), ...ADDED });
    expect(await duck.query(`SELECT * EXCLUDE (sk, price, status) FROM ${file}`)).toEqual(
      await duck.query(`FROM '${sent}'`),
    );
  });
});

describe('with API keys', () => {
  const guarded = useService({ DIMKEEPER_API_KEYS: 'admin:all,read/team/customer:some' });

  test('a reader gets the rows of its own dimensions only', async () => {
    for (const name of ['customer', 'payroll']) await dimension(guarded.as('all'), { attributes: [text('v')] }, name);
    const status = async (client, name) => (await client.call('GET', `/v1/dimensions/${name}/rows`)).status;
    expect(await status(guarded, 'customer')).toBe(401);
    expect(await status(guarded.as('some'), 'customer')).toBe(200);
    expect(await status(guarded.as('some'), 'payroll')).toBe(403);
  });
});
