import { describe, expect, test } from 'vitest';
import { drop, follow, needsBrowser, press, shows } from '../support/browser.js';
import { field, pageText, rowsOf, useConsole } from '../support/console.js';
import { uniqueName } from '../support/database.js';
import { dimension, events, text } from '../support/dimension.js';
import { startProxy } from '../support/proxy.js';

describe('definitions in the console', needsBrowser, () => {
  const { service, admin, open } = useConsole();
  const changePage = (d) => open(`/dimensions/${d.name}/change`);
  const statusOf = async (name) => (await admin().call('GET', `/v1/dimensions/${name}`)).status;

  test('registers a new one only after a good preview, and keeps edits when the file is read again', async () => {
    const name = uniqueName();
    const page = await open('/new');
    await drop(page, '2024-01-01.csv', 'row_id,Shop,opened,note\n1,S1,01/02/2020,x\n2,S2,03/04/2021,y\n');
    await shows(page, 'Suggested from 2 rows');
    expect(await field(page, 'Name').inputValue()).toBe('');
    await shows(page, 'Facts from before its first load still find a member.');
    await field(page, 'Name').fill(name);
    await field(page, 'Role of row_id').selectOption('Leave it out');
    await field(page, 'Role of shop').selectOption('Part of the key');
    await field(page, 'Role of note').selectOption('Overwrite (type 1)');
    await field(page, 'Name of note').fill('remark');
    await press(page, 'Preview');
    await shows(page, 'could have the day or the month first');
    expect(await pageText(page)).not.toMatch(/dateOrder|`/);

    await Promise.all([page.waitForResponse(/suggestions/), field(page, 'Date order').selectOption('Day first')]);
    await page.getByText('may have the day or the month first').waitFor({ state: 'detached' });
    await press(page, 'Preview');
    expect((await rowsOf(page, 'New'))[0]).toEqual(['S1', 'From start of time opened 2020-02-01 remark x']);
    expect(await statusOf(name)).toBe(404);
    await press(page, 'Create it and load the file');
    await page.waitForURL(/\/batches\//);
    expect(await admin().get(`/v1/dimensions/${name}`)).toMatchObject({
      businessKey: [{ name: 'shop' }],
      attributes: [{ name: 'opened' }, { name: 'remark', scd: 'type1' }],
    });
    expect(await admin().list(`/v1/dimensions/${name}/batches`)).toMatchObject([
      { status: 'applied', asOf: '2024-01-01T00:00:00Z', warnings: [] },
    ]);
  });

  test('never takes over the name of another', async () => {
    const d = await dimension(admin());
    const page = await open('/new');
    await drop(page, `${d.name}.csv`, 'id,v,w\na,A,p\n');
    await field(page, 'Name').fill(d.name);
    await press(page, 'Preview');
    await shows(page, 'The name is taken');
  });

  test('previews a rebuild, with a rename and a new attribute', async () => {
    const d = await events(admin());
    await d.play('A@1 / B@3');
    const page = await open(`/dimensions/${d.name}/definition`);
    await follow(page, 'Change the definition');
    await press(page, 'Preview');
    await shows(page, 'The definition would stay as it is.');
    await field(page, 'Name of v').fill('city');
    await field(page, 'Role of v').selectOption('Overwrite (type 1)');
    await press(page, 'Add an attribute');
    await field(page, 'Name of column 3').fill('size');
    await press(page, 'Preview');
    await shows(page, 'The past would be rebuilt');
    expect((await rowsOf(page, 'Changed'))[0][1]).toMatch(/^From 2024-01-01 to 2024-01-03 \w+ A → B$/);
    expect(await d.timeline()).toBe('A[1,3) B[3,-)');
    await press(page, 'Change it');
    await page.waitForURL(/\/batches\//);
    expect(await d.history()).toMatchObject([{ attributes: { city: 'B', size: null } }]);
  });

  test('seals only when that is chosen, and says what it costs', async () => {
    const d = await events(admin(), { attributes: [text('v'), text('w')] });
    const [batch] = await d.play('A,p@1');
    const page = await changePage(d);
    await field(page, 'Role of w').selectOption('Leave it out');
    await press(page, 'Preview');
    await shows(page, 'The change needs a seal');
    expect(await pageText(page)).not.toMatch(/seal=|`/);
    await field(page, 'If a rule changes').selectOption('Seal the past as it is');
    await press(page, 'Preview');
    await shows(page, 'its batches can no longer be reverted');
    await press(page, 'Seal and change it');
    await shows(page, 'discontinued');
    expect((await d.revert(batch)).body.code).toBe('sealed');
  });

  test("takes the rest as JSON, and does not undo another's change", async () => {
    const d = await dimension(admin());
    const page = await changePage(d);
    await press(page, 'Edit it as JSON');
    const json = field(page, 'The definition');
    await json.fill((await json.inputValue()).replace('"durableKey": null', '"durableKey": "dk"'));
    await press(page, 'Preview');
    await shows(page, 'changes from null to "dk"');
    await d.redefine({ attributes: [text('v'), text('theirs')] });
    await press(page, 'Change it');
    await shows(page, 'The definition has changed meanwhile');
  });

  test('deletes one once its name is typed', async () => {
    const d = await dimension(admin());
    const page = await open(`/dimensions/${d.name}/definition`);
    await press(page, 'Delete…');
    await page.keyboard.type(`${d.name.slice(0, -1)}\n`);
    expect(await page.getByRole('button', { name: 'Delete the dimension' }).isDisabled()).toBe(true);
    await page.keyboard.type(`${d.name.at(-1)}\n`);
    await page.getByRole('heading', { name: 'Dimensions' }).waitFor();
    expect(await statusOf(d.name)).toBe(404);
  });

  test("offers a file's new fields and wider values as changes, on the spot", async () => {
    const attributes = [{ name: 'n', type: 'integer' }, text('v', { maxLength: 3 })];
    const d = await dimension(admin(), { attributes });
    const page = await open(`/dimensions/${d.name}/load`);
    await drop(page, 'shops.csv', 'Shops in May\n\nid,n,v,Floor Area,Exported By\na,2.5,Leeds,120,nightly\n');
    for (const [widening, change] of [
      ['n to decimal', 'changes from integer to decimal'],
      ['v to text', 'changes from text(3) to text'],
    ]) {
      await press(page, `Widen ${widening}…`);
      await shows(page, change);
      await press(page, 'Change it');
    }
    await press(page, 'Add or leave out 2 new fields…');
    await field(page, 'Role of Exported By').selectOption('Leave it out');
    await page.getByRole('dialog').getByRole('button', { name: 'Preview' }).click();
    await shows(page, 'attribute "floor_area" is added');
    await press(page, 'Change it');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press(page, 'Apply');
    await page.waitForURL(/\/batches\//);
    expect(await d.versions()).toMatchObject([{ attributes: { n: '2.5', v: 'Leeds', floor_area: 120 } }]);
    expect(await pageText(page)).not.toMatch(/No column reads/);
  });

  test('changes nothing that the form was not asked to', async () => {
    const attributes = [
      text('v', { maxLength: 10, case: 'upper', default: 'none' }),
      { name: 'n', type: 'decimal', precision: 6, scale: 2 },
    ];
    const page = await changePage(await dimension(admin(), { attributes, source: { ignoredFields: ['City, State'] } }));
    for (const type of ['integer', 'text']) await field(page, 'Type of v').selectOption(type);
    await page.getByText('More rules').click();
    await field(page, 'Fields to leave out').press('End');
    await page.keyboard.type('\nNote');
    await press(page, 'Preview');
    await shows(page, 'What would change');
    expect(await page.getByLabel('Changes').getByRole('listitem').allInnerTexts()).toEqual([
      '“Fields to leave out” changes from ["City, State"] to ["City, State","Note"]',
    ]);
  });

  test('goes on to the load when the answer to a registration was lost', async () => {
    const proxy = await startProxy(service.url);
    const page = await open('/new', { origin: proxy.origin });
    await drop(page, 'shops.csv', 'id,v\na,A\n');
    await field(page, 'Name').fill(uniqueName());
    await press(page, 'Preview');
    await shows(page, 'What would change');
    proxy.rule = ({ method }) => method === 'PUT' && proxy.struck === 0 && 'lose';
    await press(page, 'Create it and load the file');
    await shows(page, 'answered with status 504');
    await press(page, 'Create it and load the file');
    await page.getByText('applied', { exact: true }).waitFor();
  });

  test('keeps edits through a reading that hides the columns, and the reading for the next file', async () => {
    const page = await open('/new');
    await drop(page, 'shops.csv', 'id;note\n1;x\n2;y\n');
    await field(page, 'Role of note').selectOption('Overwrite (type 1)');
    await page.getByText('How to read the file').click();
    await field(page, 'Delimiter').fill('|');
    await field(page, 'Role of note').waitFor({ state: 'detached' });
    await field(page, 'Delimiter').fill(';');
    expect(await field(page, 'Role of note').inputValue()).toBe('type1');
    await drop(page, 'shops.csv', 'id;note\n1;x\n2;y\n3;z\n');
    await shows(page, 'Suggested from 3 rows');
    expect(await field(page, 'Delimiter').inputValue()).toBe(';');
  });

  test('offers no reading that a suggestion refuses', async () => {
    const page = await open('/new');
    await drop(page, 'shops.ndjson', '{"id":1,"v":"A"}');
    await shows(page, 'Suggested from 1 row');
    expect([await field(page, 'Characters').count(), await field(page, 'Rows are').count()]).toEqual([1, 0]);
  });

  test('finishes a change and a deletion whose answers were lost', async () => {
    const [d, proxy] = [await dimension(admin()), await startProxy(service.url)];
    const page = await open(`/dimensions/${d.name}/change`, { origin: proxy.origin });
    async function twice(button, lostMethod) {
      const before = proxy.struck;
      proxy.rule = ({ method }) => method === lostMethod && proxy.struck === before && 'lose';
      await press(page, button);
      await shows(page, 'It may have been done all the same.');
      await press(page, button);
    }
    await field(page, 'Name of v').fill('city');
    await press(page, 'Preview');
    await shows(page, 'What would change');
    await twice('Change it', 'PUT');
    await press(page, 'Delete…');
    expect(await admin().get(d.path)).toMatchObject({ revision: 2, attributes: [{ name: 'city' }] });
    await field(page, 'Type its name').fill(d.name);
    await twice('Delete the dimension', 'DELETE');
    await page.getByRole('heading', { name: 'Dimensions' }).waitFor();
  });

  test('offers a wider key but no text for a bad date, and keeps the focus in the form', async () => {
    const businessKey = [{ name: 'id', type: 'integer' }];
    const d = await dimension(admin(), { businessKey, attributes: [{ name: 'born', type: 'date' }] });
    const page = await open(`/dimensions/${d.name}/load`);
    await drop(page, 'people.csv', 'id,born\n1,2024-02-31\n3000000000,2024-02-01\n');
    await shows(page, 'Rows were rejected');
    expect(await page.getByRole('button', { name: 'Widen' }).allInnerTexts()).toEqual(['Widen id to bigint…']);
    await press(page, 'Widen id to bigint…');
    await shows(page, 'changes from integer to bigint');
    await press(page, 'Change it');
    await page.locator('main button:focus', { hasText: 'Preview' }).waitFor();
  });
});
