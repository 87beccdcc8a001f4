import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { uniqueName } from '../support/database.js';
import { day, dimension, events, show, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

const LINKS = { durableKey: 'durable', previousKey: 'before', nextKey: 'after' };
const NO_MARKS = { version: null, deleted: null, inferred: null, retired: null, current: null };

const after = ({ id }) => ({ knownAfter: id });
const clock = async () => (await service.sql(`SELECT to_json(clock_timestamp()) #>> '{}'`))[0][0];
const timeline = async (d, known) => (await d.history('a', known)).map((version) => show(version)).join(' ');
const attributes = async (d, known) => (await d.history('a', known)).map((version) => version.attributes);

async function fact(lookups) {
  const path = `/v1/facts/${uniqueName()}`;
  bodyOf(await service.call('PUT', path, { body: { lookups } }), 201);
  return (body, query) => service.call('POST', `${path}/resolve`, { body, query, type: 'text/csv' });
}

test.for([
  ['the usual style', {}],
  ['inclusive ends and letters', { history: { ends: 'inclusive', openEnd: '9999-12-31', flags: ['Y', 'N'] } }],
  ['inclusive days', { history: { grain: 'date', ends: 'inclusive', flags: [1, 0] }, columns: LINKS }],
  ['no marks', { columns: NO_MARKS, history: { onDelete: 'markDeleted' }, surrogateKeys: { strategy: 'uuid' } }],
  ['audit columns', { columns: { updatedAt: 'updated_at', changedAt: 'changed_at' } }],
])('with %s, every read answers as it did', async ([, parts]) => {
  const d = await events(service, parts);
  async function read(known = {}) {
    const versions = await d.versions({ retired: true, limit: 2, ...known });
    const single = await service.call('GET', `${d.path}/lookup`, {
      query: { key: 'a', at: day(4), include: 'v', ...known },
    });
    const csv = await service.call('GET', `${d.path}/versions`, { query: known, headers: { accept: 'text/csv' } });
    return {
      versions,
      one: await service.get(`${d.path}/versions/${versions.at(-1).surrogateKey}`, known),
      found: await d.versions({ search: 'c', current: true, ...known }),
      history: await d.history('a', { retired: true, batches: true, ...known }),
      diff: await service.list(`${d.path}/diff`, { from: day(2), ...known }),
      single: [bodyOf(single, 200), single.headers['restatement-cursor']],
      bulk: await d.lookups([{ key: 'a' }, { key: 'b', at: day(1) }, { key: 'c' }], known),
      csv: bodyOf(csv, 200),
    };
  }
  const kept = [];
  const keep = async (batch) => kept.push({ batch, answers: await read() });
  for (const step of ['A@1', 'C@7', 'B@3', 'X@3', 'del@9']) await keep((await d.play(step))[0]);
  await d.lookups([{ key: 'b', at: day(2) }], { infer: true });
  await keep(bodyOf(await d.revert(kept[1].batch), 201));
  await keep((await d.play('Q@2', 'b'))[0]);
  bodyOf(await service.call('POST', `${d.path}/seal`), 200);
  await d.play('Z@12');
  for (const { batch, answers } of kept) {
    expect(await read(after(batch))).toEqual(answers);
    expect(await d.versions({ retired: true, knownAt: batch.appliedAt })).toEqual(answers.versions);
    expect((await service.get(`/v1/batches/${batch.id}`)).appliedAt).toBe(batch.appliedAt);
  }
});

test('nothing is known before the first batch, and a placeholder only once it is made', async () => {
  const d = await events(service);
  const empty = await clock();
  const [first] = await d.play('A@1');
  await d.lookups([{ key: 'b' }], { infer: true });
  const inferred = await clock();
  const [{ surrogateKey }] = await d.history('b');
  await d.play('B@1', 'b');
  for (const knownAt of ['2020-01-01', empty]) expect(await d.versions({ knownAt })).toEqual([]);
  expect(await d.lookup('b', undefined, after(first))).toMatchObject({ status: 'missing' });
  expect(await d.lookup('b', undefined, { knownAt: inferred })).toMatchObject({ status: 'inferred' });
  expect(await d.lookup('b', undefined, { knownAt: '2999-01-01' })).toMatchObject({ status: 'found' });
  bodyOf(await service.call('GET', `${d.path}/versions/${surrogateKey}`, { query: after(first) }), 404);
});

test('merges are followed as they stood', async () => {
  const d = await events(service, { columns: { durableKey: 'durable', survivorKey: 'survivor' } });
  const merge = async (key, into) =>
    bodyOf(await service.call('POST', `${d.path}/merges`, { body: { merges: [{ key, into, at: day(3) }] } }), 201);
  const read = async (known?) => [
    await d.lookups([{ key: 'a' }, { key: 'a', at: day(2) }, { key: 'b' }], known),
    await d.history('a', { linked: true, ...known }),
  ];
  const kept = [];
  const keep = async (batch) => kept.push({ batch, answers: await read() });
  for (const id of ['a', 'b', 'c']) await keep((await d.play(`${id}@1`, id))[0]);
  await keep(await merge('a', 'b'));
  await keep(await merge('b', 'c'));
  for (const { batch } of kept.slice(3)) await keep(bodyOf(await d.revert(batch), 201));
  const ledTo = kept.map(({ answers: [[current]] }) => current.resolvedTo?.id ?? '-');
  expect(ledTo.join('')).toBe('---bc--');
  for (const { batch, answers } of kept) expect(await read(after(batch))).toEqual(answers);
});

test('what was erased stays erased', async () => {
  const d = await events(service, { attributes: [text('v', { scd: 'type1' }), text('w')] });
  const [first] = await d.play('secret,p@1 / other,p@3 / other,q@5');
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a', attributes: ['v'] } }), 201);
  expect(await timeline(d, after(first))).toBe('null,p[1,-)');
});

test('under allowFuture, the current version is the one that was current then', async () => {
  const d = await events(service, { history: { allowFuture: true } });
  const rows = (v, at) => [{ id: 'a', v, at }];
  const first = await d.load(rows('A', day(1)));
  await d.load([...rows('B', first.appliedAt), ...rows('C', await clock())]);
  // As if the second batch had come before C began.
  await service.sql(
    `UPDATE dimkeeper.edits SET made_at = $1::timestamptz + interval '1 microsecond' WHERE feed > $2
       AND dimension_id = (SELECT dimension_id FROM dimkeeper.batches WHERE id = $2)`,
    [first.appliedAt, first.id],
  );
  const known = after((await service.list(`${d.path}/batches`))[0]);
  expect((await d.lookup('a', undefined, { include: 'v' })).attributes).toEqual({ v: 'C' });
  expect((await d.lookup('a', undefined, { include: 'v', ...known })).attributes).toEqual({ v: 'B' });
  expect(await d.versions({ current: true, ...known })).toMatchObject([{ attributes: { v: 'B' } }]);
});

describe("the columns are today's", () => {
  test('overwritten values follow a rename and wider types', async () => {
    const type1 = (name, type, more?) => ({ name, type, scd: 'type1', ...more });
    const d = await events(service, {
      attributes: [type1('born', 'date'), type1('price', 'decimal', { precision: 5, scale: 2 }), type1('n', 'integer')],
      history: { timeZone: 'Asia/Tokyo' },
    });
    const [first] = await d.play('2000-01-02,1.5,12345@1 / 2001-01-01,2,1@2');
    const wider = (born) => [
      type1('birth', born, { renamedFrom: 'born' }),
      type1('price', 'text'),
      type1('n', 'bigint'),
    ];
    bodyOf(await d.redefine({ attributes: wider('timestamp') }), 200);
    const then = [{ birth: '2000-01-01T15:00:00Z', price: '1.50', n: '12345' }];
    expect(await attributes(d, after(first))).toEqual(then);
    bodyOf(await d.redefine({ attributes: wider('text') }), 200);
    expect(await attributes(d, after(first))).toEqual(then);
  });

  test('an added attribute or current-value column is null, and marks and links are those of then', async () => {
    const d = await events(service, { columns: NO_MARKS, history: { onDelete: 'markDeleted' } });
    const [, known] = await d.play('A@1 / C@5');
    const then = await d.history('a');
    await d.play('B@3 / D@7 / del@8');
    const columns = { version: 'n', deleted: 'gone', inferred: 'early', ...LINKS };
    bodyOf(
      await d.redefine({
        columns: { ...NO_MARKS, ...columns },
        attributes: [text('v', { currentColumn: 'now' }), text('w')],
      }),
      200,
    );
    bodyOf(await d.redefine({ attributes: [text('v', { currentColumn: 'latest' }), text('w')] }), 200);
    await d.play('Z,z@2 / E,e@9');
    const [a, c] = then.map(({ surrogateKey }) => surrogateKey);
    const expected = [
      { ...then[0], attributes: { v: 'A', latest: null, w: null }, durableKey: a, previousKey: null, nextKey: c },
      { ...then[1], attributes: { v: 'C', latest: null, w: null }, durableKey: a, previousKey: a, nextKey: null },
    ];
    expect(await d.history('a', after(known))).toEqual(expected);
    expect(await d.versions(after(known))).toEqual(expected);
  });

  test('a lookup follows the rules of then', async () => {
    const d = await events(service, { history: { onDelete: 'markDeleted' } });
    const [, deletion] = await d.play('A@1 / del@5');
    const then = await d.lookup('a', day(2));
    bodyOf(await d.redefine({ history: { firstVersionFrom: 'observed', onDelete: 'close' } }, { rebuild: true }), 200);
    expect(await d.lookup('a', day(2), after(deletion))).toEqual({ ...then, status: 'found' });
  });
});

test('a fact file reads all its dimensions as of one batch, however large it is', async () => {
  const [d, other] = [await events(service), await events(service)];
  await other.play('P@1');
  const [first] = await d.play('A@1');
  const resolve = await fact(
    [d, other].map(({ name }, i) => ({
      dimension: name,
      key: ['id'],
      at: 'at',
      as: `k${i}`,
      include: { [`v${i}`]: 'v' },
    })),
  );
  const small = `id,at\na,${day(4)}\nb,${day(4)}\n`;
  const large = small + `a,${day(4)}\n`.repeat(60_000);
  const answer = async (body, known?) => {
    const response = await resolve(body, known);
    return [new Set(bodyOf(response, 200).split('\n')), response.headers['restatement-cursor']];
  };
  const then = await answer(small);
  for (const each of [d, other]) await each.play('B@3');
  await d.play('N@1', 'b');
  expect(await answer(small)).not.toEqual(then);
  expect(await answer(small, { knownAt: first.appliedAt })).toEqual(then);
  expect(await answer(large, after(first))).toEqual(then);
});

test('GraphQL stays as known in nested history and references', async () => {
  const region = await events(service);
  const d = await events(service, { attributes: [text('v', { references: region.name })] });
  await region.play('North@1');
  const [first] = await d.play('a@1');
  const query = (known) => `{
    lookup(dimension: "${d.name}", key: ["a"] ${known}) { surrogateKey restatementCursor }
    lookups(dimension: "${d.name}", lookups: [{ key: ["a"] }] ${known}) { version { validTo } }
    history(dimension: "${d.name}", key: ["a"] ${known}) { nodes { validTo } }
    versions(dimension: "${d.name}" ${known}) { nodes { validTo } }
    version(dimension: "${d.name}", surrogateKey: "1" ${known}) { validTo }
    diff(dimension: "${d.name}", from: "${day(2)}" ${known}) { nodes { change } }
    one: ${d.name}_version(key: ["a"] ${known}) { ...deep }
    all: ${d.name}_versions(first: 3 ${known}) { nodes { ...deep } }
    past: ${d.name}_history(key: ["a"], first: 3 ${known}) { nodes { ...deep } }
  }
  fragment deep on ${d.name[0].toUpperCase()}${d.name.slice(1)}_Version {
    history(first: 3) { nodes { validTo references { v { attributes { v } history(first: 3) { nodes { validTo } } } } } }
  }`;
  const then = await service.graphql(query(''));
  expect(then.data.one.history.nodes[0].references.v.attributes.v).toBe('North');
  await region.play('South@2');
  await d.play('b@3');
  expect(await service.graphql(query(`knownAfter: "${first.id}"`))).toEqual(then);
  expect(await service.graphql(query(`knownAt: "${first.appliedAt}"`))).toEqual(then);
});

test('what cannot be read as known is refused', async () => {
  const [d, other] = [await events(service), await events(service)];
  const [[own], [foreign]] = [await d.play('A@1'), await other.play('A@1')];
  const failed = bodyOf(await d.send([{ id: 'a', at: 'soon' }]), 422).batch;
  expect((await service.get(`/v1/batches/${failed}`)).appliedAt).toBeNull();
  const resolve = await fact([{ dimension: d.name, key: ['id'], as: 'k', infer: true }]);
  const list = (query) => service.call('GET', `${d.path}/versions`, { query });
  const refusals = [
    [await list({ ...after(own), knownAt: own.appliedAt }), /Both/],
    [await list({ ...after(own), seen: true }), /`seen`/],
    [await list({ knownAt: 'soon' }), /^knownAt/],
    [await service.call('POST', `${d.path}/lookup`, { body: { lookups: [], infer: true, ...after(own) } }), /`infer`/],
    [await resolve('id\na\n', after(own)), /`infer`/],
  ];
  for (const knownAfter of [foreign.id, failed, '999999999', 'last', ''])
    refusals.push([await list({ knownAfter }), /no batch/]);
  for (const [response, detail] of refusals) expect(bodyOf(response, 400).detail).toMatch(detail);
});

test('a write that the journal lacks bars the states before it', async () => {
  const d = await dimension(service);
  const first = await d.snapshot(1, { a: 'A' });
  await service.sql('UPDATE dimkeeper.dimensions SET writes = writes + 1 WHERE name = $1', [d.name]);
  const second = await d.snapshot(2, { a: 'B' });
  await d.snapshot(3, { a: 'C' });
  const refusal = bodyOf(await service.call('GET', `${d.path}/versions`, { query: after(first) }), 409);
  expect(refusal).toMatchObject({ code: 'not_recorded', detail: expect.stringContaining(second.appliedAt) });
  expect(await timeline(d, { knownAt: second.appliedAt })).toBe('A[1,2) B[2,-)');
});

test('typed GraphQL reads a day in the zone of then', async () => {
  const d = await events(service);
  const [batch] = await d.play('A@1 B@3');
  bodyOf(await d.redefine({ history: { ...d.definition.history, timeZone: 'Asia/Tokyo' } }), 200);
  const field = (more) => `${d.name}_version(key: ["a"], at: "2024-01-03" ${more}) { attributes { v } }`;
  const { data } = await service.graphql(`{ now: ${field('')} then: ${field(`knownAfter: "${batch.id}"`)} }`);
  expect([data.now.attributes.v, data.then.attributes.v]).toEqual(['A', 'B']);
});
