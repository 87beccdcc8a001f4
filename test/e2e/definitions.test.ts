import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { sharded, uniqueName } from '../support/database.js';
import { dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const put = (body, options?, name = uniqueName()) =>
  service.call('PUT', `/v1/dimensions/${name}`, { body, ...options });
const simple = { businessKey: [text('id')], attributes: [text('v')] };

test('every type keeps its extreme values, in the API and in the table', async () => {
  const values = {
    text: ['tab\t"quote" \\ 𝄞 é', 'x'.repeat(300)],
    integer: [-2147483648, 2147483647],
    bigint: ['-9223372036854775808', '9223372036854775807'],
    decimal: ['-0.00001', '123456789012345678901234567890.0000123'],
    float: [-1.5e-300, 0.1],
    boolean: [false, true],
    date: ['0001-01-01', '9999-12-31'],
    timestamp: ['0001-01-01T00:00:00.000001Z', '9999-12-31T23:59:59.999999Z'],
    uuid: ['00000000-0000-0000-0000-000000000001', 'ffffffff-ffff-ffff-ffff-fffffffffffe'],
    json: [{ a: [1, null, 'é"'] }, 'text'],
  };
  const d = await dimension(service, {
    attributes: Object.keys(values).map((type) => ({ name: type, type, scd: 'type1' })),
  });
  const row = (i) => Object.fromEntries(Object.entries(values).map(([type, pair]) => [type, pair[i]]));
  // The first load inserts them, and the second updates each to the other.
  for (const [a, b] of [
    [0, 1],
    [1, 0],
  ]) {
    await d.load([
      { id: 'a', ...row(a) },
      { id: 'b', ...row(b) },
    ]);
    expect((await d.versions()).map(({ attributes }) => attributes)).toEqual([row(a), row(b)]);
  }
  expect(await service.sql(`SELECT "decimal", "date" FROM dim.${d.name}_current WHERE id = 'b'`)).toEqual([
    ['-0.00001', '0001-01-01'],
  ]);
  expect((await d.verify()).problems).toEqual([]);
});

test('long numbers in a json column keep every digit', async () => {
  const d = await dimension(service, { attributes: [{ name: 'v', type: 'json' }] });
  await d.load('[{"id":"a","v":{"n":12345678901234567890.123}}]');
  expect(String((await service.call('GET', `${d.path}/versions`)).bytes)).toContain('{"n":12345678901234567890.123}');
});

test('YAML and JSON give one definition, and an answer can be sent again', async () => {
  const name = uniqueName();
  const yaml =
    'businessKey:\n  - {name: id, type: text}\nattributes:\n  - {name: v, type: decimal, scale: 2, default: 0.10}\n';
  const created = bodyOf(await put(yaml, { type: 'application/yaml' }, name), 201);
  expect(created.attributes[0]).toMatchObject({ default: '0.10', precision: 38, scd: 'type2' });
  expect(bodyOf(await put(created, {}, name), 200)).toEqual(created);
  expect((await service.list('/v1/dimensions', { limit: 1 })).map((each) => each.name)).toContain(name);
});

test.each([
  [{ attributes: [text('v', { maxLenght: 3 })] }, 'attributes[0]', 'maxLength'],
  [{ attributes: [{ name: 'v', type: 'integer', default: 'x' }] }, 'attributes[0].default', 'integer'],
  [{ attributes: [text('é'.repeat(32))] }, '64 bytes', 'Shorten'],
  [{ attributes: [text('v', { references: 'nowhere' })] }, 'references', 'Register'],
  [{ attributes: [text('v', { derive: { eval: ['1'] } })] }, 'attributes[0].derive', 'operators'],
  [{ onDelete: 'ignore' }, 'onDelete', 'history'],
  [{ surrogateKeys: { sequence: 'public.none' } }, 'surrogateKeys.sequence', 'Create'],
])('a wrong definition names its place and its remedy: %j', async (parts, place, remedy) => {
  const { detail, hint } = bodyOf(await put({ ...simple, ...parts }), 422, 'invalid_definition');
  expect([detail, hint]).toEqual([expect.stringContaining(place), expect.stringContaining(remedy)]);
});

test.skipIf(sharded)('sharding is refused without Citus', async () => {
  expect(bodyOf(await put({ ...simple, table: { distribution: 'sharded' } }), 422).hint).toContain('Citus');
});

test('a dry run shows the DDL and makes nothing, and a table of the user is never taken', async () => {
  const name = uniqueName();
  expect(bodyOf(await put(simple, { query: { dryRun: true } }, name), 200).dryRun.ddl.join()).toContain(
    `CREATE TABLE "dim"."${name}"`,
  );
  bodyOf(await service.call('GET', `/v1/dimensions/${name}`), 404);
  await service.sql(`CREATE TABLE public.${name} (n int)`);
  bodyOf(await put({ ...simple, table: { schema: 'public' } }, {}, name), 409, 'table_exists');
});

test('a dimension that a view stands on is not deleted', async () => {
  const d = await dimension(service);
  const remove = () => service.call('DELETE', d.path, { query: { confirm: d.name } });
  await service.sql(`CREATE VIEW public.${d.name}_report AS SELECT * FROM dim.${d.name}`);
  expect(bodyOf(await remove(), 409, 'in_use').detail).toContain(`${d.name}_report`);
  await service.sql(`DROP VIEW public.${d.name}_report`);
  bodyOf(await remove(), 204);
  bodyOf(await service.call('GET', `${d.path}/lookup`, { query: { key: 'a' } }), 404);
});

test('keys come from an existing sequence, which a dry run leaves alone', async () => {
  const sequence = `public.${uniqueName()}`;
  await service.sql(`CREATE SEQUENCE ${sequence} START 500 INCREMENT 10`);
  const d = await events(service, { surrogateKeys: { sequence } });
  bodyOf(await d.send([d.rowOf('a', 'A', 1)], { dryRun: true }), 200);
  await d.play('A@1 B@2');
  expect(await d.keys()).toEqual(['500', '510']);
});

test('under allowFuture the flag marks the open version, and the view and a lookup take the present one', async () => {
  const d = await events(service, { history: { allowFuture: true }, columns: { durableKey: 'durable' } });
  await d.load([d.rowOf('a', 'A', 1), { id: 'a', v: 'B', at: '2999-01-01' }]);
  expect((await d.history()).map(({ current, durableKey }) => [current, durableKey])).toEqual([
    [false, '1'],
    [true, '1'],
  ]);
  expect(await service.sql(`SELECT v FROM dim.${d.name}_current`)).toEqual([['A']]);
  expect([await d.lookup('a'), (await d.versions({ current: true })).length]).toMatchObject([{ surrogateKey: '1' }, 1]);
});

test('quotes, SQL and markup in names and values stay text', async () => {
  const nasty = [`a"; DROP TABLE x; --`, `it's $1 \\ %s`, '<b>&amp;', '__proto__', 'a,b'];
  const d = await dimension(service, {
    businessKey: [text(`k"'`)],
    attributes: nasty.map((name) => text(name, { unknownValue: `'\\${name}` })),
    table: { schema: `s"'\\`, name: `t"'$$` },
    columns: { validTo: `to"'`, deleted: null },
    history: { flags: [`'y`, `\\n`] },
  });
  const row = (suffix) => Object.fromEntries([[`k"'`, nasty[0]], ...nasty.map((name) => [name, name + suffix])]);
  await d.load([row('1')], { asOf: '2024-01-01', label: nasty[1] });
  await d.load([row('2')], {
    asOf: '2024-01-02',
    mode: 'snapshot',
    scope: JSON.stringify({ [nasty[1]]: `${nasty[1]}1` }),
  });
  expect(Object.values((await d.lookup(nasty[0], undefined, { include: nasty.join() })).attributes)).toEqual(
    nasty.map((name) => `${name}2`),
  );
  expect(await d.versions({ search: '\\ %s2' })).toHaveLength(1);
  expect((await d.verify()).problems).toEqual([]);
});

test('a suggestion keeps codes as text, and its file loads', async () => {
  const csv = 'Customer ID;Zip;Price;Since;Active;Version\n7;007;1,50;13.01.2024;yes;1\n8;120;2;14.01.2024;No;2\n';
  const { definition } = bodyOf(await service.call('POST', '/v1/suggestions', { body: csv, type: 'text/csv' }), 200);
  expect([...definition.businessKey, ...definition.attributes].map(({ name, type }) => `${name} ${type}`)).toEqual([
    ...['customer_id text', 'zip text', 'price decimal', 'since date', 'active boolean', 'version_in_source integer'],
  ]);
  expect((await (await dimension(service, definition)).loadCsv(csv)).warnings).toEqual([]);
});

test('the JSON Schema describes every property of a definition', async () => {
  const { properties } = await service.get('/definition.schema.json');
  const shown = await service.get((await dimension(service)).path);
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(shown)));
  expect(properties.attributes.items.properties.scd.enum).toContain('type1All');
});
