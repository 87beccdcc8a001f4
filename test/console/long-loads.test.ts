import { describe, expect, test } from 'vitest';
import { drop, follow, needsBrowser, press, shows } from '../support/browser.js';
import { rowsOf, useConsole } from '../support/console.js';
import { needsPostgres } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { startProxy } from '../support/proxy.js';

const isApply = ({ method, url }) => method === 'POST' && !url.includes('dryRun');

describe('a load that takes time', { skip: needsBrowser.skip || needsPostgres.skip }, () => {
  const { service, admin, open } = useConsole();

  /** A page behind a proxy, with a file previewed. */
  async function previewed() {
    const [d, proxy] = [await dimension(admin()), await startProxy(service.url)];
    const page = await open(`/dimensions/${d.name}`, { origin: proxy.origin });
    await follow(page, 'Load a file');
    await drop(page, 'shops.csv', 'id,v\na,A\n');
    await shows(page, 'What would change');
    return { d, proxy, page, batches: () => admin().list(`${d.path}/batches`) };
  }

  test('is one batch, though a proxy loses its answer and some of its progress', async () => {
    const { d, proxy, page, batches } = await previewed();
    const hold = await holdLoads(service.databaseUrl, d.name);
    proxy.rule = (request) =>
      proxy.struck < 3 && (proxy.struck === 0 ? isApply(request) : /^\/v1\/batches/.test(request.url)) && 'lose';
    await press(page, 'Apply');
    await shows(page, 'Waiting for the service to answer');
    await shows(page, /Batch \d+ is running/);
    await hold.release();
    await page.waitForURL(/\/batches\//);
    expect(await batches()).toMatchObject([{ status: 'applied' }]);
  });

  test('can go without a preview that a proxy cuts off', async () => {
    const { d, proxy, page } = await previewed();
    proxy.rule = ({ url }) => url.includes('dryRun') && 'lose';
    await press(page, 'Preview');
    await shows(page, 'answered with status 504');
    await press(page, 'Load it without a preview');
    await page.waitForURL(/\/batches\//);
    expect(await d.versions()).toHaveLength(1);

    await page.goto(`/dimensions/${d.name}/load`);
    await drop(page, 'shops.csv', 'id,v\na,A\n');
    await shows(page, /This may be loaded already: batch \d+ has the same label/);
  });

  test('shows live after a reload, on every page of its dimension', async () => {
    const { d, page } = await previewed();
    const hold = await holdLoads(service.databaseUrl, d.name);
    await press(page, 'Apply');
    await shows(page, /Batch \d+ is running/);
    await page.reload();
    await shows(page, 'Cancel the batch');
    await follow(page, 'Batches');
    await shows(page, /Batch \d+ is running/);
    expect((await rowsOf(page, 'Batches'))[0][1]).toBe('running');
    await hold.release();
    await eventually(async () => expect((await rowsOf(page, 'Batches'))[0][1]).toBe('applied'));
    await eventually(async () => expect(await page.getByLabel('Overview').innerText()).toMatch(/Live members\s+1/));
  });

  test('can be cancelled', async () => {
    const { d, page } = await previewed();
    const hold = await holdLoads(service.databaseUrl, d.name);
    await press(page, 'Apply');
    await hold.reached();
    await follow(page, /^Open batch/);
    await press(page, 'Cancel the batch');
    await page.getByText('cancelled', { exact: true }).waitFor();
    await hold.release();
    expect(await d.versions()).toEqual([]);
  });

  test('asks before a link, the Back button or a reload cuts off the file', async () => {
    const { proxy, page } = await previewed();
    proxy.rule = (request) => isApply(request) && 'stall';
    await press(page, 'Apply');
    await eventually(() => expect(proxy.struck).toBe(1));
    const asked = [];
    page.on('dialog', (dialog) => dialog.dismiss().then(() => asked.push(dialog.type())));
    await follow(page, 'Dimensions');
    for (const leave of [() => history.back(), () => location.reload()]) {
      const before = asked.length;
      await page.evaluate(`setTimeout(${leave})`);
      await eventually(() => expect(asked.length).toBeGreaterThan(before));
    }
    expect(asked).toEqual(['confirm', 'confirm', 'beforeunload']);
    expect(page.url()).toMatch(/\/load$/);
    await shows(page, 'shops.csv');
  });
});
