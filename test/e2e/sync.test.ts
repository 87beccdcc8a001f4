import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database } from '../../src/persistence/database.js';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';
import { factTable } from '../support/tables.js';

const service = useService();
const COLUMNS = 'n serial, id text, at timestamptz, sk bigint';
const NOTHING = { keyed: 0, rekeyed: 0, unmatched: 0 };

const lookingUp = (d, more?) => ({ lookups: [{ dimension: d.name, key: ['id'], at: 'at', as: 'sk', ...more }] });
const insert = (t, facts) =>
  t.run(`INSERT INTO $t (id, at) VALUES ${facts.split(' ').map((each) => `('${each[0]}', '${day(+each.slice(2))}')`)}`);

test('a sync counts and writes only the rows that differ, and a dry run keeps nothing', async () => {
  const d = await events(service);
  await d.play('A@1');
  const t = await factTable(service, COLUMNS, lookingUp(d));
  await insert(t, 'a@2 a@4 b@6');
  expect([await t.sync({ dryRun: true }), await t.held('sk')]).toEqual([
    { ...NOTHING, keyed: 3, unmatched: 1 },
    ['', '', ''],
  ]);
  expect(await service.get(t.path)).not.toHaveProperty('syncedAt');
  const { syncedAt } = bodyOf(await t.send(), 200);
  expect(await service.get(t.path)).toMatchObject({ syncedAt });
  const [untouched] = await t.held('xmin');
  await d.play('B@3');
  await d.play('L@5', 'b');
  expect([await t.sync(), await t.held('sk')]).toEqual([{ ...NOTHING, rekeyed: 2 }, ['1', '2', '3']]);
  expect((await t.held('xmin'))[0]).toBe(untouched);
});

test('a row that nothing reaches is looked at only by a full sync, or under another definition', async () => {
  const d = await events(service);
  await d.play('A@1');
  const t = await factTable(service, COLUMNS, lookingUp(d));
  await insert(t, 'a@2');
  await t.sync();
  for (const mend of [() => ({ full: true }), () => t.define(lookingUp(d, { fallback: 'nearest' })).then(() => ({}))]) {
    await t.run('UPDATE $t SET sk = 77');
    expect(await t.sync()).toEqual(NOTHING);
    expect([await t.sync(await mend()), await t.held('sk')]).toEqual([{ ...NOTHING, rekeyed: 1 }, ['1']]);
  }
});

test.each([
  ['RANGE (at)', [`FOR VALUES FROM (MINVALUE) TO ('${day(3)}')`, 'DEFAULT']],
  ['HASH (n)', [0, 1].map((i) => `FOR VALUES WITH (MODULUS 2, REMAINDER ${i})`)],
  ['LIST (sk)', ['FOR VALUES IN (NULL)', 'FOR VALUES IN (1)', 'DEFAULT']],
])('a table that is partitioned by %s is keyed', async (by, parts) => {
  const d = await events(service);
  await d.play('A@1');
  const t = await factTable(service, COLUMNS, lookingUp(d), `PARTITION BY ${by}`);
  for (const [i, bounds] of parts.entries()) await t.run(`CREATE TABLE $t_${i} PARTITION OF $t ${bounds}`);
  await insert(t, 'a@2 b@4 a@5 a@1');
  expect([await t.sync(), await t.held('sk')]).toEqual([{ ...NOTHING, keyed: 4, unmatched: 1 }, ['1', '0', '1', '1']]);
  await d.play('B@4');
  expect([await t.sync(), await t.held('sk')]).toEqual([{ ...NOTHING, rekeyed: 1 }, ['1', '0', '2', '1']]);
});

test('typed columns are read as typed, and values that are only spelt otherwise are not written again', async () => {
  const attributes = [
    { name: 'price', type: 'decimal' },
    { name: 'since', type: 'timestamp' },
    { name: 'ok', type: 'boolean' },
    { name: 'doc', type: 'json' },
  ];
  const d = await dimension(service, {
    businessKey: [{ name: 'id', type: 'decimal' }],
    attributes,
    history: { timeZone: 'Asia/Tokyo' },
  });
  await d.load([{ id: 1.234, price: 1.5, since: day(1), ok: true, doc: { a: [1] } }], {
    asOf: '2024-01-02T00:00:00.000001Z',
  });
  const include = { 'Price "net"': 'price', since: 'since', ok: 'ok', doc: 'doc' };
  const columns =
    'n serial, "ID" numeric, at timestamp, sk int, "Price ""net""" numeric(9,2), since timestamptz, ok boolean, doc json';
  const t = await factTable(service, columns, lookingUp(d, { include }));
  await t.run(
    `INSERT INTO $t ("ID", at) VALUES (1.234, '2024-01-02 09:00:00'), (1.2340, '2024-01-02 09:00:00.000001'), (NULL, NULL)`,
  );
  expect(await t.sync()).toEqual({ ...NOTHING, keyed: 3, unmatched: 2 });
  expect((await t.run('SELECT * FROM $t ORDER BY n')).map((row) => row.slice(3).join())).toEqual([
    '0,,,,',
    '1,1.50,2024-01-01 00:00:00+00,t,{"a":[1]}',
    '0,,,,',
  ]);
  expect(await t.sync({ full: true })).toEqual(NOTHING);
});

test('a current version that comes with time reaches its facts', async () => {
  const d = await events(service, { history: { allowFuture: true } });
  await d.play('A@1');
  const t = await factTable(service, COLUMNS, lookingUp(d, { at: undefined }));
  await insert(t, 'a@2');
  const soon = Date.now() + 1500;
  await d.load([{ id: 'a', v: 'B', at: new Date(soon).toISOString(), op: 'U' }]);
  await t.sync();
  await sleep(soon + 20 - Date.now());
  await t.sync();
  expect(await t.held('sk')).toEqual(['2']);
});

test('many facts are keyed from the index, with placeholders among them', async () => {
  const d = await events(service);
  await d.play('A@1 B@3');
  const t = await factTable(service, COLUMNS, lookingUp(d, { infer: true }));
  await t.run(
    `INSERT INTO $t (id, at) SELECT CASE WHEN i % 10000 = 0 THEN 'new' || i ELSE 'a' END, '${day(2)}'::timestamptz + i % 2 * interval '1 day' FROM generate_series(1, 40000) i`,
  );
  expect(await t.sync()).toEqual({ ...NOTHING, keyed: 40_000 });
  const counts = await t.run('SELECT sk, count(*) FROM $t GROUP BY 1 ORDER BY 1');
  expect(counts.join(' ')).toBe('1,19996 2,20000 3,1 4,1 5,1 6,1');
});

test.each([
  [
    'a time that cannot be read',
    "INSERT INTO $t (id, at) VALUES ('a', 'soon')",
    {},
    422,
    'rows_rejected',
    /"at".*ctid \(0,2\).*"soon"/,
  ],
  [
    'no version under fallback fail',
    "INSERT INTO $t (id, at) VALUES ('a', '2020-01-01')",
    { fallback: 'fail' },
    422,
    'lookup_failed',
    /ctid \(0,2\)/,
  ],
  [
    'a value that is too long',
    "INSERT INTO $t (id, at) VALUES ('a', '2024-01-02')",
    { include: { short: 'v' } },
    409,
    'constraint_violated',
    /too long/,
  ],
  ['a missing column', 'ALTER TABLE $t RENAME at TO other', {}, 422, 'missing_column', /no column "at"/],
  ['a missing table', 'DROP TABLE $t', {}, 409, 'table_missing', /no table public\.f_/],
  [
    'a view',
    'ALTER TABLE $t RENAME TO $t_old; CREATE VIEW $t AS TABLE $t_old',
    {},
    422,
    'invalid_definition',
    /a view/,
  ],
])('%s is named, and leaves no placeholder', async (_, statement, more, status, code, detail) => {
  const d = await events(service);
  await d.play('Long@1');
  const t = await factTable(
    service,
    'n serial, id text, at text, sk bigint, short varchar(2)',
    lookingUp(d, { infer: true, ...more }),
  );
  await t.run(`INSERT INTO $t (id, at) VALUES ('new', '2024-01-02'); ${statement}`);
  expect(bodyOf(await t.send(), status, code).detail).toMatch(detail);
  expect(await d.history('new')).toEqual([]);
});

test('an update that a trigger swallows fails the sync, and a column that is made anew is filled again', async () => {
  const d = await events(service);
  await d.play('A@1');
  const t = await factTable(service, `${COLUMNS}, v text`, lookingUp(d, { include: { v: 'v' } }));
  await insert(t, 'a@2');
  await t.run(`CREATE FUNCTION $t_no() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE TRIGGER no BEFORE UPDATE ON $t FOR EACH ROW EXECUTE FUNCTION $t_no()`);
  expect(bodyOf(await t.send(), 409, 'constraint_violated').detail).toContain('ctid (0,1)');
  await t.run('DROP TRIGGER no ON $t');
  await t.sync();
  await t.run('ALTER TABLE $t DROP v, ADD v text');
  expect([await t.sync(), await t.held('v')]).toEqual([{ ...NOTHING, rekeyed: 1 }, ['A']]);
});

test('a definition that would overwrite what it reads, or write nothing, is refused', async () => {
  const d = await dimension(service, { attributes: [text('v')] });
  const t = await factTable(service, COLUMNS, lookingUp(d));
  expect(bodyOf(await t.define(lookingUp(d, { as: 'id' })), 422).detail).toContain('overwrite the column "id"');
  bodyOf(await t.define({ drop: ['sk'] }), 422, 'invalid_definition');
  bodyOf(await t.define({ table: undefined }), 200);
  expect(bodyOf(await t.send(), 400).detail).toContain('names no table');
});

test('GraphQL syncs too', async () => {
  const t = await factTable(service, COLUMNS, lookingUp(await events(service)));
  await insert(t, 'a@2');
  const { data } = await service.graphql(`mutation { syncFact(name: "${t.name}") { rows { keyed unmatched } } }`);
  expect(data.syncFact.rows).toEqual({ keyed: 1, unmatched: 1 });
});

test('a table is behind until it is synced, and again after a change that a sync would look at', async () => {
  const d = await events(service);
  const t = await factTable(service, COLUMNS, lookingUp(d, { infer: true }));
  const behind = async () => (await service.get(t.path)).behind;
  const post = async (route, body?) =>
    expect((await service.call('POST', `${d.path}/${route}`, { body })).status).toBeLessThan(300);
  await t.sync({ dryRun: true });
  expect(await behind()).toBe(true);
  await t.sync();
  let late;
  const steps = [
    ['an empty first load', false, () => d.load([])],
    ['the first members', true, () => d.play('A@1')],
    ['a repeat', false, () => d.play('A@4')],
    ['its own placeholder', false, () => insert(t, 'a@2 b@2').then(() => t.sync())],
    ["another's placeholder", true, () => d.lookups([{ key: 'c' }], { infer: true })],
    ['a late row', true, async () => ([late] = await d.play('B@2'))],
    ['a revert', true, () => d.revert(late)],
    ['a seal', false, () => post('seal')],
    ['a merge of a key that has no rows', true, () => post('merges', { merges: [{ key: 'x', into: 'a' }] })],
    ['an erasure', true, () => post('erasures', { key: 'a' })],
    ['a new attribute', true, () => d.redefine({ attributes: [text('v'), text('w')] })],
    ['its definition as shown', false, async () => bodyOf(await t.define(await service.get(t.path)), 200)],
    ['another definition', true, () => t.define(lookingUp(d, { fallback: 'nearest' }))],
  ];
  for (const [name, expected, act] of steps) {
    await act();
    expect(await behind(), name).toBe(expected);
    await t.sync();
    expect(await behind(), `a sync after ${name}`).toBe(false);
  }
  bodyOf(await service.call('DELETE', d.path, { query: { confirm: d.name } }), 204);
  expect(await behind()).toBe(true);
});

test("a sync's own placeholder leaves behind a lookup that does not infer", async () => {
  const d = await events(service);
  const lookups = [
    { dimension: d.name, key: ['id'], as: 'sk' },
    { dimension: d.name, key: ['id'], as: 'inferred_sk', infer: true },
  ];
  const t = await factTable(service, `${COLUMNS}, inferred_sk bigint`, { lookups });
  await t.run(`INSERT INTO $t (id) VALUES ('new')`);
  await t.sync();
  expect((await service.get(t.path)).behind).toBe(true);
  await t.sync();
  expect([(await service.get(t.path)).behind, await t.held('sk, inferred_sk')]).toEqual([false, ['1,1']]);
});

test('lists say which tables are behind, and nothing of a fact file that has none', async () => {
  const d = await events(service);
  const t = await factTable(service, COLUMNS, lookingUp(d));
  bodyOf(await service.call('PUT', '/v1/facts/tableless', { body: lookingUp(d) }), 201);
  const listed = await service.list('/v1/facts');
  expect(listed.find(({ name }) => name === t.name).behind).toBe(true);
  expect(listed.find(({ name }) => name === 'tableless')).not.toHaveProperty('behind');
  expect((await service.graphql(`{ fact(name: "${t.name}") { behind } }`)).data.fact.behind).toBe(true);
  const run = await shellIn('examples/customer', service);
  expect((await run('dimkeeper facts')).stdout).toMatch(new RegExp(`^${t.name} .* true$`, 'm'));
});

test('a list looks at a shared dimension once, and in GraphQL only where `behind` is selected', async () => {
  const d = await events(service);
  for (let i = 0; i < 3; i++) await (await factTable(service, COLUMNS, lookingUp(d))).sync();
  const query = vi.spyOn(service.app.get(Database), 'query');
  onTestFinished(() => query.mockRestore());
  const looks = () => query.mock.calls.filter(([, values]) => values?.[0] === d.name).length;
  await service.graphql('{ facts { nodes { name } } }');
  expect(looks()).toBe(0);
  await service.graphql('{ facts { nodes { behind } } }');
  expect(looks()).toBe(1);
  await service.get('/v1/facts');
  expect(looks()).toBe(2);
});
