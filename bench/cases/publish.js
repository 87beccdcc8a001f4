import { equal } from 'node:assert/strict';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { filesFor, median, seconds, sql, withService } from '../harness.js';
import { AS_OF } from '../yardstick.js';

const FORMATS = { Parquet: 'application/vnd.apache.parquet', CSV: 'text/csv', NDJSON: 'application/x-ndjson' };

export function publish(context) {
  return withService(context, async (service) => {
    async function fetchRows(accept, after) {
      let response;
      const took = await seconds(async () => {
        const url = `${service.process.url}/v1/dimensions/customer/rows${after ? `?after=${encodeURIComponent(after)}` : ''}`;
        [response] = await once(get(url, { headers: { accept } }), 'response');
        await pipeline(response, createWriteStream(join(context.folder, 'published')));
      });
      equal(response.statusCode, 200);
      return { took, cursor: response.headers['rows-cursor'], count: Number(response.headers['rows-count']) };
    }

    await service.fill(filesFor(context.folder, context.size));
    const changed = context.size / 100;
    const keys = (
      await sql(service.databaseUrl, 'SELECT customer_id FROM dim.customer WHERE customer_sk % 100 = 1')
    ).flat();
    const figures = [];
    const all = {};
    for (const [name, accept] of Object.entries(FORMATS)) {
      await service.restart();
      all[name] = await fetchRows(accept);
      equal(all[name].count, context.size + 1);
      figures.push(
        [`all rows as ${name}, seconds`, all[name].took],
        [`all rows as ${name}, peak memory in MB`, service.peak, { most: 1024 }],
      );
    }

    const waits = [];
    let ended = false;
    const publishing = fetchRows(FORMATS.Parquet).finally(() => (ended = true));
    for (let i = 0; !ended; i++) {
      waits.push(
        await seconds(() => service.call('GET', `/v1/dimensions/customer/lookup?key=${keys[i % keys.length]}`)),
      );
      await sleep(10);
    }
    const { cursor } = await publishing;
    figures.push([
      'a lookup meanwhile, 99th percentile in ms',
      1000 * waits.toSorted((a, b) => a - b)[Math.floor(waits.length * 0.99)],
    ]);

    // A new version changes two rows: itself, and the one that it ends.
    const rows = keys.slice(0, changed / 2).map((key) => ({ customer_id: key, city: 'Elsewhere' }));
    await service.load('customer', rows, { asOf: AS_OF.w2, missingFields: 'keep' });
    service.settle();
    const times = [];
    for (let round = 0; round < context.rounds; round++) {
      const { took, count } = await fetchRows(FORMATS.Parquet, cursor);
      equal(count, changed);
      times.push(took);
    }
    return [
      ...figures,
      ['1% of the rows as Parquet, seconds', median(times)],
      ['all rows as Parquet, times 1% of them', all.Parquet.took / median(times), { least: 20 }],
    ];
  });
}
