import { equal, ok } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { filesFor, listen, median, seconds, withService } from '../harness.js';
import { AS_OF, runSql } from '../yardstick.js';

const AT = '2024-02-15T12:00:00Z';

/** As the yardstick's files spell them. */
const randomKey = (size) =>
  `C${String(Math.imul(1 + Math.floor(Math.random() * size), 0x9e3779b1) >>> 0).padStart(10, '0')}`;

/** Sends single lookups on one connection until `done()`, and gives each one's milliseconds. A bare socket costs least. */
async function ask(url, size, done, pause = 0) {
  const socket = connect(new URL(url).port, '127.0.0.1').setNoDelay().setEncoding('latin1');
  const times = [];
  while (!done()) {
    const started = performance.now();
    socket.write(
      `GET /v1/dimensions/customer/lookup?key=${randomKey(size)}&at=${AT} HTTP/1.1\r\nHost: localhost\r\n\r\n`,
    );
    let answer = '';
    while (!answer.endsWith('}')) answer += (await once(socket, 'data'))[0];
    ok(/"status":"(found|deleted)"/.test(answer), answer);
    times.push(performance.now() - started);
    if (pause) await sleep(pause);
  }
  socket.destroy();
  return times;
}

function after(millis) {
  const end = performance.now() + millis;
  return () => performance.now() > end;
}

async function rate(url, size, connections) {
  const run = (millis) => Promise.all(Array.from({ length: connections }, () => ask(url, size, after(millis))));
  await run(2000);
  return (await run(4000)).flat().length / 4;
}

function pgbenchRate({ server, folder, size }, databaseUrl) {
  const script = join(folder, 'lookup.sql');
  writeFileSync(
    script,
    `\\set n (random(1, ${size}) * 2654435761) % 4294967296
     SELECT customer_sk FROM yardstick.customer WHERE customer_id = 'C' || lpad(:n::text, 10, '0')
       AND valid_from <= '${AT}' AND (valid_to IS NULL OR valid_to > '${AT}')`,
  );
  const args = ['-n', '-M', 'prepared', '-c', '8', '-j', '2', '-T', '4', '-f', script, databaseUrl];
  return Number(/tps = ([\d.]+)/.exec(execFileSync(join(server.bin, 'pgbench'), args, { encoding: 'utf8' }))[1]);
}

async function bulkRate(service, size) {
  const times = [];
  for (let call = 0; call < 5; call++) {
    const body = JSON.stringify({ lookups: Array.from({ length: 100_000 }, () => ({ key: randomKey(size), at: AT })) });
    let answer;
    times.push(
      await seconds(async () => (answer = await service.call('POST', '/v1/dimensions/customer/lookup', body))),
    );
    equal(answer.results.filter(({ status }) => status === 'found').length, 100_000);
  }
  return 100_000 / median(times);
}

const p99 = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)];

export function lookups(context) {
  const { folder, size } = context;
  const files = filesFor(folder, size);
  return withService(context, async (service) => {
    const { databaseUrl } = service;
    const { url } = service.process;
    runSql(databaseUrl, files, { keep: true });
    await service.fill(files);
    const singly = pgbenchRate(context, databaseUrl);
    const figures = [
      ['bulk lookups, times the keys a second of pgbench', (await bulkRate(service, size)) / singly, { least: 3 }],
    ];

    const bare = await listen('bare-express.js', [], { DATABASE_URL: databaseUrl }, join(folder, 'bare.log'));
    for (const [connections, bound] of [
      [16, { least: 0.8 }],
      [1, {}],
    ]) {
      const ratio = (await rate(url, size, connections)) / (await rate(bare.url, size, connections));
      figures.push([`single lookups, ${connections} at a time, times bare Express`, ratio, bound]);
    }
    await bare.stop();

    const atRest = await ask(url, size, after(6000), 2);
    let loaded = false;
    const loading = service
      .load('customer', { path: files.snapshot }, { mode: 'snapshot', asOf: AS_OF.w2 })
      .finally(() => (loaded = true));
    const [meanwhile] = await Promise.all([ask(url, size, () => loaded, 2), loading]);
    return [
      ...figures,
      ["a lookup's p99 during a snapshot, times at rest", p99(meanwhile) / p99(atRest), { most: 5 }],
      ['p99 at rest, ms', p99(atRest)],
      ['pgbench, lookups a second', singly],
    ];
  });
}
