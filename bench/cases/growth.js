// What must not get slower as history grows.
import { equal } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { CUSTOMER, median, seconds, withService } from '../harness.js';

const dayOf = (n) => new Date(Date.UTC(2020, 0, 1 + n)).toISOString();
const range = (length) => Array.from({ length }, (_, i) => i);
const HEADER = 'customer_id,name,city,segment,credit_limit,email,phone';
const customer = (i, moves) =>
  `C${i},Name ${i % 977},City ${moves},consumer,${i % 5000}.50,user${i}@example.com,+1-555-${i}`;

function csv(folder, header, lines) {
  const path = join(folder, 'rows.csv');
  writeFileSync(path, `${header}\n${lines.join('\n')}\n`);
  return { path };
}

/** Each day another hundredth of the members moves. */
async function loadDay(service, name, members, day) {
  const rows = range(members).map((i) => customer(i, Math.floor((day + (i % 100)) / 100)));
  return service.load(name, csv(service.folder, HEADER, rows), { mode: 'snapshot', asOf: dayOf(day) });
}

export function daily(context) {
  const members = context.size / 10;
  return withService(context, async (service) => {
    await service.define('old');
    for (let day = 0; day < 362; day++) await loadDay(service, 'old', members, day);
    const [second, last] = [[], []];
    for (const i of range(5)) {
      await service.define(`young_${i}`);
      await loadDay(service, `young_${i}`, members, 0);
      for (const [times, name, day] of [
        [second, `young_${i}`, 1],
        [last, 'old', 362 + i],
      ]) {
        service.settle();
        const summary = await loadDay(service, name, members, day);
        equal(summary.members.versioned, members / 100);
        times.push(summary.seconds);
      }
    }
    return [['the 365th daily snapshot, times the second', median(last) / median(second), { most: 1.5 }]];
  });
}

export function late(context) {
  const members = context.size / 10;
  return withService(context, async (service) => {
    await service.define('customer');
    const withheld = [3, 6, 9, 12, 15];
    const [inOrder, delayed] = [[], []];
    for (const day of range(46).filter((each) => !withheld.includes(each))) {
      const summary = await loadDay(service, 'customer', members, day);
      if (!withheld.includes(day - 30)) continue;
      const lateSummary = await loadDay(service, 'customer', members, day - 30);
      equal(lateSummary.members.versioned, members / 100);
      inOrder.push(summary.seconds);
      delayed.push(lateSummary.seconds);
    }
    equal((await service.call('GET', '/v1/dimensions/customer/verify')).ok, true);
    return [['a snapshot that is 30 days late, times one in order', median(delayed) / median(inOrder), { most: 3 }]];
  });
}

export function small(context) {
  const [members, batches] = [context.size / 10, context.size / 10];
  return withService(context, async (service) => {
    const send = async (name, n) => {
      const rows = range(50).map((i) => customer(((n * 50 + i) * 7919) % members, n + 1));
      const summary = await service.load(name, `${HEADER}\n${rows.join('\n')}`, {}, { type: 'text/csv' });
      equal(summary.members.versioned, 50);
      return summary.seconds;
    };
    for (const [name, count] of [
      ['old', batches],
      ['young', 50],
    ]) {
      await service.define(name);
      await service.load(
        name,
        csv(
          context.folder,
          HEADER,
          range(members).map((i) => customer(i, 0)),
        ),
        {},
      );
      // The next request is taken in while one is applied, which shortens a long wait.
      await pLimit(2).map(range(count), (n) => send(name, n));
    }
    service.settle();
    const [early, later] = [[], []];
    for (const n of range(100)) {
      early.push(await send('young', 50 + n));
      later.push(await send('old', batches + n));
    }
    return [
      [
        `a 50-row batch after ${batches.toLocaleString('en-US')}, times the hundredth`,
        median(later) / median(early),
        { most: 1.5 },
      ],
      ['the hundredth, ms', 1000 * median(early)],
    ];
  });
}

export function wide(context) {
  const members = context.size / 10;
  return withService(context, async (service) => {
    const took = {};
    for (const width of [10, 100]) {
      const names = range(width).map((i) => `a${i}`);
      await service.define(`wide_${width}`, { ...CUSTOMER, attributes: names.map((name) => ({ name, type: 'text' })) });
      took[width] = [];
      for (const day of [0, 1]) {
        const rows = range(members).map(
          (i) => `C${i},${names.map((_, j) => `v${(i + j) % 1000}.${i % 20 ? 0 : day}`)}`,
        );
        const summary = await service.load(`wide_${width}`, csv(context.folder, `customer_id,${names}`, rows), {
          mode: 'snapshot',
          asOf: dayOf(day),
        });
        equal(summary.versions.inserted, day ? members / 20 : members);
        took[width].push(summary.seconds);
      }
    }
    return [
      ['first load of 100 attributes, times that of 10', took[100][0] / took[10][0], { most: 12 }],
      ['snapshot of 100 attributes, times that of 10', took[100][1] / took[10][1], { most: 12 }],
      ['peak memory, MB', service.peak],
    ];
  });
}

export function deep(context) {
  const minute = (n) => new Date(Date.UTC(2020, 0, 1, 0, 0, 60 * n)).toISOString();
  const definition = {
    businessKey: CUSTOMER.businessKey,
    attributes: [{ name: 'v', type: 'text' }],
    source: { effectiveAt: 'at' },
  };
  return withService(context, async (service) => {
    await service.define('deep', definition);
    const took = {};
    for (const [turn, versions] of [1000, 1000, 10_000].entries()) {
      const send = (...minutes) =>
        service.load(
          'deep',
          minutes.map((n) => ({ customer_id: `C${turn}`, v: `v${n}`, at: minute(n) })),
          {},
        );
      const typical = async (work) => {
        const times = [];
        for (const i of range(9)) times.push(await seconds(() => work(i)));
        return median(times);
      };
      const first = await send(...range(versions));
      equal(first.versions.inserted, versions);
      took[versions] = {
        'all its versions in one batch': first.seconds,
        'one more row': await typical((i) => send(versions + i)),
        'a late row in the middle': await typical((i) => send(versions / 2 + i + 0.5)),
        'a lookup': await typical((i) =>
          service.call('GET', `/v1/dimensions/deep/lookup?key=C${turn}&at=${minute(100 * i)}`),
        ),
      };
    }
    return Object.keys(took[1000]).map((what) => [
      `10,000 versions, times 1,000: ${what}`,
      took[10_000][what] / took[1000][what],
      { most: 12 },
    ]);
  });
}
