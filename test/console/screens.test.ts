import { beforeAll, describe, expect, test } from 'vitest';
import { accessibilityFaults, DESKTOP, drop, needsBrowser, PHONE, press, shows } from '../support/browser.js';
import { field, useConsole } from '../support/console.js';
import { day, dimension, events, text } from '../support/dimension.js';

const FILE = 'id,name,city,size,Region\nC1,Acme,Denver,12,West\nC3,Corex,Oslo,2.5,North\nC9,Nova,Lima,4,South\n';

describe('every screen of the console', needsBrowser, () => {
  const { service, admin, open } = useConsole({ DIMKEEPER_TABLES: 'public.*' });
  let batch, prices, marked;

  beforeAll(async () => {
    await service.sql("CREATE TABLE public.staged AS SELECT 'C1' id, 'Acme' AS name, 'Rome' city, 3 size");
    await service.sql("CREATE TABLE public.sales AS SELECT 'C1' id, now() at, null::bigint customer_sk");
    const attributes = [text('name', { scd: 'type1' }), text('city'), { name: 'size', type: 'integer' }];
    const source = { table: { schema: 'public', name: 'staged' }, expectEvery: 'PT1S' };
    const history = { firstVersionFrom: 'startOfTime', timeZone: 'Europe/Berlin' };
    const d = await dimension(admin(), { attributes, source, history }, 'customer');
    const snapshot = (asOf, rows) =>
      d.loadCsv(`id,name,city,size\n${rows.join('\n')}`, { mode: 'snapshot', asOf, label: `customers-${asOf}.csv` });
    await snapshot('2024-01-01', ['C1,Acme,Austin,10', 'C2,Bolt,Leeds,3', 'C4,Acme Inc,Austin,10']);
    await snapshot('2024-03-01', ['C1,Acme,Boston,10', 'C2,Bolt,Leeds,4', 'C4,Acme Inc,Austin,10']);
    await snapshot('2024-05-01', ['C2,Bolt,Leeds,4', 'C3,Corex,Oslo,1']);
    batch = await snapshot('2024-06-01T09:30:00', ['C1,Acme,Denver,12', 'C2,Bolt,York,4', 'C3,Corex,Oslo,1']);
    await d.revert(await snapshot('2024-08-01', ['C1,Acme,Nowhere,0']));
    await d.load([{ id: 'C1', size: 14 }], { mode: 'correction', asOf: '2024-09-01', label: 'Ticket 7' });
    await admin().call('POST', `${d.path}/merges`, { body: { merges: [{ key: 'C4', into: 'C1' }] } });
    const lookups = [{ dimension: 'customer', key: ['id'], at: 'at' }];
    await admin().call('PUT', '/v1/facts/sales', { body: { table: { schema: 'public', name: 'sales' }, lookups } });
    marked = await dimension(admin(), { history: { onDelete: 'markDeleted' } });
    const [key, value] = ['urn:example:warehouse:emea:customer:account:000000', 'A long remark. '.repeat(25)];
    await marked.snapshot(1, { [`${key}1`]: `${value}Old`, [`${key}2`]: 'Leaves' });
    await marked.snapshot(5, { [`${key}1`]: `${value}New` });
    prices = await events(admin());
    await prices.load(Array.from({ length: 500 }, (_, i) => ({ id: 'a', v: `${i}`, at: day(i + 1), op: 'U' })));
  });

  const MEMBER = '/dimensions/customer/member?key=C1';
  const previewed = (page) => shows(page, 'What would change');
  const dialog = (button, ...steps) => [(page) => press(page, button), ...steps];
  const fill = (label, value) => (page) => field(page, label).fill(value);
  const preview = (page) => press(page, 'Preview');
  const dropFile = (page) => drop(page, 'customers-2024-10-01.csv', FILE);

  /** Each is an address, and the steps from there. */
  const screens = () => ({
    dimensions: ['/'],
    key: ['/', ...dialog('Change key')],
    table: ['/dimensions/customer?search=o'],
    columns: ['/dimensions/customer', ...dialog('Columns')],
    known: [`/dimensions/customer?knownAfter=${batch.id}&at=2024-03-05`],
    diff: ['/dimensions/customer/diff?from=2024-04-01'],
    marked: [`/dimensions/${marked.name}/diff?from=2024-01-06&to=2024-01-02`],
    batches: ['/dimensions/customer/batches'],
    definition: ['/dimensions/customer/definition'],
    delete: ['/dimensions/customer/definition', ...dialog('Delete…')],
    change: [
      '/dimensions/customer/change',
      (page) => field(page, 'Role of size').selectOption('type1'),
      preview,
      previewed,
    ],
    options: ['/dimensions/customer/change', ...dialog('Options of city')],
    member: [MEMBER],
    long: [`/dimensions/${prices.name}/member?key=a&at=2024-06-01`],
    correct: [
      MEMBER,
      ...dialog('Correct…', fill('Value of city', 'Dallas'), fill('Reason', 'Ticket 8'), preview, previewed),
    ],
    merge: [MEMBER, ...dialog('Merge…', fill('Into id', 'C2'), fill('Reason', 'Bought'), preview, previewed)],
    batch: [`/batches/${batch.id}`],
    revert: [`/batches/${batch.id}`, ...dialog('Revert…', previewed)],
    rejected: ['/dimensions/customer/load', dropFile, (page) => shows(page, 'Rows were rejected')],
    load: ['/dimensions/customer/load', dropFile, fill('Rejected rows to allow', '1'), preview, previewed],
    offer: ['/dimensions/customer/load', dropFile, ...dialog('Widen size to decimal…', previewed)],
    new: ['/new', dropFile, preview, previewed],
    pull: ['/dimensions/customer', ...dialog('Pull…', preview, previewed)],
    facts: ['/facts'],
    sync: ['/facts', ...dialog('Sync sales', previewed)],
    missing: ['/dimensions/nothing'],
  });

  // With SCREENSHOTS naming a folder, each is saved there to be looked at.
  const { SCREENSHOTS } = process.env;
  const looks = [DESKTOP, PHONE].flatMap((viewport) =>
    ['light', 'dark'].map((colorScheme) => ({ viewport, colorScheme })),
  );

  test.each(looks)('fits $viewport.width px, and axe finds no serious fault in $colorScheme', async (look) => {
    const page = await open('/', { ...look, reducedMotion: 'reduce' });
    page.on('dialog', (question) => question.accept());
    const faults = [];
    for (const [name, [path, ...steps]] of Object.entries(screens())) {
      await page.goto(path);
      await page.locator('main :is(h1, h2)').first().waitFor();
      for (const step of steps) await step(page);
      await page.waitForFunction(() => !document.querySelector('.skeleton, [aria-busy=true]'));
      const overflows = () =>
        [document.documentElement, ...document.querySelectorAll('dialog')].some(
          (box) => box.scrollWidth > box.clientWidth,
        );
      if (await page.evaluate(overflows)) faults.push(`${name}: it overflows`);
      if (SCREENSHOTS) {
        await page.evaluate(() => scrollTo(0, 0));
        await page.screenshot({
          path: `${SCREENSHOTS}/${look.viewport.width}-${look.colorScheme}-${name}.png`,
          fullPage: !(await page.locator('dialog').count()),
        });
      }
      faults.push(...(await accessibilityFaults(page)).map((fault) => `${name}: ${fault}`));
    }
    expect(faults).toEqual([]);
  });
});
