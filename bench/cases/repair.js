import { deepEqual, equal } from 'node:assert/strict';
import { join } from 'node:path';
import { filesFor, median, seconds, sql, withService } from '../harness.js';
import { AS_OF, columnsOf, CUSTOMER, sqlTable } from '../yardstick.js';

export function repair(context) {
  const files = filesFor(context.folder, context.size);
  return withService(context, async (service) => {
    const firstLoads = [];
    for (let round = 0; round < Math.min(context.rounds, 3); round++) {
      const table = sqlTable(service.databaseUrl);
      firstLoads.push(table.initial(files.initial, files.expected.w1));
      table.drop();
    }
    const firstLoad = median(firstLoads);
    await service.fill(files);
    await service.load('customer', { path: files.snapshot }, { mode: 'snapshot', asOf: AS_OF.w2 });
    const ratios = [];
    for (let round = 0; round < 5; round++) {
      service.settle();
      const batch = await service.load('customer', { path: files.incremental }, { asOf: AS_OF.w3 });
      service.settle();
      let undone;
      const took = await seconds(async () => (undone = await service.call('POST', `/v1/batches/${batch.id}/revert`)));
      equal(undone.versions.retired, batch.versions.inserted);
      ratios.push(took / batch.seconds);
    }
    const figures = [['a revert of 1% of the rows, times its load', median(ratios), { most: 3 }]];
    figures.push(["the SQL's first load, seconds", firstLoad]);
    const measure = async (what, most, work) => {
      await service.restart();
      service.settle();
      const took = await seconds(work);
      figures.push(
        [`${what}, times the SQL's first load`, took / firstLoad, { most }],
        [`${what}, seconds`, took],
        [`${what}, peak memory in MB`, service.peak, { most: 1024 }],
      );
    };
    const path = join(context.folder, 'export.csv');
    await measure('verify', 4, () => service.verify('customer'));
    await measure('export', 1.5, () =>
      service.call('GET', '/v1/dimensions/customer/versions?raw=true', undefined, { saveAs: path }),
    );
    await service.define('copy', {
      ...(await service.call('GET', '/v1/dimensions/customer')),
      table: { name: 'copy' },
    });
    await measure('import', 8, () => service.call('POST', '/v1/dimensions/copy/import', { path }));
    await measure('seal', 4, () => service.call('POST', '/v1/dimensions/customer/seal'));
    await Promise.all(['customer', 'copy'].map((name) => service.verify(name)));
    const versions = (
      name,
    ) => `SELECT count(*)::int, sum(hashtext(ROW(${columnsOf(CUSTOMER).header}, valid_from, valid_to)::text))
      FROM dim.${name} WHERE customer_id LIKE 'C%' AND valid_to IS DISTINCT FROM valid_from`;
    const [original, copy] = await Promise.all(
      ['customer', 'copy'].map((name) => sql(service.databaseUrl, versions(name))),
    );
    equal(original[0][0], files.expected.w2.versions);
    deepEqual(copy, original);
    return figures;
  });
}
