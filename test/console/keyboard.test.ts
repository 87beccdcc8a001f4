import { describe, expect, test } from 'vitest';
import { needsBrowser, shows } from '../support/browser.js';
import { useConsole } from '../support/console.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const MOST_STOPS = 120;

describe('the console by keyboard alone', needsBrowser, () => {
  const { admin, open } = useConsole();

  test('goes from a key and a file to a history, repairs it, and deletes it', async () => {
    const page = await open('/', { key: null });
    const { keyboard } = page;

    async function tabTo(control) {
      await control.first().waitFor();
      for (let stop = 0; stop < MOST_STOPS; stop++) {
        if (await control.first().evaluate((element) => element === document.activeElement)) return;
        await keyboard.press('Tab');
      }
      throw new Error(`The Tab key never reaches ${control}.`);
    }
    const enter = (role, name) =>
      tabTo(page.getByRole(role, { name, exact: true })).then(() => keyboard.press('Enter'));
    const type = (label, text) => tabTo(page.getByLabel(label, { exact: true })).then(() => keyboard.type(text));
    async function choose(name, content) {
      await tabTo(page.locator('input[type=file]'));
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), keyboard.press('Space')]);
      await chooser.setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
    }
    async function confirm(verb) {
      await shows(page, 'What would change');
      await enter('button', verb);
    }
    const cities = async (key) =>
      (await admin().list('/v1/dimensions/shop/history', { key })).map(({ attributes }) => attributes.city);

    await type('API key', 'admin-key\n');
    await enter('link', 'New dimension');
    await choose('shop-2024-01-01.csv', 'shop_id,city\nS1,Leeds\nS2,Lyon\n');
    await enter('button', 'Preview');
    await confirm('Create it and load the file');
    await enter('link', 'See the table');
    await enter('link', 'Load a file');
    await choose('shop-2024-03-01.csv', `shop_id,city\nS1,${MARKUP}\nS2,Lyon\n`);
    await confirm('Apply');
    await enter('link', 'S1');
    await shows(page, MARKUP);
    expect(await page.locator('main img').count()).toBe(0);

    await enter('button', 'Correct…');
    await tabTo(page.getByLabel('Value of city'));
    await keyboard.press('ControlOrMeta+a');
    await keyboard.type('York');
    await type('Reason', 'A typing mistake\n');
    await confirm('Apply the correction');
    await shows(page, 'Corrected in');
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Correct…');
    expect(await cities('S1')).toEqual(['Leeds', 'York']);

    await enter('button', 'Merge…');
    await type('Into shop_id', 'S2');
    await type('Reason', 'One shop\n');
    await confirm('Merge');
    await shows(page, 'is merged into');
    expect(await cities('S1')).toEqual([]);
    await tabTo(page.getByRole('table', { name: 'Merges' }).getByRole('link', { name: /^Batch/ }));
    await keyboard.press('Enter');
    await enter('button', 'Revert…');
    await confirm(/^Revert batch/);
    await shows(page, /^Reverts$/);
    expect(await cities('S1')).toEqual(['Leeds', 'York']);

    await enter('link', 'shop');
    await Promise.all([page.waitForEvent('download'), enter('button', 'Download CSV')]);
    await enter('link', 'Definition');
    await enter('link', 'Change the definition');
    await type('Role of city', 'O');
    await enter('button', 'Preview');
    await confirm('Change it');
    await enter('link', 'shop');
    expect(await cities('S1')).toEqual(['York']);
    await enter('link', 'Definition');
    await enter('button', 'Delete…');
    await keyboard.type('shop\n');
    await shows(page, 'Start with a file');
  });
});
