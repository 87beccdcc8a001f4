import { deepEqual, equal } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { CUSTOMER, filesFor, seconds, withService } from '../harness.js';
import { AS_OF, columnsOf } from '../yardstick.js';

const NAMES = columnsOf(CUSTOMER).header.split(',');

/** The same rows, pulled from a table and posted as CSV: into an empty dimension, and then unchanged. */
export function pull(context) {
  const { folder, size, round } = context;
  const { initial } = filesFor(folder, size);
  const columns = NAMES.map((name) => `${name} ${name === 'credit_limit' ? 'numeric(12, 2)' : 'text'}`);
  const fill = [`CREATE TABLE customers (${columns})`, `\\copy customers FROM '${initial}' CSV HEADER`];

  return withService(context, async (service) => {
    execFileSync('psql', [service.databaseUrl, '-qX', '-v', 'ON_ERROR_STOP=1', ...fill.flatMap((sql) => ['-c', sql])]);
    const ways = {
      posted: (query) => service.load('posted', { path: initial }, query),
      async pulled(query) {
        let answer;
        const path = `/v1/dimensions/pulled/pull?${new URLSearchParams(query)}`;
        const took = await seconds(async () => (answer = await service.call('POST', path)));
        return { ...answer.batches[0], seconds: took };
      },
    };
    const runs = {};
    for (const way of round % 2 ? ['pulled', 'posted'] : ['posted', 'pulled']) {
      await service.restart();
      await service.define(way, { ...CUSTOMER, source: { table: { schema: 'public', name: 'customers' } } });
      const loads = [];
      for (const day of [0, 1]) {
        service.settle();
        loads.push(
          await ways[way]({ mode: 'snapshot', asOf: new Date(Date.parse(AS_OF.w1) + day * 86_400_000).toISOString() }),
        );
      }
      deepEqual([loads[0].members.new, loads[1].members.unchanged], [size, size]);
      runs[way] = { first: loads[0].seconds, again: loads[1].seconds, peak: service.peak };
    }
    // The pulled rows are the file's.
    equal((await service.load('pulled', { path: initial }, { mode: 'snapshot' })).members.unchanged, size);
    const { posted, pulled } = runs;
    return [
      ['first pull, seconds', pulled.first],
      ['first pull, times posting the CSV', pulled.first / posted.first, { most: 1 }],
      ['unchanged pull, seconds', pulled.again],
      ['unchanged pull, times posting the CSV', pulled.again / posted.again],
      ['peak memory, MB', pulled.peak, { most: 512 }],
    ];
  });
}
