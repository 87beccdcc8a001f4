import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

test("a refusal says the cause of its first reject, until that row's member is erased", async () => {
  const d = await dimension(service, { attributes: [{ name: 'v', type: 'integer' }] });
  const { detail, errors, batch } = bodyOf(await d.sendCsv('id,v\na,1\nb,seven\n'), 422, 'rows_rejected');
  expect(errors[0].message).toContain('"seven"');
  expect(detail).toContain(`row 2, in v: ${errors[0].message}`);
  expect((await service.get(`/v1/batches/${batch}`)).error.detail).toBe(detail);

  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'b' } }), 201);
  expect((await service.get(`/v1/batches/${batch}`)).error.detail).not.toContain('seven');
  expect(await service.sql("SELECT id FROM dimkeeper.batches WHERE error::text LIKE '%seven%'")).toEqual([]);
});
