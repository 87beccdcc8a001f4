import { deepEqual, equal } from 'node:assert/strict';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { filesFor, median, seconds, withService } from '../harness.js';
import { processorSeconds } from '../processor-time.js';
import { AS_OF, runSql } from '../yardstick.js';

const LOADS = { w1: ['initial', 'snapshot'], w2: ['snapshot', 'snapshot'], w3: ['incremental', 'incremental'] };
const SALES = { lookups: [{ dimension: 'customer', key: ['customer_id'], at: 'ordered_at' }] };

/** What the first release stored for 1,000,000 members, as a multiple of the plain table. */
const MOST_STORAGE = 2.37;

/** The four workloads over HTTP, each checked: seconds by workload, and `processor` seconds by workload and process. */
async function runService(server, service, files) {
  const [took, processor] = [{}, {}];
  const pids = { service: service.process.pid, ...(server.pid && { database: server.pid() }) };
  const measure = async (workload, work) => {
    service.settle();
    const before = Object.values(pids).map(processorSeconds);
    let result;
    took[workload] = await seconds(async () => (result = await work()));
    processor[workload] = Object.entries(pids).map(([who, pid], i) => [who, processorSeconds(pid) - before[i]]);
    return result;
  };
  await service.define('customer');
  await service.call('PUT', '/v1/facts/sales', SALES);
  for (const [workload, [file, mode]] of Object.entries(LOADS)) {
    const summary = await measure(workload, () =>
      service.load('customer', { path: files[file] }, { mode, asOf: AS_OF[workload] }),
    );
    deepEqual(await service.outcome(summary), files.expected[workload]);
  }
  const saveAs = join(service.folder, 'keyed.csv');
  await measure('w4', () => service.call('POST', '/v1/facts/sales/resolve', { path: files.facts }, { saveAs }));
  const found = { rows: -1, unmatched: 0 };
  for await (const line of createInterface(createReadStream(saveAs))) {
    if (++found.rows > 0) equal(parseInt(line), found.rows);
    if (line.endsWith(',0')) found.unmatched++;
  }
  deepEqual(found, files.expected.w4);
  return { took, processor };
}

export function workloads(context) {
  const files = filesFor(context.folder, context.size);
  return withService(context, async (service) => {
    // Each goes first in turn.
    let baseline = context.round % 2 === 0 && runSql(service.databaseUrl, files, { keep: true });
    const { took, processor } = await runService(context.server, service, files);
    baseline ||= runSql(service.databaseUrl, files, { keep: true });
    const stored = await service.bytesIn('dim', 'dimkeeper');
    const ratio = (workload, what, most) => [
      `${workload} ${what}, times the SQL`,
      took[workload] / baseline[workload],
      { most },
    ];
    return [
      ratio('w1', 'initial load', 2.2),
      ratio('w2', 'nightly snapshot', 1.4),
      ratio('w3', '1% of the rows changed', 2.3),
      ratio('w4', 'keys for as many facts', 0.9),
      ['peak memory, MB', service.peak, { most: 512 }],
      ['storage, MB', stored / 2 ** 20],
      ['storage, times the plain table', stored / (await service.bytesIn('yardstick')), { most: MOST_STORAGE }],
      ...Object.keys(took).map((workload) => [`${workload} of the SQL, seconds`, baseline[workload]]),
      ...Object.entries(processor).flatMap(([workload, spent]) =>
        spent.map(([who, value]) => [`${workload} of the ${who}, processor seconds`, value]),
      ),
    ];
  });
}

export function storage(context) {
  const files = filesFor(context.folder, context.size);
  return withService(context, async (service) => {
    await service.fill(files);
    const before = await service.bytesIn('dim', 'dimkeeper');
    for (let day = 1; day <= 30; day++) {
      const { members } = await service.load(
        'customer',
        { path: files.initial },
        { mode: 'snapshot', asOf: `2024-03-${day}` },
      );
      equal(members.unchanged, context.size);
    }
    return [
      [
        'storage added by 30 unchanged snapshots, %',
        100 * ((await service.bytesIn('dim', 'dimkeeper')) / before - 1),
        { most: 5 },
      ],
    ];
  });
}

export async function scale(context) {
  const { folder, size } = context;
  const run = (members) =>
    withService(context, async (service) => {
      const { took } = await runService(context.server, service, filesFor(folder, members));
      const { peak } = service;
      // The smaller dimension's members are all in the larger one, and each of these batches changes every row.
      const batches = [];
      for (let day = 1; day <= 6; day++) {
        service.settle();
        const path = filesFor(folder, size / 100, 2 + (day % 2)).initial;
        batches.push((await service.load('customer', { path }, { asOf: `2024-04-0${day}` })).seconds);
      }
      return { ...took, peak, batch: median(batches.slice(1)) };
    });
  const [usual, larger] = [await run(size), await run(10 * size)];
  return [
    ...['w1', 'w2', 'w3', 'w4'].map((name) => [
      `${name} with ten times the rows, times`,
      larger[name] / usual[name],
      { most: 12 },
    ]),
    ['the same batch in ten times the members, times', larger.batch / usual.batch, { most: 2 }],
    ['peak memory with ten times the rows, MB', larger.peak, { most: 1024 }],
  ];
}
