import { mkdtemp, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { drop, follow, needsBrowser, press, shows } from '../support/browser.js';
import { field, pageText, rowsOf, useConsole } from '../support/console.js';
import { dimension } from '../support/dimension.js';
import { workbook } from '../support/files.js';

const members = (count) => Array.from({ length: count }, (_, i) => `m${i}`);
const fileOf = (ids, v = 'A') => `id,v\n${ids.map((id) => `${id},${v}\n`).join('')}`;

describe('loading a file in the console', needsBrowser, () => {
  const { admin, open } = useConsole();
  const loadPage = (d) => open(`/dimensions/${d.name}/load`);

  test('starts each file guarded, and leads from a refusal to its control', async () => {
    const d = await dimension(admin());
    await d.loadCsv(fileOf(members(20)), { mode: 'snapshot', asOf: '2024-01-01' });
    const page = await loadPage(d);
    await drop(page, 'cut.csv', fileOf(members(2)));
    await shows(page, 'leaves out 18 of 20');
    expect(await pageText(page)).not.toMatch(/maxDeleteRatio|`/);
    await page.getByRole('alert').getByRole('button', { name: 'Members it may delete' }).last().click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('90');
    await field(page, 'Rejected rows to allow').fill('5');
    await press(page, 'Preview');
    await shows(page, 'What would change');

    await drop(page, 'other.csv', fileOf(members(3)));
    await shows(page, 'leaves out 17 of 20');
    expect(await field(page, 'Rejected rows to allow').inputValue()).toBe('0');
  });

  test('has a control for each way of reading that a message names, and remembers them', async () => {
    const d = await dimension(admin(), {
      attributes: [
        { name: 'v', type: 'text' },
        { name: 'born', type: 'date' },
        { name: 'size', type: 'decimal' },
      ],
    });
    const file = Buffer.from('a|"Zoë|01/02/75|1,234\nb|x\\|y|unknown|2\n', 'latin1');
    const page = await loadPage(d);
    await drop(page, 'odd.csv', file);
    for (const [label, value] of [
      ['Characters', { label: 'Windows Western (1252)' }],
      ['Field names', 'id,v,born,size'],
      ['Quotes', { label: 'They are ordinary text' }],
      ['Backslashes', { label: 'They escape what follows' }],
      ['Delimiter', '|'],
      ['Two-digit years start at', '1950'],
      ['Date order', { label: 'Day first' }],
      ['Decimal mark', { value: ',' }],
      ['Texts that mean null', 'N/A, unknown'],
    ]) {
      await page.getByRole('alert').waitFor();
      expect(await page.getByRole('alert').innerText()).not.toMatch(/`|Content-|\w=\w|\b[a-z]+[A-Z]/);
      await (typeof value === 'string' ? field(page, label).fill(value) : field(page, label).selectOption(value));
      await press(page, 'Preview');
    }
    await shows(page, 'What would change');

    await page.reload();
    await drop(page, 'odd.csv', file);
    await press(page, 'Apply');
    await page.waitForURL(/\/batches\//);
    expect((await d.versions()).map(({ attributes }) => attributes)).toEqual([
      { v: '"Zoë', born: '1975-02-01', size: '1.234' },
      { v: 'x|y', born: null, size: '2' },
    ]);

    await page.goto(`/dimensions/${d.name}/load`);
    await drop(page, 'plain.json', '[{ "id": "c", "v": "C", "born": null, "size": 1 }]');
    await shows(page, 'What would change');
  });

  test('previews what is new, changed, deleted and rejected, each with values and its total', async () => {
    const d = await dimension(admin(), { attributes: [{ name: 'v', type: 'text', maxLength: 4 }] });
    await d.snapshot(1, { gone: 'last', moved: 'old', same: 'same' });
    const page = await loadPage(d);
    await drop(page, '2024-01-05.csv', `${fileOf(members(60), 'new')}moved,here\nsame,same\nbad,too long\n`);
    await shows(page, 'Rows were rejected');
    await field(page, 'Rejected rows to allow').fill('1');
    await page.keyboard.press('Enter');
    expect(await rowsOf(page, 'Deleted')).toEqual([['gone', 'From 2024-01-05 removed v last']]);
    expect(await rowsOf(page, 'Changed')).toEqual([['moved', 'From 2024-01-05 v old → here']]);
    expect((await rowsOf(page, 'New'))[0]).toEqual(['m0', 'From 2024-01-05 v new']);
    expect((await rowsOf(page, 'Rejected rows'))[0].at(-1)).toMatch(/is longer than 4 characters.* id bad v too long$/);
    await shows(page, 'New: 60, of which the first 50');
  });

  test('previews again, and applies nothing, when another batch has landed', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'A' });
    const page = await loadPage(d);
    await drop(page, '2024-01-05.csv', fileOf(['a']));
    await shows(page, 'The table would stay as it is.');
    await d.load([{ id: 'late', v: 'L' }], { asOf: '2024-01-03' });
    await press(page, 'Apply');
    await shows(page, 'The dimension changed after your preview');
    expect((await rowsOf(page, 'Deleted'))[0][0]).toBe('late');
    expect(await d.timeline('late')).toBe('L[3,-)');
    await press(page, 'Apply');
    await page.waitForURL(/\/batches\//);
    expect(await d.timeline('late')).toBe('L[3,5)');
  });

  test('previews again when the definition has changed', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'A' });
    const page = await loadPage(d);
    await drop(page, 'shops.csv', 'id,v,w\na,A,other\n');
    await shows(page, 'The table would stay as it is.');
    await d.redefine({ attributes: [{ name: 'v', type: 'text', source: 'w' }] });
    await press(page, 'Apply');
    expect((await rowsOf(page, 'Changed'))[0][1]).toMatch(/A → other/);
    expect(await d.timeline()).toBe('A[1,-)');
  });

  test('says that a file is a batch already, until that is reverted', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'before' });
    const batch = await d.loadCsv(fileOf(['a']));
    const page = await loadPage(d);
    await drop(page, 'again.csv', fileOf(['a']));
    await shows(page, `This file is already batch ${batch.id}.`);
    expect(await page.getByRole('button', { name: 'Apply' }).count()).toBe(0);
    await follow(page, `batch ${batch.id}`);
    await press(page, 'Revert…');
    expect((await rowsOf(page, 'Changed'))[0][1]).toMatch(/v A → before/);
    await press(page, `Revert batch ${batch.id}`);
    await shows(page, /^Reverts$/);

    await follow(page, `Batch ${batch.id}`);
    await shows(page, 'Reverted by');
    await follow(page, 'Restatements');
    await shows(page, 'These no longer hold');
    await page.goto(`/dimensions/${d.name}/load`);
    await drop(page, 'again.csv', fileOf(['a']));
    await press(page, 'Apply');
    await page.waitForURL(/\/batches\//);
  });

  test("lists a workbook's sheets", async () => {
    const d = await dimension(admin());
    const page = await loadPage(d);
    await drop(
      page,
      'book.xlsx',
      workbook({
        Old: [
          ['id', 'v'],
          ['a', 'old'],
        ],
        'R&amp;D': [
          ['id', 'v'],
          ['a', 'new'],
        ],
      }),
    );
    await shows(page, 'Only the sheet "Old" was read');
    await field(page, 'Sheet').selectOption('R&D');
    await press(page, 'Preview');
    await press(page, 'Apply');
    await page.waitForURL(/\/batches\//);
    expect(await d.versions()).toMatchObject([{ attributes: { v: 'new' } }]);
  });

  test("takes the date from a file's name, and says when it cannot", async () => {
    const page = await loadPage(await dimension(admin()));
    await drop(page, 'Kunden 15.03.2024.csv', fileOf(['a']));
    await shows(page, 'What would change');
    expect(await field(page, 'As of').inputValue()).toBe('2024-03-15');
    await drop(page, 'shops-2024-02-31.csv', fileOf(['a']));
    await shows(page, "2024-02-31 in the file's name is no day of the calendar");
    expect(await field(page, 'As of').inputValue()).toBe('');
  });

  test('asks for a file again that was mended after it was chosen', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const path = join(folder, 'shops.csv');
    await writeFile(path, 'id,v\n,A\n');
    await utimes(path, 1e9, 1e9);
    const page = await loadPage(await dimension(admin()));
    await page.locator('input[type=file]').setInputFiles(path);
    await shows(page, 'Rows were rejected');
    await writeFile(path, fileOf(['a']));
    await press(page, 'Preview');
    await shows(page, 'shops.csv was changed or moved after you chose it.');
  });

  test('takes change events as changes, not as a snapshot', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'A', b: 'B' });
    const page = await loadPage(d);
    const event = { op: 'u', after: { id: 'a', v: 'C' }, source: { ts_ms: Date.UTC(2024, 0, 3) } };
    await drop(page, 'topic.ndjson', JSON.stringify(event));
    await page.getByRole('alert').waitFor();
    await page.getByText('How to read the file').click();
    await field(page, 'Rows are').selectOption('Debezium change events');
    await press(page, 'Preview');
    await shows(page, 'Changed: 1');
    expect(await pageText(page)).not.toContain('Deleted:');
  });

  test('takes the next file for corrections only if it has the same name', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'old', b: 'old' });
    const page = await loadPage(d);
    await drop(page, 'fixes.csv', fileOf(['a']));
    await field(page, 'The rows are').selectOption('Corrections');
    await drop(page, 'fixes.csv', fileOf(['b']));
    expect((await rowsOf(page, 'Changed'))[0][0]).toBe('b');
    expect(await field(page, 'The rows are').inputValue()).toBe('correction');
    await drop(page, 'shops.csv', fileOf(['c']));
    await shows(page, 'shops.csv');
    expect(await field(page, 'The rows are').inputValue()).toBe('snapshot');
  });

  test('tells a deletion that only marks, and a member that returns', async () => {
    const marking = await dimension(admin(), { history: { onDelete: 'markDeleted' } });
    await marking.snapshot(1, { a: 'A', b: 'B' });
    const page = await loadPage(marking);
    await drop(page, '2024-01-05.csv', fileOf(['a']));
    expect((await rowsOf(page, 'Deleted'))[0][1]).toMatch(/marked deleted v B$/);

    const d = await dimension(admin());
    await d.snapshot(1, { a: 'A', b: 'A' });
    await d.snapshot(3, { a: 'A' });
    await page.goto(`/dimensions/${d.name}/load`);
    await drop(page, '2024-01-05.csv', fileOf(['a', 'b']));
    expect(await rowsOf(page, 'Changed')).toEqual([['b', 'From 2024-01-05 added v A']]);
  });
});
