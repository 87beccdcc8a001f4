// Fills a running service that has an empty database with every stored shape, dumps the database, and then records
// what the service answers to further requests. It needs pg_dump.
//
//   node test/formats/write-dump.mjs <service URL> <its DATABASE_URL> <folder>
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const [serviceUrl, databaseUrl, folder] = process.argv.slice(2);
const day = (n) => `2024-01-${String(n).padStart(2, '0')}`;
const text = (name, more) => ({ name, type: 'text', ...more });
const path = (name, rest = '') => `/v1/dimensions/${name}${rest}`;

/** The requests that come after the dump, with their answers. */
let recorded = null;

async function call(method, path, { query, body, headers, status } = {}) {
  const type = typeof body === 'string' ? 'text/csv' : 'application/json';
  const response = await fetch(`${serviceUrl}${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { ...(body && { 'content-type': type }), ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  const answer = await (response.headers.get('content-type').includes('json') ? response.json() : response.text());
  if (status ? response.status !== status : !response.ok) throw new Error(`${path}: ${JSON.stringify(answer)}`);
  const expected = response.ok ? answer : { code: answer.code };
  recorded?.push({ method, path, request: { query, body, type, headers }, status: response.status, answer: expected });
  return answer;
}

const get = (path, query) => call('GET', path, { query });
const define = (name, body, query) => call('PUT', path(name), { body, query });
const load = (name, body, query, more) => call('POST', path(name, '/batches'), { body, query, ...more });
const revert = ({ id }, status) => call('POST', `/v1/batches/${id}/revert`, { status });
const snapshot = (name, n, body, query) =>
  load(name, body, { mode: 'snapshot', asOf: day(n), maxDeleteRatio: 1, ...query });

// Snapshots with and without a scope, rejects, partial rows, a revert, a placeholder, erasures and an idempotency key.
await define('customer', {
  businessKey: [text('id')],
  attributes: [
    text('region'),
    text('city', { previousColumn: 'prior_city' }),
    text('phone', { scd: 'type1' }),
    { name: 'credit', type: 'decimal', scale: 2 },
  ],
});
const CUSTOMER = 'id,region,city,phone,credit\n';
const EU = { scope: '{"region":"EU"}' };
const everyone = `${CUSTOMER}a,EU,Zürich,1,1.50\nb,EU,Paris,2,\nc,US,Reno,3,3\nd,US,Waco,4,4\ne,US,Erie,5,5\n`;
await snapshot('customer', 1, everyone);
await snapshot('customer', 2, everyone);
const scoped = await snapshot('customer', 4, `${CUSTOMER}a,EU,Bern,1,1.50\n`, EU);
const rejecting = await load('customer', `${CUSTOMER}c,US,Yuma,3,3\nd,US,Waco,4,much\n`, {
  asOf: day(5),
  maxRejects: 1,
});
await load('customer', `${CUSTOMER},US,Troy,6,6\n`, { asOf: day(5) }, { status: 422 });
await load('customer', [{ id: 'c', phone: '33' }], { asOf: day(7), missingFields: 'keep' });
await revert(await load('customer', `${CUSTOMER}a,EU,Oops,1,1.50\n`, { asOf: day(8) }));
const keyed = () =>
  load(
    'customer',
    `${CUSTOMER}f,US,Ames,7,7\n`,
    { asOf: day(9), return: 'rows' },
    { headers: { 'idempotency-key': 'ninth' } },
  );
await keyed();
await call('POST', path('customer', '/erasures'), { body: { key: 'd', attributes: ['phone'] } });
await call('POST', path('customer', '/erasures'), { body: { key: 'e', eraseKey: true } });
await call('PUT', '/v1/facts/sales', {
  body: { lookups: [{ dimension: 'customer', key: ['who'], at: 'when', infer: true, include: { town: 'city' } }] },
});
const resolve = () => call('POST', '/v1/facts/sales/resolve', { body: `who,when\na,${day(3)}\nghost,${day(3)}\n` });
await resolve();

// A key of several parts, a house style that needs the marks store, rows with their own times, and a checkpoint.
await define('price', {
  businessKey: [{ name: 'shop', type: 'integer' }, text('sku', { nullable: true })],
  attributes: [
    { name: 'amount', type: 'float' },
    { name: 'offer', type: 'boolean' },
    { name: 'tags', type: 'json' },
  ],
  columns: { version: null, deleted: null, inferred: null, durableKey: 'durable' },
  history: {
    grain: 'date',
    timeZone: 'Europe/Paris',
    openEnd: '9999-12-31',
    ends: 'inclusive',
    flags: ['Y', 'N'],
    onDelete: 'deletedVersion',
  },
  source: { effectiveAt: 'at', sequence: 'seq', deletedWhen: { field: 'op', in: ['D'] } },
});
const price = (n, amount, more) => ({
  shop: 1,
  sku: 'x',
  amount,
  offer: n > 5,
  tags: { n },
  at: day(n),
  seq: n,
  op: 'U',
  ...more,
});
await load('price', [price(1, 9, { sku: null }), price(3, 9, { sku: null, op: 'D' })]);
const prices = [];
for (let n = 2; n <= 16; n += 2) prices.push(await load('price', [price(n, n / 4)]));

// An import, a seal and an evolved definition.
const product = { businessKey: [text('sku')], attributes: [text('name'), { name: 'stock', type: 'integer' }] };
await define('product', product);
await call('POST', path('product', '/import'), {
  body: `product_sk,sku,name,stock,valid_from,valid_to\n10,p,Pen,1,${day(1)},${day(3)}\n11,p,Pen,2,${day(3)},\n12,q,Ink,3,${day(1)},\n`,
});
const sealed = await load('product', 'sku,name,stock\np,Quill,2\n', { asOf: day(5) });
await call('POST', path('product', '/seal'));
const beforeChange = await load('product', 'sku,name,stock\nq,Ink,4\n', { asOf: day(7) });
await define('product', {
  ...product,
  attributes: [text('title', { renamedFrom: 'name' }), { name: 'stock', type: 'bigint' }, text('colour')],
});

// A dimension without members, and one with a queue. A lock keeps its first batch running and its second waiting.
const plain = { businessKey: [text('id')], attributes: [text('v')] };
await define('unused', { ...plain, surrogateKeys: { strategy: 'uuid' } });
await define('backlog', plain);
await load('backlog', 'id,v\na,A\n', { asOf: day(1) });
const holder = new pg.Client(databaseUrl);
await holder.connect();
await holder.query('BEGIN; LOCK dim.backlog IN SHARE MODE');
const later = { headers: { prefer: 'respond-async' } };
await load('backlog', 'id,v\na,B\n', { asOf: day(2) }, later);
const queued = await load('backlog', [{ id: 'a', v: 'C' }], { asOf: day(3) }, later);
await sleep(1000);

const dumpedAt = Date.now();
const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', '--no-privileges', databaseUrl], { encoding: 'utf8' });
// Comments and psql's own commands are left out, so that any client can run it.
writeFileSync(join(folder, 'dump.sql'), dump.replace(/^(--.*|\\.*|)\n/gm, ''));
await holder.end();
while (['queued', 'running'].includes((await get(`/v1/batches/${queued.id}`)).status)) await sleep(100);

recorded = [];
const NAMES = ['customer', 'price', 'product', 'unused', 'backlog'];
async function readAll(...routes) {
  for (const name of NAMES) for (const route of routes) await get(path(name, route));
}
await readAll('', '/versions', '/batches', '/restatements', '/verify');
await get(path('product', '/revisions'));
await get(path('customer', '/erasures'));
await get(path('customer', '/history'), { key: 'a' });
await get(path('customer', '/lookup'), { key: 'b', at: day(6) });
await call('POST', path('price', '/lookup'), {
  body: { lookups: [2, 4].map((n) => ({ key: [1, null], at: day(n) })) },
});
await get(`/v1/batches/${rejecting.id}/rejects`);
await get(`/v1/batches/${scoped.id}/changes`);
await resolve();
await keyed();

await snapshot('customer', 3, everyone);
await snapshot('customer', 10, `${CUSTOMER}a,EU,Bern,1,1.50\n`, EU);
await load('customer', `${CUSTOMER}c,US,Mesa,3,3\nd,US,Waco,44,4\nghost,US,Bodie,8,8\n`, { asOf: day(6) });
await revert(scoped);
await load('price', [price(20, 7)]);
await load('price', [price(5, 8)]);
await revert(prices[3]);
await load('product', 'sku,title,stock,colour\np,Quill,2,red\nr,Nib,9,\n', { asOf: day(9) });
await load('product', 'sku,title,stock,colour\np,Late,2,\n', { asOf: day(2) }, { status: 422 });
await revert(beforeChange);
await revert(sealed, 409);
await revert(queued);
await readAll('/versions', '/verify');

/** Leaves out what differs from run to run. */
function lasting(name, value) {
  const isRecent = typeof value === 'string' && /^\d{4}-.*Z$/.test(value) && Date.parse(value) >= dumpedAt;
  return isRecent || name === 'acceptedAt' ? undefined : value;
}
writeFileSync(join(folder, 'answers.ndjson'), recorded.map((step) => `${JSON.stringify(step, lasting)}\n`).join(''));
