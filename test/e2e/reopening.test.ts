// Rebuilds, seals before a time, unseals and the list of corrections.
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { csvOf, day, dimension, events, show, text } from '../support/dimension.js';
import { holdLoads } from '../support/holding.js';
import { startOnFormatOne } from '../support/old-database.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();
const REBUILD = { rebuild: true };
const SOUND = { ok: true, problems: [] };
const TYPE_1 = { attributes: [text('v', { scd: 'type1' })] };
const TYPE_2 = { attributes: [text('v')] };

const seal = async (d, query?) => bodyOf(await service.call('POST', `${d.path}/seal`, { query }), 200);
const unseal = (d, query?) => service.call('POST', `${d.path}/unseal`, { query });
const correct = (d, rows) => d.load(rows, { mode: 'correction' });
const table = (d) => d.versions({ retired: true });
const spans = async (d) => (await d.versions()).map((version) => `${version.key.id} ${show(version)}`);

async function storeOf(d, store) {
  const [[id]] = await service.sql('SELECT id FROM dimkeeper.dimensions WHERE name = $1', [d.name]);
  return `dimkeeper.d${id}_${store}`;
}

describe('a rebuild', () => {
  const observed = { firstVersionFrom: 'observed' };
  const rules = [
    TYPE_2,
    TYPE_1,
    { attributes: [text('v', { fillNulls: true })] },
    { attributes: [text('v', { scd: 'type1All' })] },
    { history: { ...observed, onDelete: 'ignore' } },
    { history: { ...observed, onDelete: 'deletedVersion' } },
    { history: { ...observed, onDelete: 'markDeleted' } },
    { history: { firstVersionFrom: 'startOfTime' } },
  ].map((parts) => ({ ...TYPE_2, history: observed, ...parts }));

  async function loaded(parts) {
    const d = await events(service, parts);
    await d.play('A@1 null@2 / B@3 del@4 / B@6');
    for (const [n, ids] of [
      [7, 'ab'],
      [8, 'a'],
      [9, 'ac'],
    ]) {
      const rows = [...ids].map((id) => d.rowOf(id, 'B', n));
      await d.load(rows, { mode: 'snapshot', asOf: day(n), maxDeleteRatio: 1 });
    }
    return d;
  }

  test('gives what the new rules would always have given, whichever the load ran under', async () => {
    const d = await loaded({ ...TYPE_1, history: { ...observed, onDelete: 'ignore' } });
    for (const parts of rules) {
      expect(bodyOf(await d.redefine(parts, REBUILD), 200).batch.mode).toBe('rebuild');
      expect(await spans(d), JSON.stringify(parts)).toEqual(await spans(await loaded(parts)));
      expect(await d.verify()).toEqual(SOUND);
    }
  });

  test('is a batch that writes only what changes, and leaves earlier ones revertible', async () => {
    const d = await events(service, TYPE_1);
    const [, second] = await d.play('A@1 / B@3 / C@5');
    await d.play('A@1', 'b');
    const before = await table(d);
    expect(bodyOf(await d.redefine(TYPE_2), 409, 'seal_required').hint).toContain('rebuild=true');
    const counts = { members: { versioned: 1, unchanged: 1 }, versions: { inserted: 2, updated: 1, retired: 0 } };
    const rehearsed = bodyOf(await d.redefine(TYPE_2, { ...REBUILD, dryRun: true }), 200);
    expect(rehearsed).toMatchObject({ dryRun: { ddl: [], sealed: false }, batch: { status: 'dryRun', ...counts } });
    expect(await table(d)).toEqual(before);

    const { batch, revision } = bodyOf(await d.redefine(TYPE_2, REBUILD), 200);
    expect([revision, batch, await d.keys()]).toMatchObject([2, counts, ['3', '4', '1']]);
    expect(await service.list(`/v1/batches/${batch.id}/changes`)).toHaveLength(3);
    expect(await service.list(`/v1/batches/${batch.id}/restatements`)).toHaveLength(2);
    expect(bodyOf(await d.revert(batch), 409, 'not_revertible').hint).toContain('rebuild=true');
    expect(bodyOf(await d.redefine({}, REBUILD), 200).batch).toBeUndefined();
    bodyOf(await d.revert(second), 201);
    await d.play('D@7');
    expect([await d.timeline(), await d.keys()]).toEqual(['A[1,5) C[5,7) D[7,-)', ['3', '1', '5']]);
  });

  test('goes together with changes to the columns', async () => {
    const d = await events(service, TYPE_1);
    await d.play('A@1 / B@3');
    const attributes = [text('w'), text('u', { renamedFrom: 'v', previousColumn: 'was' })];
    const { batch } = bodyOf(await d.redefine({ attributes }, REBUILD), 200);
    expect([batch.versions.inserted, await d.timeline()]).toEqual([1, 'null,A,null[1,3) null,B,A[3,-)']);
    expect(await d.verify()).toEqual(SOUND);
  });

  test('is refused with a seal, with a change that needs one, and on a table that was edited', async () => {
    const d = await events(service, { attributes: [text('v'), text('w')] });
    await d.play('A,p@1 / B,p@3');
    const attributes = [text('v', { scd: 'type1' }), text('w')];
    bodyOf(await d.redefine({ attributes }, { ...REBUILD, seal: true }), 400, 'invalid_request');
    const ending = { attributes: [attributes[0], text('w', { discontinued: true })] };
    expect(bodyOf(await d.redefine(ending, REBUILD), 409, 'seal_required').detail).toMatch(/^[^;]*discontinued/);
    expect(bodyOf(await d.redefine(ending), 409, 'seal_required').hint).not.toContain('rebuild');
    await service.sql(`UPDATE dim.${d.name} SET valid_to = $1 WHERE v = 'A'`, [day(2)]);
    bodyOf(await d.redefine({ attributes }, REBUILD), 409, 'unexplained_history');
    expect((await service.get(d.path)).revision).toBe(1);
  });

  test('keeps a unique index on current rows, and what is sealed', async () => {
    const d = await events(service);
    await d.play('A@1 / B@2');
    await seal(d);
    await d.play('C@3 / D@4');
    await service.sql(`CREATE UNIQUE INDEX ON dim.${d.name} (dk_member) WHERE valid_to IS NULL`);
    bodyOf(await d.redefine(TYPE_1, REBUILD), 200);
    expect(await d.timeline()).toBe('A[1,2) D[2,-)');
    bodyOf(await d.redefine(TYPE_2, REBUILD), 200);
    expect(await d.timeline()).toBe('A[1,2) B[2,3) C[3,4) D[4,-)');
  });

  test('lets lookups go on, even where it will alter the table', needsPostgres, async () => {
    const d = await events(service, TYPE_1);
    await d.play('A@1 / B@3');
    const held = await holdLoads(service.databaseUrl, d.name);
    const rebuilding = d.redefine({ attributes: [text('v'), text('w')] }, REBUILD);
    await held.reached();
    expect((await d.lookup('a', day(2))).surrogateKey).toBe('1');
    await held.release();
    bodyOf(await rebuilding, 200);
    expect((await d.lookup('a', day(2))).surrogateKey).toBe('2');
  });
});

describe('a seal before a time', () => {
  test('freezes the batches that speak of an earlier time, and no others', async () => {
    const d = await events(service);
    const [recent, straddling, old, last] = await d.play('C@7 / A@1 D@9 / B@3 / E@11');
    const before = await table(d);
    await seal(d, { before: day(8), dryRun: true });
    expect(await seal(d, { before: day(5) })).toEqual({ dimension: d.name, members: 1, sealedThrough: null });
    expect(await table(d)).toEqual(before);
    for (const batch of [straddling, old]) expect(bodyOf(await d.revert(batch), 409, 'sealed').hint).toMatch(/unseal/);
    bodyOf(await d.send([d.rowOf('a', 'X', 2)]), 422, 'rows_rejected');
    for (const batch of [recent, last]) bodyOf(await d.revert(batch), 201);
    await d.play('F@4');
    expect([await d.timeline(), await d.verify()]).toEqual(['A[1,3) B[3,4) F[4,9) D[9,-)', SOUND]);
    bodyOf(await service.call('POST', `${d.path}/seal`, { query: { before: 'soon' } }), 400, 'invalid_request');
  });

  test('freezes the snapshots before it, even one that repeats the last', async () => {
    const d = await dimension(service);
    const batches = [];
    for (const [n, v] of [
      [1, 'A'],
      [2, 'B'],
      [3, 'B'],
      [6, 'B'],
      [8, 'C'],
    ])
      batches.push(await d.snapshot(n, { a: v }));
    await seal(d, { before: day(5) });
    for (const batch of batches.slice(0, 3)) bodyOf(await d.revert(batch), 409, 'sealed');
    await d.load([{ id: 'a', v: 'X' }], { asOf: day(5) });
    expect(await d.timeline()).toBe('A[1,2) B[2,5) X[5,6) B[6,8) C[8,-)');
    bodyOf(await d.revert(batches[3]), 201);
    expect([await d.timeline(), await d.verify()]).toEqual(['A[1,2) B[2,5) X[5,8) C[8,-)', SOUND]);
  });

  test('reaches a row that a later snapshot only gave a new time', async () => {
    const d = await events(service);
    const batches = [];
    for (const n of [1, 4, 7, 10])
      batches.push(await d.load([d.rowOf('a', 'A', n)], { mode: 'snapshot', asOf: day(n + 2) }));
    await seal(d, { before: day(8) });
    const stamped = await service.sql('SELECT batch FROM dimkeeper.stamps WHERE batch = ANY ($1) ORDER BY 1', [
      batches.map(({ id }) => id),
    ]);
    expect(stamped.flat()).toEqual([batches[2].id, batches[3].id]);
    bodyOf(await d.revert(batches[2]), 409, 'sealed');
    bodyOf(await d.send([d.rowOf('a', 'X', 7)]), 422, 'rows_rejected');
    await d.play('X@9');
    expect([await d.timeline(), await d.verify()]).toEqual(['A[1,9) X[9,10) A[10,-)', SOUND]);
  });
});

describe('an unseal', () => {
  test('opens all but erased members, and is a batch that cannot be reverted', async () => {
    const d = await events(service);
    const [first] = await d.play('A@1 B@3 del@5 C@7');
    await d.play('A@4', 'gone');
    await service.call('POST', `${d.path}/erasures`, { body: { key: 'gone' } });
    await seal(d);
    const before = await table(d);
    expect(bodyOf(await unseal(d, { dryRun: true }), 200).id).toBeNull();
    bodyOf(await d.send([d.rowOf('a', 'X', 2)]), 422, 'rows_rejected');
    const batch = bodyOf(await unseal(d, { label: 'backfill' }), 201);
    expect([batch, await table(d)]).toMatchObject([{ mode: 'unseal', members: { unchanged: 1 } }, before]);
    bodyOf(await d.revert(batch), 409, 'not_revertible');
    bodyOf(await d.revert(first), 409, 'sealed');
    await d.play('X@2');
    expect([await d.timeline(), await d.verify()]).toEqual(['A[1,2) X[2,3) B[3,5) C[7,-)', SOUND]);
    expect(await service.sql(`SELECT count(*), count(seal) FROM ${await storeOf(d, 'members')}`)).toEqual([['1', '1']]);
  });

  test('joins equal neighbours of an import, and restates their facts', async () => {
    const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
    bodyOf(await d.import(`sk,id,v,valid_from,valid_to\n7,a,A,${day(1)},${day(4)}\n9,a,A,${day(4)},\n`), 201);
    const { id } = bodyOf(await unseal(d), 201);
    expect(await service.list(`/v1/batches/${id}/restatements`)).toMatchObject([
      { from: day(4), to: null, oldSurrogateKey: '9', newSurrogateKey: '7' },
    ]);
    expect([await d.timeline(), await d.verify()]).toEqual(['A[1,-)', SOUND]);
    bodyOf(await d.import('sk,id,v,valid_from,valid_to\n'), 409, 'not_empty');
  });

  test('is refused where it would undo an edit of the table', async () => {
    const d = await events(service);
    await d.play('A@1 B@3');
    await seal(d);
    await service.sql(`UPDATE dim.${d.name} SET valid_to = $1 WHERE v = 'A'`, [day(2)]);
    bodyOf(await unseal(d), 409, 'unexplained_history');
  });

  test('is no load, and nor is a rebuild', async () => {
    const d = await events(service);
    const [load] = await d.play('A@1');
    const statistics = await service.get(`${d.path}/stats`);
    bodyOf(await unseal(d), 201);
    bodyOf(await d.redefine(TYPE_1, REBUILD), 200);
    expect(await service.get(`${d.path}/stats`)).toEqual(statistics);
    expect((await seal(d)).sealedThrough).toBe(load.id);
  });
});

test('a dimension that is large enough for a thread is sealed, unsealed and rebuilt', async () => {
  const d = await dimension(service, TYPE_1);
  const file = (v) =>
    csvOf([['id', 'v'], ...Array.from({ length: 9000 }, (_, i) => [i, (i % 3 ? 'x' : v).repeat(40)])]);
  await d.loadCsv(file('A'), { mode: 'snapshot', asOf: day(1) });
  await d.loadCsv(file('B'), { mode: 'snapshot', asOf: day(3) });
  expect((await seal(d, { before: day(2) })).members).toBe(9000);
  expect(bodyOf(await unseal(d), 201).members.unchanged).toBe(9000);
  expect(bodyOf(await d.redefine(TYPE_2, REBUILD), 200).batch.members.versioned).toBe(3000);
  expect(await d.verify()).toEqual(SOUND);
});

test('corrections are listed by batch, in pages, from the log and from seals', async () => {
  const d = await dimension(service, { attributes: [text('v'), { name: 'n', type: 'integer' }] });
  await d.load(
    [...'abc'].map((id) => ({ id, v: '"corrections":[{"batch":1', n: 1 })),
    { asOf: day(1) },
  );
  const first = await correct(d, [
    { id: 'a', v: 'B', valid_from: day(2), valid_to: 'infinity' },
    { id: 'a', n: null, valid_from: day(3) },
  ]);
  const second = await correct(d, [{ id: 'b', member_exists: false, valid_from: day(4), valid_to: day(6) }]);
  const third = await correct(d, [{ id: 'a', n: 5, valid_from: day(5) }]);
  const [a, b] = [{ id: 'a' }, { id: 'b' }];
  const all = [
    { batch: first.id, key: a, from: day(2), to: 'infinity', values: { v: 'B' }, memberExists: null },
    { batch: first.id, key: a, from: day(3), to: null, values: { n: null }, memberExists: null },
    { batch: second.id, key: b, from: day(4), to: day(6), values: {}, memberExists: false },
    { batch: third.id, key: a, from: day(5), to: null, values: { n: 5 }, memberExists: null },
  ];
  const list = (query?) => service.list(`${d.path}/corrections`, query);
  for (const limit of [1, 3, 100]) expect(await list({ limit })).toEqual(all);
  expect([await list({ key: 'a', limit: 1 }), await list({ key: 'c' })]).toEqual([all.toSpliced(2, 1), []]);
  bodyOf(await service.call('GET', `${d.path}/corrections`, { query: { after: 'x' } }), 400, 'invalid_request');

  await seal(d);
  const sealed = await list({ limit: 1 });
  expect(sealed).toEqual(
    [...(await list({ key: 'a' })), ...(await list({ key: 'b' }))].sort((x, y) => x.batch - y.batch),
  );
  expect(sealed).toContainEqual(expect.objectContaining({ batch: first.id, to: 'infinity', values: { v: 'B' } }));
});

test('a second seal keeps a correction that came after the first', async () => {
  const d = await events(service);
  await d.play('A@1');
  await seal(d);
  await correct(d, [{ id: 'a', v: 'B', valid_from: day(3) }]);
  await seal(d);
  await d.play('A@5');
  expect([await d.timeline(), await d.verify()]).toEqual(['A[1,3) B[3,-)', SOUND]);
});

test('GraphQL and the command line do the same', async () => {
  const d = await events(service, TYPE_1);
  await d.play('A@1 / B@3');
  await correct(d, [{ id: 'a', v: 'C', valid_from: day(6) }]);
  const about = `dimension: "${d.name}"`;
  const changed = await service.graphql(
    `mutation ($d: JSON!) { sealDimension(${about}, before: "${day(2)}") { members } unsealDimension(${about}) { mode }
       putDimension(name: "${d.name}", definition: $d, rebuild: true) { batch { mode } } }`,
    { d: { ...d.definition, ...TYPE_2 } },
  );
  expect(changed).toEqual({
    data: {
      sealDimension: { members: 1 },
      unsealDimension: { mode: 'unseal' },
      putDimension: { batch: { mode: 'rebuild' } },
    },
  });
  const listed = await service.graphql(`{ corrections(${about}, key: ["a"]) { nodes { values to } } }`);
  expect(listed.data.corrections.nodes).toEqual([{ values: { v: 'C' }, to: null }]);

  const run = await shellIn('examples/customer', service);
  const { stdout } = await run(`
    dimkeeper corrections ${d.name}
    dimkeeper seal ${d.name} --before 2024-01-02
    dimkeeper unseal ${d.name}
    echo '${JSON.stringify(d.definition)}' | dimkeeper define ${d.name} --rebuild`);
  expect(stdout).toMatch(/2024-01-06 +v +C\nSealed 1 member[^]*unseal as of[^]*revision 3[^]*rebuild as of/);
  expect(await d.timeline()).toBe('C[1,-)');
});

test('what format 1 stored is sealed before a time, unsealed and rebuilt', async () => {
  const old = await startOnFormatOne();
  for (const name of ['customer', 'price', 'product']) {
    const path = `/v1/dimensions/${name}`;
    // Under these rules a first version starts at the start of time, so an imported one is stretched back.
    const stretched = (version) =>
      name === 'product' && version.version === 1 ? { validFrom: '1900-01-01T00:00:00Z' } : {};
    const expected = (await old.list(`${path}/versions`)).map((version) => ({ ...version, ...stretched(version) }));
    bodyOf(await old.call('POST', `${path}/seal`, { query: { before: day(5) } }), 200);
    bodyOf(await old.call('POST', `${path}/unseal`), 201);
    expect([await old.list(`${path}/versions`), await old.get(`${path}/verify`)], name).toEqual([expected, SOUND]);
    expect(await old.list(`${path}/corrections`)).toEqual([]);
  }
  const path = '/v1/dimensions/product';
  const body = await old.get(path);
  body.attributes[1].scd = 'type1';
  bodyOf(await old.call('PUT', path, { body, query: REBUILD }), 200);
  const history = await old.list(`${path}/history`, { key: 'p' });
  expect(history.map((version) => show(version, ['title', 'stock']))).toEqual(['Pen,2[*,5)', 'Quill,2[5,-)']);
  expect(await old.get(`${path}/verify`)).toEqual(SOUND);
});
