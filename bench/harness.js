import { deepEqual, equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, createWriteStream, openSync, readFileSync, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { findPostgres } from '../dist/src/persistence/embedded/installations.js';
import { initCluster, PrivateCluster } from '../dist/src/persistence/embedded/private-cluster.js';
import { AS_OF, CUSTOMER, settle, writeFiles } from './yardstick.js';

export { CUSTOMER };

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function sql(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query({ text: statement, rowMode: 'array' })).rows;
  } finally {
    await client.end();
  }
}

/** A cluster as the service embeds one, unless BENCH_DATABASE_URL names a scratch server. */
export async function openServer() {
  const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-bench-db-'));
  const installation = await findPostgres();
  let cluster;
  if (!process.env.BENCH_DATABASE_URL) {
    await initCluster(installation, folder);
    cluster = await PrivateCluster.start(installation, folder);
  }
  const url = cluster?.url ?? process.env.BENCH_DATABASE_URL;
  const [[version, fsync]] = await sql(url, "SELECT current_setting('server_version'), current_setting('fsync')");
  const close = async () => {
    await cluster?.stop();
    await rm(folder, { recursive: true });
  };
  // The server starts itself again if it dies, so its id is read each time.
  const pid = cluster && (() => parseInt(readFileSync(join(folder, 'postmaster.pid'), 'utf8')));
  return { url, pid, bin: installation.bin, description: `PostgreSQL ${version.split(' ')[0]}, fsync ${fsync}`, close };
}

const made = new Map();

/** The yardstick's files for `n` members. */
export function filesFor(folder, n, seed = 1) {
  const path = join(folder, `${n}-${seed}`);
  if (!made.has(path)) made.set(path, writeFiles(path, n, seed));
  return made.get(path);
}

/** Starts a script that prints a JSON line with its `url` once it listens. Its output goes to a file, as a log would. */
export async function listen(script, args, env, log) {
  const child = spawn(process.execPath, [fileURLToPath(new URL(script, import.meta.url)), ...args], {
    env: { ...process.env, PORT: '0', ...env },
    stdio: ['ignore', openSync(log, 'w'), 'inherit'],
  });
  const exited = once(child, 'exit');
  let url;
  while (!(url = /"url":"(.*?)"/.exec(readFileSync(log, 'utf8'))?.[1])) {
    equal(child.exitCode, null, `${script} ended`);
    await sleep(50);
  }
  return { url, pid: child.pid, stop: () => (child.kill(), exited) };
}

class Service {
  async restart() {
    await this.process?.stop();
    this.process = await listen(
      '../dist/src/main.js',
      ['serve'],
      { DATABASE_URL: this.databaseUrl },
      join(this.folder, 'log'),
    );
  }

  /** `body` is `{ path }`, text, or a value to send as JSON. With `saveAs` the answer goes to that file. */
  async call(method, path, body, { type = body?.path ? 'text/csv' : 'application/json', saveAs } = {}) {
    const accept = saveAs ? 'text/csv' : 'application/json';
    const headers =
      body === undefined
        ? {}
        : { 'content-type': type, ...(body.path && { 'content-length': statSync(body.path).size }) };
    const sending = request(`${this.process.url}${path}`, { method, headers: { ...headers, accept } });
    if (body?.path) createReadStream(body.path, { highWaterMark: 2 ** 20 }).pipe(sending);
    else sending.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(sending, 'response');
    if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${(await text(response)).slice(0, 500)}`);
    return saveAs ? pipeline(response, createWriteStream(saveAs)) : JSON.parse(await text(response));
  }

  define(name, definition = CUSTOMER) {
    return this.call('PUT', `/v1/dimensions/${name}`, definition);
  }

  /** The batch's summary, with the `seconds` from the first byte sent to the last received. */
  async load(name, body, query, options) {
    let summary;
    const path = `/v1/dimensions/${name}/batches?${new URLSearchParams(query)}`;
    const took = await seconds(async () => (summary = await this.call('POST', path, body, options)));
    return { ...summary, seconds: took };
  }

  /** Registers `customer`, and gives it the first load. */
  async fill(files) {
    await this.define('customer');
    await this.load('customer', { path: files.initial }, { mode: 'snapshot', asOf: AS_OF.w1 });
    this.settle();
  }

  /** What a load of `customer` did, in the form of the yardstick's `expected`. */
  async outcome({ rows, members }) {
    const counts =
      'SELECT count(*)::int, count(*) FILTER (WHERE is_current)::int FROM dim.customer WHERE customer_sk <> 0';
    const [[versions, current]] = await sql(this.databaseUrl, counts);
    return { rows: rows.received, members, versions, current };
  }

  async verify(name) {
    deepEqual(await this.call('GET', `/v1/dimensions/${name}/verify`), { ok: true, problems: [] });
  }

  settle() {
    settle(this.databaseUrl);
  }

  /** The most memory that the process has held, in MB. */
  get peak() {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.process.pid}/status`, 'utf8'))[1]) / 1024;
  }

  /** Bytes of the tables in these schemas, with their indexes. */
  async bytesIn(...schemas) {
    const tables = `FROM pg_class WHERE relkind = 'r' AND relnamespace::regnamespace::text IN ('${schemas.join("', '")}')`;
    return Number((await sql(this.databaseUrl, `SELECT sum(pg_total_relation_size(oid)) ${tables}`))[0][0]);
  }
}

/** The number of a table's rows, and a sum of their hashes, by which two tables are compared. */
export async function fingerprint(url, table, columns) {
  const hashed = `hashtextextended(ROW(${columns})::text, 0)`;
  return (await sql(url, `SELECT count(*)::int, sum(${hashed}) FROM ${table} WHERE customer_sk <> 0`))[0];
}

/** Runs `work` with a new service on an empty database. */
export async function withService({ server, folder }, work) {
  await sql(server.url, 'CREATE DATABASE dimkeeper_bench');
  const databaseUrl = server.url.replace(/\/[^/?]*(\?|$)/, '/dimkeeper_bench$1');
  const service = Object.assign(new Service(), { databaseUrl, folder });
  try {
    await service.restart();
    return await work(service);
  } finally {
    await service.process?.stop();
    await sql(server.url, 'DROP DATABASE dimkeeper_bench WITH (FORCE)');
  }
}
