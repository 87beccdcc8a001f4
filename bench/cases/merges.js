// Merges beside a load of as many changed rows, and what they cost keying and the nightly snapshot while they stand.
import { deepEqual, equal } from 'node:assert/strict';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { median, seconds, sql, withService } from '../harness.js';
import { NIGHTS, SHAPES, Source } from '../source.js';
import { columnsOf, CUSTOMER, customerFields, hash, writeCsv } from '../yardstick.js';

const { header } = columnsOf(CUSTOMER);
/** Between the first load and the first night. */
const NOON = '2024-01-01T12:00:00Z';
const NAMES = ['plain', 'merged'];

const keyOf = (i) => customerFields(i, 0, 0)[0];

async function timed(service, work) {
  service.settle();
  return seconds(work);
}

/** The median of what the second of a pair takes, times the first. Each goes first in turn. */
async function ratio(rounds, pair, secondsOf, prepare = () => {}) {
  const ratios = [];
  for (let round = 0; round < rounds; round++) {
    prepare();
    const took = {};
    for (const each of round % 2 ? pair.toReversed() : pair) took[each] = await secondsOf(each);
    ratios.push(took[pair[1]] / took[pair[0]]);
  }
  return median(ratios);
}

async function distinctKeysIn(path) {
  const keys = new Set();
  for await (const line of createInterface(createReadStream(path))) keys.add(line.slice(line.lastIndexOf(',') + 1));
  keys.delete('customer_sk');
  return keys.size;
}

/** Two dimensions get the same nights. In one, every hundredth member is merged into the next, and the source still lists it. */
export function merges(context) {
  const { folder, size } = context;
  const [count, rounds] = [size / 100, Math.min(context.rounds, 3)];
  return withService(context, async (service) => {
    const source = new Source(size, SHAPES.plain);
    const night = source.writeCsv(join(folder, 'night.csv'));
    const snapshot = (name) => service.load(name, { path: night }, { mode: 'snapshot', asOf: source.asOf });
    for (const name of NAMES) {
      await service.define(name, { ...CUSTOMER, columns: { surrogateKey: 'customer_sk' } });
      await service.call('PUT', `/v1/facts/${name}`, {
        lookups: [{ dimension: name, key: ['customer_id'], at: 'ordered_at' }],
      });
      await snapshot(name);
    }

    const changed = writeCsv(join(folder, 'changed.csv'), header, count, (i) => customerFields(100 * i, 1, 0).join());
    const pairs = Array.from({ length: count }, (_, i) => ({
      key: keyOf(100 * i),
      into: keyOf(100 * i + 1),
      at: NOON,
    }));
    const body = JSON.stringify({ merges: pairs });
    const send = {
      rows: () => service.load('merged', { path: changed }, { asOf: NOON }),
      merges: () => service.call('POST', '/v1/dimensions/merged/merges', body),
    };
    const merging = await ratio(rounds, ['rows', 'merges'], async (kind) => {
      let batch;
      const took = await timed(service, async () => (batch = await send[kind]()));
      equal(batch.versions.updated, count);
      await service.call('POST', `/v1/batches/${batch.id}/revert`);
      return took;
    });
    await send.merges();

    // Each member has one fact, in scattered order.
    const order = Array.from({ length: size }, (_, i) => i).sort((a, b) => hash(a, 1) - hash(b, 1));
    const facts = writeCsv(
      join(folder, 'facts.csv'),
      'order_id,customer_id,ordered_at',
      size,
      (i) => `${i},${keyOf(order[i])},${NOON}`,
    );
    const saveAs = join(folder, 'keyed.csv');
    const keying = await ratio(rounds, NAMES, async (name) => {
      const took = await timed(service, () =>
        service.call('POST', `/v1/facts/${name}/resolve`, { path: facts }, { saveAs }),
      );
      equal(await distinctKeysIn(saveAs), name === 'merged' ? size - count : size);
      return took;
    });

    const nextNight = () => {
      source.pass(NIGHTS.nightly);
      source.writeCsv(night);
    };
    const nightly = await ratio(rounds, NAMES, (name) => timed(service, () => snapshot(name)), nextNight);
    const mergedAway = source.members.filter(({ id }) => id < size && id % 100 === 0).length;
    const current = NAMES.map((name) => `(SELECT count(*)::int FROM dim.${name} WHERE is_current)`);
    deepEqual(await sql(service.databaseUrl, `SELECT ${current}`), [[size, size - mergedAway]]);

    return [
      ['merges of 1% of the members, times as many changed rows', merging, { most: 2 }],
      ['keys for as many facts as members with them standing, times without', keying, { most: 1.15 }],
      ['the nightly snapshot with them standing, times without', nightly, { most: 1.15 }],
    ];
  });
}
