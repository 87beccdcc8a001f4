import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { uniqueName } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { requires } from '../support/requires.js';
import { useService } from '../support/service.js';

const executablePath = [process.env.CHROMIUM, '/usr/bin/chromium', '/usr/bin/google-chrome'].find(
  (path) => path && existsSync(path),
);
const MARKUP = '<img src=x onerror=alert(1)>';

describe('the console', requires('Chromium', executablePath !== undefined), () => {
  const service = useService({ DIMKEEPER_API_KEYS: 'admin:secret' });

  /** A page at `path`, with the key entered by keyboard. It may not fail, show an alert or call another host. */
  async function open(path, viewport = { width: 1200, height: 800 }) {
    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
    const page = await browser.newPage({ viewport });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(dialog.message()));
    page.on(
      'request',
      (request) =>
        /^(data|blob):/.test(request.url()) || request.url().startsWith(service.url) || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await browser.close();
      expect(faults).toEqual([]);
    });
    await page.goto(service.url + path);
    await page.locator('main input[type=password]').fill('secret');
    await page.keyboard.press('Enter');
    return page;
  }

  async function drop(page, name, text) {
    const dataTransfer = await page.evaluateHandle(
      ([content, fileName]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], fileName));
        return transfer;
      },
      [text, name],
    );
    await page.locator('.drop-zone').dispatchEvent('drop', { dataTransfer });
  }

  const press = (page, name) => page.getByRole('button', { name }).click();
  const shows = (page, text) => page.getByText(text).first().waitFor();

  test('goes from a dropped file to a history, and reverts a batch', async () => {
    const name = uniqueName();
    const page = await open('/');
    await page.getByRole('link', { name: 'New dimension' }).first().click();
    await drop(page, 'shop-2024-01-01.csv', 'shop_id,city\nS1,Leeds\nS2,Lyon\n');
    await page.locator('input[pattern]').fill(name);
    await press(page, 'Create it and preview the load');
    await shows(page, 'What would change');
    expect(await service.as('secret').list(`/v1/dimensions/${name}/versions`)).toEqual([]);
    await press(page, 'Apply');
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
    const page = await open(`/dimensions/${d.name}?at=2024-01-02`, { width: 390, height: 800 });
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
