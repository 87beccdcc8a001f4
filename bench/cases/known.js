import { deepEqual } from 'node:assert/strict';
import { join } from 'node:path';
import { filesFor, median, seconds, sql, withService } from '../harness.js';
import { AS_OF } from '../yardstick.js';

const BATCHES = 100;
const SINGLES = 500;
const PATH = '/v1/dimensions/customer';

export function known(context) {
  return withService(context, async (service) => {
    await service.fill(filesFor(context.folder, context.size));
    const [batch] = (await service.call('GET', `${PATH}/batches`)).items;
    const keys = (
      await sql(
        service.databaseUrl,
        'SELECT customer_id FROM dim.customer WHERE customer_sk <> 0 ORDER BY dk_member LIMIT 10000',
      )
    ).flat();
    const lookups = keys.map((key) => ({ key }));
    const bulk = (more) => service.call('POST', `${PATH}/lookup`, { lookups, include: ['city'], ...more });
    const then = await bulk();

    // Each of the members that are looked up gets a new version, and the first one gets one in every batch.
    const share = keys.length / BATCHES;
    for (let i = 0; i < BATCHES; i++) {
      const changing = new Set([keys[0], ...keys.slice(i * share, (i + 1) * share)]);
      const rows = [...changing].map((key) => ({ customer_id: key, city: `Town ${i}` }));
      const asOf = new Date(Date.parse(AS_OF.w2) + i * 60_000).toISOString();
      await service.load('customer', rows, { asOf, missingFields: 'keep' });
    }
    service.settle();
    deepEqual(await bulk({ knownAfter: batch.id }), then);

    const singles = (keyOf) => async (more) => {
      for (let i = 0; i < SINGLES; i++)
        await service.call('GET', `${PATH}/lookup?${new URLSearchParams({ key: keyOf(i), ...more })}`);
    };
    const listing = (query, options) => (more) =>
      service.call('GET', `${PATH}/${query}&${new URLSearchParams(more)}`, undefined, options);
    const spread = singles((i) => keys[(i * 19) % keys.length]);
    const byBatch = { knownAfter: batch.id };
    const reads = [
      ['a lookup by knownAfter', spread, byBatch, { most: 3 }],
      ['a lookup by knownAt', spread, { knownAt: batch.appliedAt }, { most: 3 }],
      ['a lookup of a member that every batch changed', singles(() => keys[0]), byBatch, { most: 3 }],
      ['10,000 lookups in one call', bulk, byBatch, { most: 3 }],
      ['a page of versions', listing('versions?limit=100'), byBatch],
      ['a page of differences', listing(`diff?from=0001-01-01&limit=100`), byBatch],
      ['an export', listing('versions?raw=true', { saveAs: join(context.folder, 'known.csv') }), byBatch],
    ];
    const figures = [];
    for (const [what, read, past, bound] of reads) {
      const ratios = [];
      // The first round warms both up.
      for (let round = 0; round <= context.rounds; round++)
        ratios.push((await seconds(() => read(past))) / (await seconds(() => read({}))));
      figures.push([`${what}, ${BATCHES} batches ago, times a plain one`, median(ratios.slice(1)), bound]);
    }
    return figures;
  });
}
