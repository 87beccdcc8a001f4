import { buildClientSchema, getIntrospectionQuery, validateSchema } from 'graphql';
import { expect, test, vi } from 'vitest';
import { Connection } from '../../src/persistence/connections/connection-pool.js';
import { day, dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

async function ask(query, variables?) {
  const { data, errors } = await service.graphql(query, variables);
  expect(errors).toBeUndefined();
  return data;
}

const refusal = async (query) => (await service.graphql(query)).errors[0].extensions;

test('a dimension is defined, loaded, repaired and deleted', async () => {
  const definition = 'businessKey: [{name: id, type: text}]\nattributes: [{name: v, type: decimal}]';
  const { putDimension } = await ask('mutation ($d: JSON!) { putDimension(name: "g", definition: $d) { outcome } }', {
    d: definition,
  });
  const load = `mutation ($rows: [JSON]!, $share: Float) { loadBatch(dimension: "g", rows: $rows, maxDeleteRatio: $share) { id members { new } } }`;
  const body = `{"query":${JSON.stringify(load)},"variables":{"share":1.0,"rows":[{"id":"a","v":0.12345678901234567891}]}}`;
  const first = (await service.call('POST', '/graphql', { body })).body.data.loadBatch;
  const second = (await ask('mutation { loadBatch(dimension: "g", rows: [{id: "a", v: 2}]) { id } }')).loadBatch;
  expect([putDimension.outcome, first.members.new]).toEqual(['created', 1]);
  expect(
    await ask(
      `{ changes(batch: "${second.id}") { nodes { op } } restatements(dimension: "g") { nodes { newSurrogateKey } } }`,
    ),
  ).toEqual({
    changes: { nodes: [{ op: 'update' }, { op: 'insert' }] },
    restatements: { nodes: [{ newSurrogateKey: '2' }] },
  });
  await ask(`mutation { revertBatch(id: "${second.id}") { id } sealDimension(dimension: "g") { members } }`);
  expect(
    await ask('{ lookup(dimension: "g", key: ["a"]) { version { attributes } } verify(dimension: "g") { ok } }'),
  ).toEqual({
    lookup: { version: { attributes: { v: '0.12345678901234567891' } } },
    verify: { ok: true },
  });
  expect(await refusal(`mutation { revertBatch(id: "${first.id}") { id } }`)).toMatchObject({ code: 'sealed' });
  expect(await refusal('mutation { loadBatch(dimension: "g", rows: [{id: "a", v: "x"}]) { id } }')).toMatchObject({
    errors: [{ row: 1, column: 'v' }],
  });
  await ask('mutation { eraseMember(dimension: "g", key: ["a"]) { id } deleteDimension(name: "g", confirm: "g") }');
  expect(await refusal('{ g_versions { nodes { version } } }')).toMatchObject({ code: 'invalid_request' });
});

test.each([
  ['maxRejects: -1', 'at least 0'],
  ['maxDeleteRatio: 1.5', 'from 0 to 1'],
  ['maxChangeRatio: -0.1', 'from 0 to 1'],
  ['mode: "snapshop"', 'Did you mean "snapshot"?'],
])('a load with %s is refused, as in REST', async (argument, hint) => {
  const refused = await refusal(`mutation { loadBatch(dimension: "any", rows: [], ${argument}) { id } }`);
  expect(refused).toMatchObject({ code: 'invalid_request', hint: expect.stringContaining(hint) });
});

test('typed fields follow a new definition at once, and an odd name breaks nothing', async () => {
  const d = await dimension(service, {
    attributes: [{ name: 'n', type: 'integer' }, text('Größe (cm)'), text('a b', { graphqlName: 'ab' }), text('__x')],
  });
  await d.load([1, 2, 3].map((n) => ({ id: `m${n}`, n, 'Größe (cm)': 'g', 'a b': `x${n}%`, __x: null })));
  await d.redefine({ attributes: [...d.definition.attributes, { name: 'ok', type: 'boolean' }] });
  const page = (
    after,
  ) => `{ page: ${d.name}_versions(where: { n: { gte: 2 }, ab: { contains: "%" }, ok: { isNull: true } }, first: 1, after: ${JSON.stringify(after)}) {
    nodes { key { id } attributes { n ab ok } attributesJson } pageInfo { hasNextPage endCursor } } }`;
  const first = (await ask(page(null))).page;
  expect(first.nodes).toMatchObject([
    { key: { id: 'm2' }, attributes: { n: 2, ab: 'x2%', ok: null }, attributesJson: { 'Größe (cm)': 'g' } },
  ]);
  expect((await ask(page(first.pageInfo.endCursor))).page).toMatchObject({
    nodes: [{ key: { id: 'm3' } }],
    pageInfo: { hasNextPage: false },
  });
  expect(validateSchema(buildClientSchema(await ask(getIntrospectionQuery())))).toEqual([]);
});

test('every list of versions adds the retired ones when asked', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A' });
  await d.revert(await d.snapshot(2, { a: 'B' }));
  const lists = (retired) => `{
    history(dimension: "${d.name}", key: ["a"], retired: ${retired}) { nodes { retired } }
    versions(dimension: "${d.name}", retired: ${retired}) { nodes { retired } }
    ${d.name}_history(key: ["a"], retired: ${retired}) { nodes { retired } }
    ${d.name}_versions(retired: ${retired}) { nodes { retired } }
    member: ${d.name}_version(key: ["a"]) { history(retired: ${retired}) { nodes { retired } } } }`;
  for (const retired of [true, false, null]) {
    const { member, ...others } = await ask(lists(retired));
    const nodes = retired ? [{ retired: false }, { retired: true }] : [{ retired: false }];
    expect([member.history, ...Object.values(others)]).toEqual(Array(5).fill({ nodes }));
  }
});

test('references are followed at the same instant, in as many statements for one node as for fifty', async () => {
  const region = await events(service);
  await region.play('Old@1 New@6', 'north');
  const customer = await events(service, { attributes: [text('region', { references: region.name })] });
  await customer.load(Array.from({ length: 50 }, (_, i) => customer.rowOf(`c${i}`, i === 9 ? 'null' : 'north', 2)));
  const run = vi.spyOn(Connection.prototype, 'run');
  async function read(first, at) {
    run.mockClear();
    const { page } = await ask(`{ page: ${customer.name}_versions(at: "${day(at)}", first: ${first}) {
      nodes { history { nodes { version } } references { region { attributes { v } history { nodes { version } } } } } } }`);
    // The queue is polled meanwhile.
    const statements = run.mock.calls.filter(([statement]) => !String(statement).includes('dimkeeper.queue')).length;
    return { statements, regions: new Set(page.nodes.map(({ references }) => references.region?.attributes.v)) };
  }
  await read(1, 3);
  const [one, fifty] = [await read(1, 3), await read(50, 7)];
  run.mockRestore();
  expect([one.regions, fifty.regions]).toEqual([new Set(['Old']), new Set(['New', undefined])]);
  expect(fifty.statements).toBe(one.statements);
});

test('a query that is too deep or too costly is refused before it runs', async () => {
  const { name } = await dimension(service);
  const nested = (depth, first) =>
    `{ ${name}_versions(first: ${first}) { nodes { ${`history(first: ${first}) { nodes { `.repeat(depth)} version ${'} }'.repeat(depth)} } } }`;
  const doubling = Array.from({ length: 40 }, (_, i) => `fragment f${i} on Query { ...f${i + 1} ...f${i + 1} }`).join(
    ' ',
  );
  for (const [query, limit] of [
    [nested(8, 1), 'graphqlDepth'],
    [nested(1, 1000), 'graphqlCost'],
    [
      `{ ${Array.from({ length: 100 }, (_, i) => `o${i}: origins(dimension: "d", key: ["a"]) { attribute }`)} }`,
      'graphqlCost',
    ],
    [`{ ...f0 } ${doubling} fragment f40 on Query { __typename }`, 'graphqlCost'],
    [`${'{a'.repeat(9000)}`, 'graphqlDepth'],
  ]) {
    expect(await refusal(query)).toMatchObject({ code: 'limit_exceeded', hint: expect.stringContaining(limit) });
  }
});

test('a page of no items says whether there are any, and skips none', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A' });
  await d.snapshot(2, { a: 'B' });
  const page = '{ nodes { __typename } edges { cursor } pageInfo { hasNextPage endCursor } }';
  const empty = (hasNextPage) => ({ nodes: [], edges: [], pageInfo: { hasNextPage, endCursor: null } });
  const data = await ask(`{
    fixed: versions(dimension: "${d.name}", first: 0) ${page}
    typed: ${d.name}_versions(first: 0) ${page}
    none: ${d.name}_history(key: ["b"], first: 0) ${page}
    batches(dimension: "${d.name}", first: 0) ${page}
    restatements(dimension: "${d.name}", first: 0) { cursor } }`);
  expect(data).toEqual({
    fixed: empty(true),
    typed: empty(true),
    none: empty(false),
    batches: empty(true),
    restatements: { cursor: '0' },
  });
  expect((await refusal('{ dimensions(first: -1) { __typename } }')).hint).toContain('from 0');
});

test('the schema has each of many dimensions, and is valid where no column has a name that it can hold', async () => {
  const { name } = await dimension(service, { businessKey: [text('the id')], attributes: [text('__v')] });
  await service.sql(
    `INSERT INTO dimkeeper.dimensions (name, revision, definition, salt, next_key)
     SELECT 'copy' || n, 1, definition, md5(n::text), 1 FROM dimkeeper.dimensions, generate_series(1, 250) n WHERE name = $1`,
    [name],
  );
  const schema = buildClientSchema(await ask(getIntrospectionQuery()));
  await service.sql(`DELETE FROM dimkeeper.dimensions WHERE name LIKE 'copy%'`);
  expect(validateSchema(schema)).toEqual([]);
  expect(
    Object.keys(schema.getQueryType().getFields()).filter((field) => /^copy\d+_version$/.test(field)),
  ).toHaveLength(250);
});
