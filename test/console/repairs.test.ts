import { describe, expect, test } from 'vitest';
import { follow, needsBrowser, press, shows } from '../support/browser.js';
import { field, rowsOf, useConsole } from '../support/console.js';
import { dimension, events, text } from '../support/dimension.js';
import { startProxy } from '../support/proxy.js';

describe('repairing a member in the console', needsBrowser, () => {
  const { service, admin, open } = useConsole();
  const pageOf = (d, query = 'key=a') => open(`/dimensions/${d.name}/member?${query}`, { key: 'write-key' });

  test('corrects one value of the version that the timeline has chosen, for a reason', async () => {
    const d = await events(admin(), { attributes: [text('v'), text('w')] });
    await d.play('A,p@1 B,p@3 C,q@5');
    const page = await pageOf(d);
    await page.getByRole('button', { name: /^Version 2,/ }).click();
    await page.getByRole('button', { name: /^Version 2,/, pressed: true }).waitFor();
    await press(page, 'Correct…');
    await field(page, 'Value of v').fill('X');
    await press(page, 'Preview');
    expect(await field(page, 'Reason').evaluate((input) => input === document.activeElement)).toBe(true);
    await page.keyboard.type('Ticket 7\n');
    expect(await rowsOf(page, 'Changed')).toEqual([['a', 'From 2024-01-03 to 2024-01-05 v B → X']]);
    expect(await d.timeline()).toBe('A,p[1,3) B,p[3,5) C,q[5,-)');
    await press(page, 'Apply the correction');
    expect(await rowsOf(page, 'Corrections')).toEqual([
      ['2024-01-03', '2024-01-05', 'v X', expect.stringMatching(/Ticket 7$/)],
    ]);
    expect(await d.timeline()).toBe('A,p[1,3) X,p[3,5) C,q[5,-)');
  });

  test('takes back a deletion', async () => {
    const d = await events(admin());
    await d.play('A@1 del@3 A@5');
    const page = await pageOf(d, 'key=a&at=2024-01-04');
    await shows(page, 'The member was deleted at that time.');
    await press(page, 'Correct…');
    await field(page, 'The member').selectOption('It existed');
    await field(page, 'Reason').fill('A cut-off extract');
    await press(page, 'Preview');
    await press(page, 'Apply the correction');
    await rowsOf(page, 'Corrections');
    expect(await d.timeline()).toBe('A[1,-)');
  });

  test('sends numbers and JSON with every digit, whatever the decimal mark of the source', async () => {
    const attributes = [{ name: 'n', type: 'decimal' }, { name: 'j', type: 'json' }, text('v')];
    const d = await dimension(admin(), { attributes, source: { decimalMark: ',' } });
    await d.load([{ id: 'a', n: 1, j: null, v: 'two\nlines' }], { asOf: '2024-01-01' });
    const page = await pageOf(d);
    await press(page, 'Correct…');
    await field(page, 'Value of n').fill('1.234');
    await field(page, 'Value of j').fill('{"n":12345678901234567890}');
    await field(page, 'v').check();
    await field(page, 'Reason').fill('Digits');
    await press(page, 'Preview');
    await press(page, 'Apply the correction');
    await rowsOf(page, 'Corrections');
    expect(String((await admin().call('GET', `${d.path}/versions`)).bytes)).toContain(
      '{"n":"1.234","j":{"n":12345678901234567890},"v":"two\\nlines"}',
    );
  });

  test('merges a member into another, and warns of a key that nobody has', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'Acme', b: 'Acme Ltd' });
    const page = await pageOf(d);
    await press(page, 'Merge…');
    await field(page, 'Into id').fill('bb');
    await field(page, 'What happened').selectOption('The two became one');
    await field(page, 'From').fill('2024-01-05');
    await field(page, 'Reason').fill('Bought');
    await press(page, 'Preview');
    await shows(page, 'No member has the key bb yet.');
    await field(page, 'Into id').fill('b');
    await press(page, 'Preview');
    await shows(page, 'It goes into b');
    await press(page, 'Merge');

    expect(await rowsOf(page, 'Merges')).toEqual([
      ['2024-01-05', 'a is merged into b', expect.stringMatching(/^Batch/)],
    ]);
    expect((await rowsOf(page, 'Versions')).at(-1).slice(1, 4)).toEqual(['2024-01-05', 'open', 'merged']);
    await shows(page, 'A merge leads this key to b');
    await follow(page, 'b');
    await page.getByRole('heading', { name: 'b', exact: true }).waitFor();
    expect(await d.timeline()).toBe('Acme[1,5)');
  });

  test('makes one correction, though its answer is lost', async () => {
    const [d, proxy] = [await events(admin()), await startProxy(service.url)];
    await d.play('A@1');
    const page = await open(`/dimensions/${d.name}/member?key=a`, { origin: proxy.origin });
    await press(page, 'Correct…');
    await field(page, 'Value of v').fill('X');
    await field(page, 'Reason').fill('Once');
    await press(page, 'Preview');
    await shows(page, 'What would change');
    proxy.rule = ({ method }) => method === 'POST' && proxy.struck === 0 && 'lose';
    await press(page, 'Apply the correction');
    await shows(page, 'answered with status 504');
    await press(page, 'Apply the correction');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await admin().list(`${d.path}/corrections`)).toHaveLength(1);
  });

  test('corrects a first version from midnight of the day that is picked', async () => {
    const d = await dimension(admin(), { history: { timeZone: 'America/New_York', firstVersionFrom: 'startOfTime' } });
    await d.snapshot(1, { a: 'A' });
    const page = await pageOf(d);
    await press(page, 'Correct…');
    await shows(page, 'The start of time');
    await field(page, 'From').fill('2024-03-01');
    await field(page, 'Value of v').fill('X');
    await field(page, 'Reason').fill('Moved');
    await press(page, 'Preview');
    expect(await rowsOf(page, 'Changed')).toEqual([['a', 'From 2024-03-01 v A → X']]);
  });

  test('keeps an edited time in the second of two hours that the clocks repeat', async () => {
    const d = await dimension(admin(), { history: { timeZone: 'America/New_York', firstVersionFrom: 'observed' } });
    await d.load([{ id: 'a', v: 'A' }], { asOf: '2024-11-03T06:30:00Z' });
    const page = await pageOf(d);
    await press(page, 'Correct…');
    await page.getByLabel('From: time of day').fill('01:45:10');
    await shows(page, '2024-11-03 01:45:10 UTC-5');
  });

  test('sends no mistyped JSON as text', async () => {
    const d = await dimension(admin(), { attributes: [{ name: 'j', type: 'json' }] });
    await d.load([{ id: 'a', j: { n: 1 } }], { asOf: '2024-01-01' });
    const page = await pageOf(d);
    await press(page, 'Correct…');
    await field(page, 'Value of j').fill('{n: 2}');
    await field(page, 'Reason').fill('Typed');
    await press(page, 'Preview');
    expect(await page.evaluate(() => document.activeElement.validationMessage)).toMatch(/^This is not JSON/);
  });

  test('refuses a correction or a merge in the words of its form', async () => {
    const d = await dimension(admin(), { attributes: [{ name: 'born', type: 'date' }] });
    await d.load([{ id: 'a', born: '2000-01-01' }], { asOf: '2024-01-01' });
    const page = await pageOf(d);
    const refusal = async (words) => {
      await press(page, 'Preview');
      await shows(page, words);
      expect(await page.getByRole('alert').innerText()).not.toMatch(/_|\[|Date order/);
    };
    await press(page, 'Correct…');
    await field(page, 'Reason').fill('Wrong');
    await refusal('Tick a value');
    await field(page, 'Value of born').fill('01/02/2000');
    await refusal('Write a date as 2024-03-15');
    await field(page, 'Value of born').fill('2000-02-01');
    await field(page, 'From').fill('2024-02-01');
    await field(page, 'It holds').selectOption('Until a time');
    await field(page, 'Until').fill('2024-01-15');
    await refusal('In “Until”');
    await press(page, 'Close');
    await press(page, 'Merge…');
    await field(page, 'Into id').fill('a');
    await field(page, 'Reason').fill('Wrong');
    await refusal('It names one member twice');
  });

  test('asks before Escape discards what was typed', async () => {
    const d = await events(admin());
    await d.play('A@1');
    const page = await pageOf(d);
    await press(page, 'Correct…');
    await page.keyboard.press('Escape');
    await press(page, 'Correct…');
    await field(page, 'Value of v').fill('X');
    await Promise.all([
      page.waitForEvent('dialog').then((question) => question.dismiss()),
      page.keyboard.press('Escape'),
    ]);
    expect(await field(page, 'Value of v').inputValue()).toBe('X');
  });
});
