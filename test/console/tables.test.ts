import { describe, expect, test } from 'vitest';
import { follow, needsBrowser, press, shows } from '../support/browser.js';
import { bodyOf } from '../support/client.js';
import { field, pageText, rowsOf, useConsole } from '../support/console.js';
import { needsPostgres, uniqueName } from '../support/database.js';
import { dimension, text } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { startProxy } from '../support/proxy.js';

describe("users' tables in the console", { skip: needsBrowser.skip || needsPostgres.skip }, () => {
  const { service, admin, open } = useConsole({ DIMKEEPER_TABLES: 'public.*' });

  async function tableOf(columns, values) {
    const name = uniqueName();
    await service.sql(`CREATE TABLE public.${name} (${columns})`);
    await service.sql(`INSERT INTO public.${name} VALUES ${values}`);
    return { schema: 'public', name };
  }

  test('shows that a dimension is overdue, and pulls it after a preview', async () => {
    const table = await tableOf('id text, v text', "('a', 'A')");
    const d = await dimension(admin(), { source: { table, expectEvery: 'PT1S' } });
    await eventually(async () => expect((await admin().get(`${d.path}/stats`)).overdue).toBe(true));
    const page = await open('/', { key: 'write-key' });
    await page.getByRole('heading', { name: `${d.name} overdue` }).waitFor();
    await follow(page, d.name);
    await shows(page, 'Overdue: no load has come in time from the main source (expected every 1 second).');
    await press(page, 'Pull…');
    await press(page, 'Preview');
    expect((await rowsOf(page, 'New'))[0][0]).toBe('a');
    expect(await d.versions()).toEqual([]);
    await press(page, 'Pull');
    await page.waitForURL(/\/batches\/\d/);
    expect(await d.versions()).toHaveLength(1);
  });

  test('names the further source that is overdue', async () => {
    const attributes = [text('v'), text('pay', { fedBy: 'payroll' })];
    const d = await dimension(admin(), { attributes, sources: { payroll: { expectEvery: 'PT1S' } } });
    await eventually(async () => expect((await admin().get(`${d.path}/stats`)).overdue).toBe(true));
    await shows(await open(`/dimensions/${d.name}`), 'in time from payroll (expected every 1 second).');
  });

  test("sets what a pull's messages name, widens for it, and goes without a preview that a proxy cuts off", async () => {
    const table = await tableOf('id text, born text, n text', "('a', '01/02/2020', '2.5')");
    const attributes = [
      { name: 'born', type: 'date' },
      { name: 'n', type: 'integer' },
    ];
    const [d, proxy] = [await dimension(admin(), { attributes, source: { table } }), await startProxy(service.url)];
    const page = await open(`/dimensions/${d.name}`, { origin: proxy.origin });
    await press(page, 'Pull…');
    await press(page, 'Preview');
    await page.getByRole('alert').getByRole('button', { name: 'Date order' }).first().click();
    await field(page, 'Date order').selectOption('Day first');
    await press(page, 'Preview');
    await press(page, 'Widen n to decimal…');
    await shows(page, 'changes from integer to decimal');
    proxy.rule = ({ url }) => /pull.*dryRun/.test(url) && 'lose';
    await press(page, 'Change it');
    await press(page, 'Load it without a preview');
    await page.waitForURL(/\/batches\/\d/);
    expect(await d.versions()).toMatchObject([{ attributes: { born: '2020-02-01', n: '2.5' } }]);
  });

  test('pulls each dated copy as a batch', async () => {
    const table = await tableOf('id text, v text, on_day date', "('a', 'A', '2024-01-01'), ('a', 'B', '2024-01-03')");
    const d = await dimension(admin(), { source: { table: { ...table, snapshotsBy: 'on_day' } } });
    const page = await open(`/dimensions/${d.name}`);
    await press(page, 'Pull…');
    await press(page, 'Preview');
    await shows(page, 'This is the copy of 2024-01-01.');
    await press(page, 'Pull');
    await eventually(async () =>
      expect((await rowsOf(page, 'Batches')).map((cells) => cells[1])).toEqual(['applied', 'applied']),
    );
    expect(await d.timeline()).toBe('A[1,3) B[3,-)');
  });

  test('syncs a fact table, which is overdue again once its dimension changes', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'A' });
    const table = await tableOf('id text, at timestamptz, sk bigint', "('a', '2024-01-09', null)");
    const body = { table, lookups: [{ dimension: d.name, key: ['id'], at: 'at', as: 'sk' }] };
    bodyOf(await admin().call('PUT', '/v1/facts/sales', { body }), 201);
    const page = await open('/facts', { key: 'write-key' });
    expect((await rowsOf(page, 'Facts'))[0][3]).toBe('Not synced yet overdue');
    await press(page, 'Sync sales');
    await field(page, 'Preview').waitFor();
    expect(await service.sql(`SELECT sk FROM ${table.name}`)).toEqual([[null]]);
    await press(page, 'Sync');
    await press(page, 'Done');
    expect((await rowsOf(page, 'Facts'))[0][3]).toMatch(/UTC$/);
    expect(await service.sql(`SELECT sk FROM ${table.name}`)).toEqual([['1']]);

    await d.snapshot(5, { a: 'B' });
    await page.reload();
    await rowsOf(page, 'Facts');
    expect(await pageText(page)).toMatch(/UTC overdue/);
  });

  test('does not hold a later copy to a limit that only its preview would pass', async () => {
    const table = await tableOf('id text, v text, on_day date', "('0', 'A', '2024-01-01')");
    const copy = (date, size) =>
      service.sql(`INSERT INTO ${table.name} SELECT n, 'A', '${date}' FROM generate_series(1, ${size}) n`);
    const d = await dimension(admin(), { source: { table: { ...table, snapshotsBy: 'on_day' } } });
    await copy('2024-01-01', 99);
    bodyOf(await admin().call('POST', `${d.path}/pull`), 200);
    await copy('2024-01-02', 85);
    await copy('2024-01-03', 72);
    const page = await open(`/dimensions/${d.name}`);
    await press(page, 'Pull…');
    await press(page, 'Preview');
    await shows(page, 'Deleted: 15');
    expect(await page.getByText(/^Deleted:/).count()).toBe(1);
  });
});
