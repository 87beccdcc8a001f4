import { describe, expect, test } from 'vitest';
import { accessibilityFaults, needsBrowser, PHONE, press, shows, useBrowser } from '../support/browser.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const KEY_FIELD = 'input[type=password]';
const RESULT = '.graphiql-response';

async function enterKey(page, key, remember = false) {
  await page.locator(KEY_FIELD).fill(key);
  await page.getByLabel('Remember it').setChecked(remember);
  await press(page, 'Use this key');
}

async function openBeside(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

/** Replaces the text of one of GraphiQL's panes. Typing would have its brackets closed twice. */
async function paste(page, pane, text) {
  await page.locator(`${pane} .monaco-editor:visible`).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

/** Runs GraphiQL's operation, and gives the request. */
async function run(page) {
  await page.locator('.graphiql-query-editor .view-line').first().waitFor();
  const sent = page.waitForRequest((request) => request.postData()?.includes('IntrospectionQuery') === false);
  await page.locator('.graphiql-top-bar').getByRole('button').first().click();
  return sent;
}

/** Tries an operation in Swagger UI, and gives the status of its answer. */
async function tryOut(page) {
  await press(page, 'Try it out');
  const answer = page.waitForResponse('**/v1/caller');
  await press(page, 'Execute');
  return (await answer).status();
}

describe('the tools beside the console', needsBrowser, () => {
  const service = useService({ DIMKEEPER_API_KEYS: 'admin:secret,read:other' });
  const browse = useBrowser();
  const open = (path, options?) => browse(service.url + path, options);

  test('the console passes its key on to GraphiQL', async () => {
    const d = await dimension(service.as('secret'));
    const page = await open('/', { key: 'secret' });
    await shows(page, d.name);
    await page.getByRole('link', { name: 'GraphiQL' }).click();
    const answer = await page.waitForResponse((response) => response.request().method() === 'POST');
    expect(JSON.stringify(await answer.json())).toContain(`${d.name}_versions`);
  });

  test('GraphiQL asks for a key, and every tab follows one that is forgotten or remembered', async () => {
    const d = await dimension(service.as('secret'));
    const editor = await open('/graphql');
    await enterKey(editor, 'wrong');
    await shows(editor, 'does not know the saved key');
    expect(await accessibilityFaults(editor)).toEqual([]);
    await enterKey(editor, 'secret');
    await run(editor);
    await shows(editor, d.name);

    const away = await openBeside(editor, '/');
    await enterKey(away, 'secret');
    await shows(away, d.name);
    await away.goto('/openapi.json');

    const home = await openBeside(editor, '/graphql');
    await enterKey(home, 'wrong');
    await press(home, 'Forget the saved key');
    await editor.locator(KEY_FIELD).waitFor();
    expect(await editor.content()).not.toContain(d.name);
    await away.goBack();
    await away.locator(KEY_FIELD).waitFor();

    await enterKey(home, 'other', true);
    await shows(away, d.name);
    expect((await run(editor)).headers().authorization).toBe('Bearer other');
  });

  test('GraphiQL keeps every digit, fits a phone, and saves no key', async () => {
    const d = await dimension(service.as('secret'), { attributes: [{ name: 'v', type: 'json' }] });
    const page = await open('/graphql', { key: 'secret', viewport: PHONE });
    await paste(
      page,
      '.graphiql-query-editor',
      `mutation ($rows: [JSON]!) { loadBatch(dimension: "${d.name}", rows: $rows) { id } }`,
    );
    await press(page, 'Show editor tools');
    await paste(
      page,
      '.graphiql-editor-tool',
      '{"rows": [{"id": "a", "v": {"n": 12345678901234567890, /* and */ "x": 0.12345678901234567891,}}]}',
    );
    await page.locator('.graphiql-editor-tool').getByText('Headers', { exact: true }).click();
    await paste(page, '.graphiql-editor-tool', '{"Authorization": "Bearer secret"}');
    await (await run(page)).response();
    await paste(page, '.graphiql-query-editor', `{ ${d.name}_version(key: ["a"]) { attributes { v } } }`);
    await run(page);
    await page.locator(RESULT, { hasText: /12345678901234567890[^]*0\.\s*12345678901234567891/ }).waitFor();
    await press(page, 'Save operation');
    await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
    await page.waitForFunction(() => localStorage.getItem('graphiql:collections')?.includes('_version'));
    expect(await page.locator('body').innerText()).not.toMatch(/transport/i);
    for (const pane of ['.graphiql-query-editor', RESULT]) {
      const { x, width } = await page.locator(pane).boundingBox();
      expect([width > 300, x + width <= PHONE.width]).toEqual([true, true]);
    }
    const stored = await page.evaluate(() => JSON.stringify({ ...localStorage }));
    expect(stored).toContain('graphiql:queries');
    expect(stored).not.toContain('Bearer');
  });

  test('Swagger UI uses the key until it is forgotten', async () => {
    const { paths } = await service.get('/openapi.json');
    const page = await open('/', { viewport: PHONE, colorScheme: 'dark' });
    await enterKey(page, 'secret');
    await page.goto(`/docs#/${paths['/v1/caller'].get.tags[0]}/getCaller`);
    expect(await tryOut(page)).toBe(200);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

    const other = await openBeside(page, '/graphql');
    await enterKey(other, 'wrong');
    await Promise.all([page.waitForEvent('load'), press(other, 'Forget the saved key')]);
    expect(await tryOut(page)).toBe(401);
  });

  test.each(['light', 'dark'])('axe finds no serious fault in either, in %s', async (colorScheme) => {
    const page = await open('/graphql', { key: 'secret', colorScheme, reducedMotion: 'reduce' });
    await page.locator('.mtki').first().waitFor();
    const faults = await accessibilityFaults(page);
    await page.goto('/docs');
    await page.locator('.opblock-post .opblock-summary-control').first().click();
    await page.locator('.responses-table').waitFor();
    expect([...faults, ...(await accessibilityFaults(page))]).toEqual([]);
  });
});
