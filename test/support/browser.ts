import { existsSync } from 'node:fs';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { requires } from './requires.js';

const executablePath = [process.env.CHROMIUM, '/usr/bin/chromium', '/usr/bin/google-chrome'].find(
  (path) => path && existsSync(path),
);

export const needsBrowser = requires('Chromium', executablePath !== undefined);
export const PHONE = { width: 390, height: 800 };
export const DESKTOP = { width: 1280, height: 800 };

/**
 * A browser for this suite. It gives the function that opens a page in a fresh profile, with `key` remembered. No page
 * of that profile may fail, show an alert or call another host.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  });
  afterAll(() => browser?.close());

  return async function open(url, { key = undefined, ...options } = {}) {
    const { origin } = new URL(url);
    const localStorage = key ? [{ name: 'dimkeeper.apiKey', value: key }] : [];
    const storageState = { cookies: [], origins: [{ origin, localStorage }] };
    const context = await browser.newContext({ viewport: DESKTOP, baseURL: origin, storageState, ...options });
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('dialog', (dialog) => dialog.type() === 'alert' && faults.push(dialog.message()));
    context.on('request', (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(origin)) faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
export const shows = (page, text) => page.getByText(text).first().waitFor();

export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, fileName]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [[...Buffer.from(content)], name],
  );
  await page.locator('.drop-zone').dispatchEvent('drop', { dataTransfer });
}

/** The serious and critical faults that axe finds, each with the elements that have it. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(' ')}`);
}
