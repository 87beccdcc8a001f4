// Corrections, further sources, a rebuild and an unseal, each beside the ordinary load that bounds it.
import { deepEqual, equal } from 'node:assert/strict';
import { join } from 'node:path';
import { fingerprint, median, seconds, sql, withService } from '../harness.js';
import { NIGHTS, SHAPES, Source } from '../source.js';
import { columnsOf, CUSTOMER, customerFields, writeCsv } from '../yardstick.js';

const { header } = columnsOf(CUSTOMER);
const SEGMENT = header.split(',').indexOf('segment');
/** Between the first load and the first night. */
const NOON = '2024-01-01T12:00:00Z';
const NONE = { new: 0, deleted: 0, versioned: 0, overwritten: 0, unchanged: 0 };

const withAttributes = (change) => ({
  ...CUSTOMER,
  attributes: CUSTOMER.attributes.map((attribute) => ({ ...attribute, ...change[attribute.name] })),
  columns: { surrogateKey: 'customer_sk' },
});

/** Each goes first in turn. */
const inTurn = (round, pair) => (round % 2 ? pair.toReversed() : pair);

/** Loads a file after a rest, and checks what it did to the members. */
async function load(service, name, path, query, members) {
  service.settle();
  const summary = await service.load(name, { path }, query);
  deepEqual(summary.members, { ...NONE, ...members });
  return summary;
}

const countIn = async (service, name, where) =>
  (await sql(service.databaseUrl, `SELECT count(*)::int FROM dim.${name} WHERE customer_sk <> 0 AND ${where}`))[0][0];

/** Two dimensions get the same nights. In one, every hundredth member has a correction that the source never catches up with. */
async function correcting(service, { folder, size, rounds }) {
  const source = new Source(size, SHAPES.plain);
  const night = join(folder, 'night.csv');
  const snapshot = async (name) =>
    (await load(service, name, night, { mode: 'snapshot', asOf: source.asOf }, source.expected.members)).seconds;
  source.writeCsv(night);
  const firstLoads = [];
  for (const name of ['plain', 'corrected']) {
    await service.define(name, withAttributes({}));
    firstLoads.push(await snapshot(name));
  }
  const firstLoad = Math.min(...firstLoads);

  const count = size / 100;
  const mended = (i) => customerFields(100 * i, 0, 0).with(SEGMENT, 'mended');
  const rows = writeCsv(join(folder, 'changed.csv'), header, count, (i) => mended(i).join());
  const fixes = writeCsv(join(folder, 'fixes.csv'), 'customer_id,segment', count, (i) => `${mended(i)[0]},mended`);
  const send = (name, path, mode) => load(service, name, path, { mode, asOf: NOON }, { versioned: count });
  const batches = [];
  for (let round = 0; round < rounds; round++) {
    const took = {};
    for (const [mode, path] of inTurn(round, Object.entries({ incremental: rows, correction: fixes }))) {
      const batch = await send('plain', path, mode);
      took[mode] = batch.seconds;
      equal((await service.call('POST', `/v1/batches/${batch.id}/revert`)).versions.retired, count);
    }
    batches.push(took.correction / took.incremental);
  }
  await send('corrected', fixes, 'correction');

  const nights = [];
  for (let round = 0; round < rounds; round++) {
    source.pass(NIGHTS.nightly);
    source.writeCsv(night);
    const took = {};
    for (const name of inTurn(round, ['plain', 'corrected'])) took[name] = await snapshot(name);
    nights.push(took.corrected / took.plain);
  }
  const inForce = source.members.filter(({ id }) => id < size && id % 100 === 0).length;
  const checkTable = async (versions) => {
    equal(await countIn(service, 'corrected', "is_current AND segment = 'mended'"), inForce);
    equal(await countIn(service, 'corrected', 'NOT is_retired'), versions);
  };
  await checkTable(source.versions + count);

  const figures = [
    ['corrections to 1% of the members, times as many changed rows', median(batches), { most: 2 }],
    ['the nightly snapshot with them in force, times one without', median(nights), { most: 1.15 }],
    ['the initial load, seconds', firstLoad],
  ];
  const measure = async (what, method, path, body) => {
    await service.restart();
    service.settle();
    let answer;
    const took = await seconds(
      async () => (answer = await service.call(method, `/v1/dimensions/corrected${path}`, body)),
    );
    figures.push(
      [`${what}, times the initial load`, took / firstLoad, { most: 5 }],
      [`${what}, peak memory in MB`, service.peak, { most: 512 }],
    );
    return answer;
  };

  // Each edit of an email becomes a version.
  const edits = (rounds * NIGHTS.nightly.edited * size) / 1000;
  const { batch } = await measure('a rebuild', 'PUT', '?rebuild=true', withAttributes({ email: { scd: 'type2' } }));
  equal(batch.versions.inserted, edits);
  await checkTable(source.versions + count + edits);

  const table = () => fingerprint(service.databaseUrl, 'dim.corrected', `customer_sk, ${header}, valid_from, valid_to`);
  const rebuilt = await table();
  await service.call('POST', '/v1/dimensions/corrected/seal');
  await measure('an unseal', 'POST', '/unseal');
  deepEqual(await table(), rebuilt);
  // Only an open past takes these.
  await load(service, 'corrected', fixes, { mode: 'correction', asOf: '2023-06-01' }, { versioned: count });
  return figures;
}

/** Each source gives three of the six attributes, and changes a type 2 one in as many members each night. */
async function feeding(service, { folder, size, rounds }) {
  const billed = { fedBy: 'billing', fillNulls: true };
  await service.define('fed', {
    ...withAttributes({ credit_limit: billed, email: { fedBy: 'billing' }, phone: { fedBy: 'billing' } }),
    sources: { billing: {} },
  });
  const source = new Source(size, SHAPES.plain);
  const parts = { main: (fields) => fields.slice(0, 4), billing: (fields) => fields.toSpliced(1, 3) };
  const write = (name) =>
    writeCsv(join(folder, `${name}.csv`), parts[name](header.split(',')).join(), size, (i) =>
      parts[name](customerFields(i, source.members[i].moves, 0)).join(),
    );
  // Billing's time is later, so that each source's change is a version of its own.
  const query = (name) =>
    name === 'main'
      ? { mode: 'snapshot', asOf: source.asOf }
      : { mode: 'snapshot', asOf: source.asOf.replace('T00', 'T06'), source: name };
  const snapshot = async (name, members) => (await load(service, 'fed', write(name), query(name), members)).seconds;

  const firstMain = await snapshot('main', { new: size });
  const firstBilling = await snapshot('billing', { overwritten: size });
  const nights = [];
  for (let round = 0; round < rounds; round++) {
    source.pass({ moved: 70, edited: 0, replaced: 0 });
    const main = await snapshot('main', source.expected.members);
    nights.push((await snapshot('billing', source.expected.members)) / main);
  }
  equal(await countIn(service, 'fed', 'credit_limit IS NOT NULL'), 2 * source.versions - size);

  service.settle();
  const before = await service.bytesIn('dim', 'dimkeeper');
  const path = join(folder, 'billing.csv');
  for (let day = 1; day <= 30; day++) {
    const { members } = await service.load('fed', { path }, { ...query('billing'), asOf: `2024-03-${day}` });
    equal(members.unchanged, size);
  }
  const added = (await service.bytesIn('dim', 'dimkeeper')) / before - 1;
  return [
    ["a further source's nightly snapshot, times the main source's", median(nights), { most: 1.2 }],
    ["its first, which fills in every member, times the main source's", firstBilling / firstMain],
    ['storage added by 30 unchanged ones, %', 100 * added, { under: 5 }],
  ];
}

export async function corrections(context) {
  const shortened = { ...context, rounds: Math.min(context.rounds, 3) };
  return [
    ...(await withService(context, (service) => correcting(service, shortened))),
    ...(await withService(context, (service) => feeding(service, shortened))),
  ];
}
