import { describe, expect, test } from 'vitest';
import { needsBrowser, shows } from '../support/browser.js';
import { field, pageText, useConsole } from '../support/console.js';
import { dimension } from '../support/dimension.js';

describe('keys in the console', needsBrowser, () => {
  const { admin, open } = useConsole();

  test('asks for a key in plain words, and says when one is not known', async () => {
    const page = await open('/', { key: null });
    await shows(page, 'An API key is needed');
    expect(await pageText(page)).not.toMatch(/header|Bearer|Authorization/);
    await field(page, 'API key').fill('wrong');
    await page.keyboard.press('Enter');
    await shows(page, 'That key is not known');
    await field(page, 'API key').fill('admin-key');
    await page.keyboard.press('Enter');
    await shows(page, 'New dimension');
  });

  test('offers a read key nothing that writes', async () => {
    const d = await dimension(admin());
    const batch = await d.snapshot(1, { a: 'value' });
    const page = await open('/', { key: 'read-key' });
    for (const [path, text] of [
      ['/', d.name],
      [`/dimensions/${d.name}`, 'value'],
      [`/dimensions/${d.name}/definition`, 'Keep history'],
      [`/dimensions/${d.name}/member?key=a`, 'The first version'],
      [`/batches/${batch.id}`, 'Restatements'],
    ]) {
      await page.goto(path);
      await shows(page, text);
      expect(await pageText(page)).not.toMatch(/New dimension|Load a file|…|Change the definition/);
    }
    await page.goto(`/dimensions/${d.name}/load`);
    await shows(page, 'This page needs a key with the role write.');
    await field(page, 'API key').fill('write-key');
    await page.keyboard.press('Enter');
    await shows(page, 'Drop a file here');
  });
});
