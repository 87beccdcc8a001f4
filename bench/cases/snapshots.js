// Snapshots beside the SQL on the same rows. A round is the next night, so nothing has to be loaded again.
import { deepEqual } from 'node:assert/strict';
import { join } from 'node:path';
import { MEDIA_TYPES } from '../../dist/src/files/media-types.js';
import { fingerprint, median, withService } from '../harness.js';
import { NIGHTS, SHAPES, Source } from '../source.js';
import { columnsOf, sqlTable } from '../yardstick.js';

const BOUNDS = {
  quiet: ['0.1% changed', 0.7],
  nightly: ['nightly snapshot', 1.4],
  churn: ['every member changed', 2.5],
};
/** For the cases whose rounds are long. */
const FEW_ROUNDS = 3;

function compare(
  context,
  kinds,
  { label = '', shape = SHAPES.plain, format = 'csv', rounds = Math.min(context.rounds, FEW_ROUNDS) } = {},
) {
  return withService(context, async (service) => {
    const source = new Source(context.size, shape);
    const table = sqlTable(service.databaseUrl, shape.definition);
    const csv = join(context.folder, 'night.csv');
    const write = () => {
      source.writeCsv(csv);
      return format === 'csv' ? csv : source.writeParquet(join(context.folder, 'night.parquet'));
    };
    const load = async (path) => {
      const summary = await service.load(
        'customer',
        { path },
        { mode: 'snapshot', asOf: source.asOf },
        { type: MEDIA_TYPES[format] },
      );
      deepEqual(await service.outcome(summary), source.expected);
      return summary.seconds;
    };
    await service.define('customer', shape.definition);
    await load(write());
    table.initial(csv, source.expected);

    const figures = [];
    for (const kind of kinds) {
      const [ratios, baselines] = [[], []];
      for (let round = 0; round < rounds; round++) {
        source.pass(NIGHTS[kind]);
        const path = write();
        const runSql = () => table.snapshot(csv, source.asOf, source.expected);
        // Each goes first in turn.
        let baseline = round % 2 === 0 && runSql();
        service.settle();
        const took = await load(path);
        baseline ||= runSql();
        ratios.push(took / baseline);
        baselines.push(baseline);
      }
      const [what, most] = BOUNDS[kind];
      figures.push(
        [`${label}${what}, times the SQL`, median(ratios), { most }],
        [`${label}${what}, the SQL's seconds`, median(baselines)],
      );
    }
    const columns = `${columnsOf(shape.definition).header}, is_current`;
    const tables = ['dim.customer', 'yardstick.customer'];
    deepEqual(...(await Promise.all(tables.map((name) => fingerprint(service.databaseUrl, name, columns)))));
    return [...figures, [`${label}peak memory, MB`, service.peak]];
  });
}

export const quiet = (context) => compare(context, ['quiet'], { rounds: context.rounds });

export const churn = (context) => compare(context, ['churn']);

export async function shapes(context) {
  const kinds = ['quiet', 'nightly'];
  return [
    ...(await compare(context, kinds, { label: '50 attributes: ', shape: SHAPES.wide })),
    ...(await compare(context, kinds, { label: 'a key of two parts: ', shape: SHAPES.twoPartKey })),
    ...(await compare(context, kinds, { label: 'Parquet: ', format: 'parquet' })),
  ];
}
