import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { dimension } from '../support/dimension.js';
import { holdLoads } from '../support/holding.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService({ DIMKEEPER_STALL_SECONDS: '1' });

/** Stands in for the 300 s after which Node's `fetch` gives up. */
async function shortenFetchTimeouts() {
  await fetch(`${service.url}/health/live`);
  const slots = Object.getOwnPropertySymbols(globalThis).filter((slot) => /undici\.globalDisp/.test(slot.description));
  const slot = slots.sort((a, b) => a.description.localeCompare(b.description)).at(-1);
  const usual = globalThis[slot];
  globalThis[slot] = new usual.constructor({ headersTimeout: 500, bodyTimeout: 500 });
  onTestFinished(() => void (globalThis[slot] = usual));
}

test('the typed client and the command line wait for a load that outlasts the timeouts of fetch and the server', async () => {
  const d = await dimension(service);
  const run = await shellIn('examples/customer', service);
  const hold = await holdLoads(service.databaseUrl, d.name);
  await shortenFetchTimeouts();
  const typed = createClient({ baseUrl: service.url }).POST('/v1/dimensions/{name}/batches', {
    params: { path: { name: d.name } },
    body: [{ id: 'a', v: 'A' }],
  });
  await hold.reached();
  const command = run(`printf 'id,v\\nb,B\\n' | dimkeeper load ${d.name} --retries 0`);
  const plain = fetch(`${service.url}${d.path}/batches`, {
    method: 'POST',
    headers: { 'content-type': 'text/csv' },
    body: 'id,v\nc,C\n',
  });
  await expect(plain).rejects.toMatchObject({ cause: { code: 'UND_ERR_HEADERS_TIMEOUT' } });
  await sleep(1500);
  await hold.release();
  expect((await typed).data).toMatchObject({ status: 'applied' });
  expect(await command).toMatchObject({ code: 0 });
  expect(service.app.getHttpServer().requestTimeout).toBe(0);
});
