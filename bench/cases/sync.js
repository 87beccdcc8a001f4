// Keying a fact table in place, beside one UPDATE on a copy of it.
import { deepEqual, equal } from 'node:assert/strict';
import { filesFor, median, seconds, sql, withService } from '../harness.js';
import { AS_OF, customerFields, CUSTOMER, columnsOf } from '../yardstick.js';

/** Facts of random members, at random times of the first quarter. The keys are spelt as the yardstick's files do. */
const addFacts = (table, members, count) => `
  INSERT INTO ${table} (customer_id, ordered_at, amount)
  SELECT 'C' || lpad((((1 + abs(hashint4(i) % ${members})) * 2654435761) % 4294967296)::text, 10, '0'),
    timestamptz '${AS_OF.w1}' + abs(hashint4(-i) % 7862400) * interval '1 second', i % 1000
  FROM generate_series(1, ${count}) i`;

const makeFacts = (table, members, count) => `
  DROP TABLE IF EXISTS ${table};
  CREATE TABLE ${table} (customer_id text, ordered_at timestamptz, amount numeric(12, 2), customer_sk bigint);
  ${addFacts(table, members, count)}`;

const rangeJoin = `SET work_mem = '256MB'; SET jit = off;
  UPDATE by_hand f SET customer_sk = d.customer_sk FROM dim.customer d
  WHERE d.customer_id = f.customer_id AND f.ordered_at >= d.valid_from AND (f.ordered_at < d.valid_to OR d.valid_to IS NULL)`;

export function sync(context) {
  const { size, rounds } = context;
  const files = filesFor(context.folder, size);
  return withService(context, async (service) => {
    const run = (statement) => sql(service.databaseUrl, statement);
    const lookups = [{ dimension: 'customer', key: ['customer_id'], at: 'ordered_at' }];
    const timedSync = async (name) => {
      let answer;
      service.settle();
      const took = await seconds(async () => (answer = await service.call('POST', `/v1/facts/${name}/sync`)));
      return { ...answer.rows, took };
    };
    await service.fill(files);
    await service.load('customer', { path: files.snapshot }, { mode: 'snapshot', asOf: AS_OF.w2 });
    for (const name of ['usual', 'larger'])
      await service.call('PUT', `/v1/facts/${name}`, { table: { schema: 'public', name }, lookups });
    await service.restart();

    const [ratios, baselines] = [[], []];
    for (let round = 0; round < Math.min(rounds, 3); round++) {
      await run(`${makeFacts('by_hand', size, size)}; ${makeFacts('usual', size, size)}`);
      service.settle();
      baselines.push(await seconds(() => run(rangeJoin)));
      const { keyed, took } = await timedSync('usual');
      equal(keyed, size);
      ratios.push(took / baselines.at(-1));
    }
    const sumOf = (table) =>
      run(`SELECT sum(hashtext(ROW(customer_id, ordered_at, coalesce(customer_sk, 0))::text)) FROM ${table}`);
    deepEqual(await sumOf('usual'), await sumOf('by_hand'));

    // Ten copies of the keyed facts, which spares writing each row twice.
    await run(`CREATE TABLE larger AS SELECT usual.* FROM generate_series(1, 10), usual;
      SET maintenance_work_mem = '256MB'; CREATE INDEX ON usual (customer_sk); CREATE INDEX ON larger (customer_sk)`);
    // Rows without a version are looked at in every sync, so both tables have as many.
    await run(`DELETE FROM larger WHERE customer_sk = 0; INSERT INTO larger SELECT * FROM usual WHERE customer_sk = 0`);
    equal((await timedSync('larger')).rekeyed, 0);
    const later = { usual: [], larger: [] };
    for (let round = 0; round < Math.min(rounds, 3); round++) {
      const moved = Array.from({ length: size / 1000 }, (_, i) => customerFields(997 * i + round, 3, 0).join());
      await service.load(
        'customer',
        [columnsOf(CUSTOMER).header, ...moved].join('\n'),
        { asOf: AS_OF.w3 },
        { type: 'text/csv' },
      );
      for (const name of Object.keys(later)) {
        await run(addFacts(name, size, size / 100));
        const { keyed, took } = await timedSync(name);
        equal(keyed, size / 100);
        later[name].push(took);
      }
    }
    return [
      ['the first sync, times one UPDATE with a range join', median(ratios), { most: 1.3 }],
      ['that UPDATE, seconds', median(baselines)],
      ['a later sync in ten times the facts, times', median(later.larger) / median(later.usual), { most: 2 }],
      ['a later sync, seconds', median(later.usual)],
      ['peak memory, MB', service.peak],
    ];
  });
}
