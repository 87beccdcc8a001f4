import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { eventually, holdLoads, openTransaction } from '../support/holding.js';
import { pull, sendPull, tableIn } from '../support/pulling.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

const LATER = { prefer: 'respond-async' };
const rows = (v) => [{ id: 'a', v }];
const post = (d, route, query, body?) => service.call('POST', `${d.path}/${route}`, { query, body });
const lastOf = async (d) => bodyOf(await d.send([], { dryRun: true }), 200).lastBatch;
const ended = ({ id }) =>
  eventually(async () => {
    const batch = await service.get(`/v1/batches/${id}`);
    expect(['queued', 'running']).not.toContain(batch.status);
    return batch;
  });

const WRITES = {
  load: (d, query) => d.send(rows('X'), query),
  snapshot: (d, query) => d.send(rows('X'), { mode: 'snapshot', ...query }),
  correction: (d, query) => d.send(rows('X'), { mode: 'correction', ...query }),
  revert: (d, query, first) => d.revert(first, query),
  merge: (d, query) => post(d, 'merges', query, { merges: [{ key: 'a', into: 'b' }] }),
  unseal: (d, query) => post(d, 'unseal', query),
  rebuild: (d, query) => d.redefine({ attributes: [text('v', { scd: 'type1' })] }, { rebuild: true, ...query }),
};

test.for(Object.keys(WRITES))('a %s needs the last batch, and then is it', async (kind) => {
  const d = await dimension(service);
  const [first, second] = await d.play('A@1 / B@2');
  const write = (query) => WRITES[kind](d, query, first);
  for (const query of [{ ifLastBatch: first.id }, { ifLastBatch: 0 }, { ifLastBatch: first.id, dryRun: true }])
    expect(bodyOf(await write(query), 409, 'stale').batch).toBe(second.id);
  expect(await service.list(`${d.path}/batches`)).toHaveLength(2);
  bodyOf(await write({ ifLastBatch: 'last' }), 400, 'invalid_request');

  const rehearsed = bodyOf(await write({ dryRun: true, ifLastBatch: second.id }), 200);
  expect((rehearsed.batch ?? rehearsed).lastBatch).toBe(second.id);
  const { body } = await write({ ifLastBatch: second.id });
  expect(body.batch ?? body).not.toHaveProperty('lastBatch');
  expect(await lastOf(d)).toBe((body.batch ?? body).id);
});

test('0 stands for no batch, and a failed one does not count', async () => {
  const d = await dimension(service);
  bodyOf(await d.send([{ id: null, v: 'A' }]), 422);
  expect(await lastOf(d)).toBe('0');
  const csv = `${d.name}_sk,id,v,valid_from,valid_to\n1,a,A,2024-01-01,\n`;
  expect(bodyOf(await d.import(csv, { ifLastBatch: 1 }), 409, 'stale')).not.toHaveProperty('batch');
  const { id } = bodyOf(await d.import(csv, { ifLastBatch: 0 }), 201);
  expect(await lastOf(d)).toBe(id);
});

test('a definition is guarded whether it is new, the same or changed', async () => {
  const put = (query, attributes = [text('v')]) =>
    service.call('PUT', '/v1/dimensions/guarded', { query, body: { businessKey: [text('id')], attributes } });
  bodyOf(await put({ ifLastBatch: 1 }), 409, 'stale');
  expect(bodyOf(await put({ dryRun: true }), 200).dryRun.lastBatch).toBe('0');
  bodyOf(await put({ ifLastBatch: 0 }), 201);
  const { id } = bodyOf(await service.call('POST', '/v1/dimensions/guarded/batches', { body: rows('A') }), 201);
  for (const attributes of [[text('v')], [text('v'), text('w')]]) {
    expect(bodyOf(await put({ dryRun: true }, attributes), 200).dryRun.lastBatch).toBe(id);
    expect(bodyOf(await put({ ifLastBatch: 0 }, attributes), 409, 'stale').batch).toBe(id);
    bodyOf(await put({ ifLastBatch: id }, attributes), 200);
  }
});

test.for([{}, LATER])('a retry with %o gets the first answer', async (prefer) => {
  const d = await dimension(service);
  const send = () => d.send(rows('A'), { ifLastBatch: 0 }, { headers: { 'idempotency-key': 'k', ...prefer } });
  const { id } = await ended((await send()).body);
  await d.load(rows('B'));
  expect((await send()).body).toMatchObject({ id, status: 'applied' });
});

test('dated copies are guarded by the first, also in the queue', async () => {
  const { table, run } = await tableIn((statement) => service.sql(statement), 'id text, v text, day date');
  await run(`INSERT INTO $t VALUES ('a', 'A', '2024-01-01'), ('a', 'B', '2024-01-02')`);
  const d = await dimension(service, { source: { table: { ...table, snapshotsBy: 'day' } } });
  const { id } = await d.load([]);
  expect(await pull(d, { dryRun: true, ifLastBatch: id })).toMatchObject([{ lastBatch: id }, { lastBatch: id }]);
  expect(bodyOf(await sendPull(d, { ifLastBatch: 0 }), 409, 'stale').batch).toBe(id);
  const queue = async (ifLastBatch) =>
    Promise.all(bodyOf(await sendPull(d, { ifLastBatch }, LATER), 202).batches.map(ended));
  expect((await queue(0)).map(({ error }) => error.code)).toEqual(['stale', 'stale']);
  expect((await queue(id)).map(({ status }) => status)).toEqual(['applied', 'applied']);
  await run(`INSERT INTO $t VALUES ('a', 'C', '2024-01-03'), ('a', 'D', '2024-01-04')`);
  await pull(d, { ifLastBatch: await lastOf(d) });
  expect(await d.timeline()).toBe('A[1,2) B[2,3) C[3,4) D[4,-)');
});

test('queued copies go on after a first that fails', async () => {
  const { table, run } = await tableIn((statement) => service.sql(statement), 'id text, v text, day date');
  await run(`INSERT INTO $t VALUES ('a', 'long', '2024-01-01'), ('a', 'B', '2024-01-02'), ('a', 'C', '2024-01-03')`);
  const attributes = [{ name: 'v', type: 'text', maxLength: 3 }];
  const d = await dimension(service, { attributes, source: { table: { ...table, snapshotsBy: 'day' } } });
  const copies = await Promise.all(bodyOf(await sendPull(d, { ifLastBatch: 0 }, LATER), 202).batches.map(ended));
  expect(copies.map(({ error }) => error?.code)).toEqual(['rows_rejected', undefined, undefined]);
  expect(await d.timeline()).toBe('B[2,3) C[3,-)');
});

test('GraphQL takes it', async () => {
  const d = await dimension(service);
  const { id } = await d.load(rows('A'));
  for (const call of [
    `loadBatch(dimension: "${d.name}", rows: []`,
    `revertBatch(id: "${id}"`,
    `merge(dimension: "${d.name}", merges: [{ key: ["a"], into: ["b"] }]`,
    `unsealDimension(dimension: "${d.name}"`,
    `putDimension(name: "${d.name}", definition: ${JSON.stringify(JSON.stringify(d.definition))}`,
  ]) {
    const ask = (last) =>
      service.graphql(`mutation { it: ${call}, dryRun: true, ifLastBatch: ${last}) { lastBatch } }`);
    expect((await ask('"0"')).errors[0].extensions, call).toMatchObject({ code: 'stale', batch: id });
    expect((await ask('"x"')).errors[0].extensions.code, call).toBe('invalid_request');
    for (const last of [`"${id}"`, 'null']) expect(await ask(last), call).toEqual({ data: { it: { lastBatch: id } } });
  }
});

test('the command line takes it, and in a backfill for the first file', async () => {
  const d = await dimension(service);
  const run = await shellIn('examples/customer', service);
  await run(`mkdir days; for n in 1 2; do printf 'id,v\\na,%s\\n' $n > days/2024-01-0$n.csv; done`);
  await run(`printf 'key,into\\na,b\\n' > pairs.csv; dimkeeper show ${d.name} > it.yaml`);
  expect(await run(`dimkeeper load ${d.name} days --if-last-batch 0 --async`)).toMatchObject({ code: 1 });
  expect(await run(`dimkeeper load ${d.name} days --if-last-batch 0`)).toMatchObject({ code: 0 });
  const last = await lastOf(d);
  expect((await run(`dimkeeper revert ${last} --dry-run`)).stdout).toContain(`follows   batch ${last}`);
  for (const command of [
    `correct ${d.name} days/2024-01-01.csv`,
    `revert ${last}`,
    `merge ${d.name} --file pairs.csv`,
    `define ${d.name} it.yaml`,
  ]) {
    expect((await run(`dimkeeper ${command} --if-last-batch 0`)).stderr).toContain(`--if-last-batch ${last}`);
  }
});

describe('behind other batches', needsPostgres, () => {
  test('it is checked when its turn comes', async () => {
    const d = await dimension(service);
    const hold = await holdLoads(service.databaseUrl, d.name);
    const queue = async (v) => bodyOf(await d.send(rows(v), { asOf: day(1), ifLastBatch: 0 }, { headers: LATER }), 202);
    const [first, second] = [await queue('A'), await queue('B')];
    const [[type]] = await service.sql(`SELECT request ->> 'contentType' FROM dimkeeper.queue WHERE batch_id = $1`, [
      second.id,
    ]);
    expect(type).toMatch(/^newer:/);
    await hold.reached();
    const plain = d.send(rows('C'), { ifLastBatch: 0 });
    await hold.release();
    expect(await ended(second)).toMatchObject({ status: 'failed', error: { code: 'stale', batch: first.id } });
    expect(bodyOf(await plain, 409, 'stale').batch).toBe(first.id);
    expect(await d.timeline()).toBe('A[1,-)');
    const metrics = await (await fetch(`${service.url}/metrics`)).text();
    expect(metrics.match(new RegExp(`\\w+(?=_timestamp_seconds\\{dimension="${d.name}")`, 'g'))).toEqual([
      'dimkeeper_last_success',
    ]);
  });

  test('the last batch is the one applied last, whatever its id', async () => {
    const d = await dimension(service);
    const first = await d.load(rows('A'));
    const holder = await openTransaction(
      service.databaseUrl,
      `SELECT FROM dimkeeper.dimensions WHERE name = '${d.name}' FOR NO KEY UPDATE`,
    );
    const reverting = d.revert(first);
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    await eventually(async () => expect(await service.sql(waiting)).toHaveLength(1));
    const queued = bodyOf(await d.send(rows('B'), {}, { headers: LATER }), 202);
    await holder.query('COMMIT');
    expect(Number(bodyOf(await reverting, 201).id)).toBeGreaterThan(Number((await ended(queued)).id));
    expect(await lastOf(d)).toBe(queued.id);
  });
});
