// A year of daily snapshots that come in an awkward way, against the same year as it usually comes.
import { deepEqual, equal, ok } from 'node:assert/strict';
import { CUSTOMER, fingerprint, median, sql, withService } from '../harness.js';
import { columnsOf, customerFields, hash } from '../yardstick.js';

const DAYS = Array.from({ length: 365 }, (_, day) => day);
const DAY_SECONDS = 86_400;
const HEADER = columnsOf(CUSTOMER).header;
const STAMPED = { ...CUSTOMER, source: { effectiveAt: 'updated_at' } };

const timeOf = (day, second = 0) => new Date(Date.UTC(2020, 0, 1 + day, 0, 0, second)).toISOString();
/** Each day another hundredth of the members moves. */
const movesOf = (i, day) => Math.floor((day + (i % 100)) / 100);
const lastMoveOf = (i, day) => Math.max(0, 100 * movesOf(i, day) - (i % 100));
const withinDay = (i, day) => timeOf(day, 1 + (hash(i, day) % (DAY_SECONDS - 1)));

/** Gives a function that loads a day's snapshot, taken as that day ends. `stampOf` gives a row's own time. */
function loaderOf(service, members, stampOf) {
  const lines = Array.from({ length: movesOf(99, DAYS.length + 5) + 1 }, (_, moves) =>
    Array.from({ length: members }, (_, i) => customerFields(i, moves, 0).join()),
  );
  return async (name, day) => {
    const rows = lines[0].map((_, i) => `${lines[movesOf(i, day)][i]}${stampOf ? `,${stampOf(i, day)}` : ''}`);
    const body = `${HEADER}${stampOf ? ',updated_at' : ''}\n${rows.join('\n')}\n`;
    const summary = await service.load(name, body, { mode: 'snapshot', asOf: timeOf(day + 1) }, { type: 'text/csv' });
    equal(summary.rows.received, members);
    return summary;
  };
}

/** Loads the days into `customer`, checks its versions, and hands the year to `measure`. */
function withYear(context, { days = DAYS, stampOf }, measure) {
  const members = context.size / 100;
  return withService(context, async (service) => {
    const load = loaderOf(service, members, stampOf);
    await service.define('customer', stampOf ? STAMPED : CUSTOMER);
    let took = 0;
    for (const day of days) took += (await load('customer', day)).seconds;
    const history = await fingerprint(service.databaseUrl, 'dim.customer', `${HEADER}, valid_from, valid_to`);
    equal(history[0], members + ((days.length - 1) * members) / 100);
    await service.verify('customer');
    service.settle();
    return measure({ service, load, took, history, bytes: await service.bytesIn('dim', 'dimkeeper') });
  });
}

/** One load's time is too noisy, so five at the year's end take turns with the second day of five new dimensions. */
async function slowdown(service, load, members) {
  const [second, last] = [[], []];
  const changeOn = async (name, day) => {
    const summary = await load(name, day);
    equal(summary.members.versioned, members / 100);
    return summary.seconds;
  };
  for (let i = 0; i < 5; i++) {
    await service.define(`young_${i}`, STAMPED);
    await load(`young_${i}`, 0);
    second.push(await changeOn(`young_${i}`, 1));
    last.push(await changeOn('customer', DAYS.length + i));
  }
  return [median(second), median(last)];
}

export async function restamped(context) {
  const members = context.size / 100;
  const unchangedRows = (DAYS.length - 1) * members * 0.99;
  const stampedOnChange = (i, day) => withinDay(i, lastMoveOf(i, day));
  const usual = await withYear(context, { stampOf: stampedOnChange }, ({ bytes }) => bytes);
  const figures = [];
  for (const [label, stampOf] of [
    ['one stamp a file', (_, day) => timeOf(day, DAY_SECONDS / 2)],
    ['a stamp a row', withinDay],
  ]) {
    await withYear(context, { stampOf }, async ({ service, load, bytes }) => {
      const [second, last] = await slowdown(service, load, members);
      figures.push(
        [`${label}: day 365, times day 2`, last / second, { most: 1.5 }],
        [`${label}: day 2, ms`, 1000 * second],
        [`${label}: bytes added for each unchanged row`, (bytes - usual) / unchangedRows, { under: 20 }],
      );
    });
  }
  return figures;
}

async function logBytes({ databaseUrl }) {
  const logs = "relkind = 'r' AND relnamespace = 'dimkeeper'::regnamespace AND relname ~ '(^|_)log(_|$)'";
  const [[bytes]] = await sql(databaseUrl, `SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE ${logs}`);
  ok(bytes > 0, 'The log was not found');
  return Number(bytes);
}

export async function backfill(context) {
  const run = (days) => withYear(context, { days }, async (year) => ({ ...year, log: await logBytes(year.service) }));
  const [inOrder, newestFirst] = [await run(DAYS), await run(DAYS.toReversed())];
  deepEqual(newestFirst.history, inOrder.history);
  return [
    ['a year newest first, times the time in order', newestFirst.took / inOrder.took, { most: 2 }],
    ['its log, times that in order', newestFirst.log / inOrder.log, { most: 2 }],
    ['all its storage, times that in order', newestFirst.bytes / inOrder.bytes],
    ['the year in order, seconds', inOrder.took],
    ['the log in order, MB', inOrder.log / 2 ** 20],
  ];
}
