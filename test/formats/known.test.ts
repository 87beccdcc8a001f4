import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { startOnFormatOne } from '../support/old-database.js';

const CUSTOMER = '/v1/dimensions/customer';

test('a database of format 1 is known from its upgrade on, and says so of earlier batches', async () => {
  const service = await startOnFormatOne();
  const applied = (await service.list(`${CUSTOMER}/batches`)).filter(({ status }) => status === 'applied');
  const query = { knownAfter: applied.at(-1).id };
  const { code, hint } = bodyOf(await service.call('GET', `${CUSTOMER}/versions`, { query }), 409);
  expect(code).toBe('not_recorded');
  const changes = await service.list(`/v1/batches/${applied.at(-1).id}/changes`, { versions: true });
  expect(new Set(changes.map(({ version }) => version))).toEqual(new Set([null]));
  const [, knownAt] = /knownAt=(\S+Z)/.exec(hint);

  async function read(known = {}) {
    const { headers } = await service.call('POST', `${CUSTOMER}/lookup`, { body: { lookups: [], ...known } });
    return [await service.list(`${CUSTOMER}/versions`, { retired: true, ...known }), headers['restatement-cursor']];
  }
  const then = await read();
  const everyoneGone = { mode: 'snapshot', maxDeleteRatio: 1 };
  bodyOf(await service.call('POST', `${CUSTOMER}/batches`, { body: [], query: everyoneGone }), 201);
  expect(await read()).not.toEqual(then);
  expect(await read({ knownAt })).toEqual(then);
});
