import { describe, expect, test } from 'vitest';
import { drop, NEEDS_BROWSER, PHONE, press, shows, useBrowser } from '../support/browser.js';
import { uniqueName } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const MARKUP = '<img src=x onerror=alert(1)>';

describe('the console', NEEDS_BROWSER, () => {
  const service = useService({ DIMKEEPER_API_KEYS: 'admin:secret' });
  const browse = useBrowser();
  const open = (path, viewport?) => browse(service.url + path, { key: 'secret', ...(viewport && { viewport }) });

  test('goes from a dropped file to a history, and reverts a batch', async () => {
    const name = uniqueName();
    const page = await open('/');
    await page.getByRole('link', { name: 'New dimension' }).first().click();
    await drop(page, 'shop-2024-01-01.csv', 'shop_id,city\nS1,Leeds\nS2,Lyon\n');
    await page.locator('input[pattern]').fill(name);
    await press(page, 'Preview');
    await shows(page, 'What would change');
    await press(page, 'Create it and load the file');
    await page.waitForURL(/batches/);

    await page.goto(`${service.url}/dimensions/${name}/load`);
    await drop(page, 'shop-2024-03-01.csv', `shop_id,city\nS1,${MARKUP}\nS2,Lyon\n`);
    await press(page, 'Apply');
    await page.waitForURL(/batches/);
    await page.getByRole('link', { name: 'S1' }).first().click();
    await shows(page, MARKUP);
    expect(await page.locator('main img').count()).toBe(0);

    await page
      .getByRole('link', { name: /^Batch/ })
      .first()
      .click();
    await press(page, 'Revert…');
    await press(page, /^Revert batch/);
    await shows(page, /^Reverts$/);
    expect(await service.as('secret').list(`/v1/dimensions/${name}/history`, { key: 'S1' })).toMatchObject([
      { attributes: { city: 'Leeds' } },
    ]);
  });

  test('opens shared addresses on a narrow screen, and says what is missing', async () => {
    const d = await dimension(service.as('secret'));
    await d.snapshot(1, { a: 'before' });
    await d.snapshot(5, { a: 'after' });
    const page = await open(`/dimensions/${d.name}?at=2024-01-02`, PHONE);
    for (const [path, text] of [
      [`${d.name}?at=2024-01-02`, 'before'],
      [`${d.name}/diff?from=2024-01-02`, 'after'],
      ['nothing', /no dimension/i],
    ]) {
      await page.goto(`${service.url}/dimensions/${path}`);
      await shows(page, text);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
  });

  test('passes its key on to GraphiQL', async () => {
    const d = await dimension(service.as('secret'));
    const page = await open('/');
    await shows(page, d.name);
    await page.getByRole('link', { name: 'GraphiQL' }).click();
    const answer = await page.waitForResponse((response) => response.request().method() === 'POST');
    expect(JSON.stringify(await answer.json())).toContain(`${d.name}_versions`);
  });
});
