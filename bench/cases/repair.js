import { deepEqual, equal } from 'node:assert/strict';
import { join } from 'node:path';
import { filesFor, median, seconds, withService } from '../harness.js';
import { AS_OF } from '../yardstick.js';

export function repair(context) {
  const files = filesFor(context.folder, context.size);
  return withService(context, async (service) => {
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
    const measure = async (what, work) => {
      await service.restart();
      figures.push(
        [`${what}, seconds`, await seconds(work)],
        [`${what}, peak memory in MB`, service.peak, { most: 1024 }],
      );
    };
    const verify = async (name) =>
      deepEqual(await service.call('GET', `/v1/dimensions/${name}/verify`), { ok: true, problems: [] });
    const path = join(context.folder, 'export.csv');
    await measure('verify', () => verify('customer'));
    await measure('export', () =>
      service.call('GET', '/v1/dimensions/customer/versions?raw=true', undefined, { saveAs: path }),
    );
    await service.define('copy', {
      ...(await service.call('GET', '/v1/dimensions/customer')),
      table: { name: 'copy' },
    });
    await measure('import', () => service.call('POST', '/v1/dimensions/copy/import', { path }));
    await measure('seal', () => service.call('POST', '/v1/dimensions/customer/seal'));
    await Promise.all(['customer', 'copy'].map(verify));
    return figures;
  });
}
