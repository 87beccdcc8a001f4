import { strFromU8, unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { follow, needsBrowser, PHONE, press, shows } from '../support/browser.js';
import { field, pageText, rowsOf, useConsole } from '../support/console.js';
import { day, dimension, text } from '../support/dimension.js';

const keysOf = async (page, table = 'Members') => (await rowsOf(page, table)).map(([key]) => key);
const numbered = (count, value) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${String(i).padStart(3, '0')}`, value]));

describe("a dimension's table and diff", needsBrowser, () => {
  const { admin, open } = useConsole();

  test('show at a past time only the members that the source then had', async () => {
    const d = await dimension(admin(), { history: { firstVersionFrom: 'startOfTime' } });
    await d.snapshot(1, { a: 'A' });
    await d.snapshot(9, { a: 'A', b: 'B' });
    const page = await open(`/dimensions/${d.name}?at=2024-01-05&from=2024-01-05`);
    expect(await keysOf(page)).toEqual(['a']);
    await follow(page, 'Diff');
    expect(await rowsOf(page, 'Differences')).toEqual([['b', 'added', 'v B']]);
  });

  test('keep the page, the date and the search through a member, other tabs and a reload', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { ...numbered(120, 'wanted'), a: 'other' });
    const page = await open(`/dimensions/${d.name}`);
    await field(page, 'As of').fill('2024-01-02');
    await field(page, 'Search').fill('wanted');
    await page.waitForURL(/search=wanted/);
    await rowsOf(page, 'Members');
    const turn = (name) => page.getByLabel('Pages of members').getByRole('button', { name }).click();
    await turn('Next');
    await shows(page, 'm099');
    await turn('Next');

    const isAsLeft = async () => {
      await shows(page, '101 to 120');
      expect((await keysOf(page))[0]).toBe('m100');
      expect([await field(page, 'As of').inputValue(), await field(page, 'Search').inputValue()]).toEqual([
        '2024-01-02',
        'wanted',
      ]);
    };
    await follow(page, 'm110');
    await page.goBack();
    await isAsLeft();
    await follow(page, 'm110');
    await follow(page, d.name);
    await isAsLeft();
    await follow(page, 'Batches');
    await follow(page, 'Table');
    await page.reload();
    await isAsLeft();

    await turn('Previous');
    expect((await keysOf(page))[0]).toBe('m050');
    await field(page, 'As of').fill('2024-01-03');
    expect((await keysOf(page))[0]).toBe('m000');
  });

  test('find a deleted member, and one whose batch was reverted', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { gone: 'lost', stays: 'here' });
    await d.snapshot(2, { stays: 'here' });
    await d.revert(await d.load([{ id: 'undone', v: 'lost' }], { asOf: day(3) }));
    const page = await open(`/dimensions/${d.name}?search=lost`);
    expect(await keysOf(page, 'Other matches')).toEqual(['gone', 'undone retired']);
  });

  test('keep the key and the headings in view, and let columns be chosen', async () => {
    const names = Array.from({ length: 60 }, (_, i) => `column_${i}`);
    const d = await dimension(admin(), { attributes: names.map((name) => text(name)) });
    const rows = Object.keys(numbered(50, '')).map((id) => ({ id, ...Object.fromEntries(names.map((n) => [n, n])) }));
    await d.load(rows, { asOf: day(1) });
    await d.load([{ ...rows[0], column_59: 'changed' }], { asOf: day(5) });
    const page = await open(`/dimensions/${d.name}?from=2024-01-02`, { viewport: PHONE });
    const box = page.getByRole('group', { name: 'Members, scrollable' });
    await box.evaluate((element) => element.scrollTo(1e6, 1e6));
    const [frame, key, heading] = await Promise.all(
      [box, box.getByText('m049'), box.getByText('Valid to')].map((each) => each.boundingBox()),
    );
    expect(key.x).toBeGreaterThan(frame.x);
    expect(heading.y).toBeGreaterThanOrEqual(frame.y);

    await press(page, 'Columns');
    await press(page, 'None');
    await field(page, 'column_59').check();
    await page.keyboard.press('Escape');
    expect((await rowsOf(page, 'Members'))[0]).toEqual(['m000', 'changed', '2', '2024-01-05', 'open']);

    await follow(page, 'Diff');
    const change = await page.locator('ins').boundingBox();
    expect(change.x + change.width).toBeLessThan(PHONE.width);
  });

  test('download whole, as they are shown', async () => {
    const d = await dimension(admin(), { attributes: [text('v'), text('secret')] });
    const rows = Object.keys(numbered(70, '')).map((id) => ({ id, v: '=wanted', secret: 'hidden' }));
    await d.load([...rows, { id: 'other', v: 'x', secret: 'y' }], { asOf: day(1) });
    await d.load([{ ...rows[0], v: 'later' }], { asOf: day(5) });
    const page = await open(`/dimensions/${d.name}?at=2024-01-02&search=wanted&hide=secret&from=2024-01-02`, {
      key: 'read-key',
    });
    const saved = async (button) => {
      const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
      return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
    };
    const { name, bytes } = await saved('Download CSV');
    const lines = String(bytes).trim().split(/\r?\n/);
    expect([name, lines.length]).toEqual([`${d.name}-2024-01-02.csv`, 71]);
    expect(lines[1]).toContain("m000,'=wanted,");
    expect(String(bytes)).not.toMatch(/secret|hidden/);

    await follow(page, 'Diff');
    const book = await saved('Download workbook');
    expect(book.name).toBe(`${d.name}-diff-2024-01-02.xlsx`);
    const xml = Object.values(unzipSync(book.bytes))
      .map((part) => strFromU8(part))
      .join();
    expect(xml).toMatch(/after_v.*later/s);
    expect(xml).not.toMatch(/after_secret|m001/);
  });

  test('show what was known after a batch, and so does a member that is opened from them', async () => {
    const d = await dimension(admin());
    const first = await d.snapshot(1, { a: 'believed' });
    await d.snapshot(1, { a: 'mended' });
    const page = await open(`/batches/${first.id}`);
    await follow(page, 'See it as known then');
    await shows(page, 'This is what was known after');
    await field(page, 'As of').fill('2024-01-02');
    expect((await rowsOf(page, 'Members'))[0][1]).toBe('believed');
    await follow(page, 'a');
    await page.getByLabel('At one time').getByText('believed').waitFor();
    expect(await page.getByRole('button', { name: 'Correct…' }).count()).toBe(0);
    await field(page, 'As known').selectOption('Now');
    await page.getByLabel('At one time').getByText('mended').waitFor();
  });

  test('agree with the bar of the chart that opens them', async () => {
    const d = await dimension(admin(), { history: { firstVersionFrom: 'startOfTime' } });
    await d.snapshot(200, { a: 'A', back: 'B', fresh: 'F' });
    await d.snapshot(1, { a: 'A', back: 'B' });
    await d.snapshot(40, { a: 'A' });
    await d.snapshot(190, { a: 'other', brief: 'X' });
    const page = await open(`/dimensions/${d.name}`);
    await follow(page, 'Jul 2024: 2 added, 0 changed, 0 deleted');
    expect((await rowsOf(page, 'Differences')).map((cells) => cells.slice(0, 2).join(' '))).toEqual([
      'back added',
      'fresh added',
    ]);
  });

  test('show where long keys, values and labels differ, and spaces that would not be seen', async () => {
    const d = await dimension(admin(), { attributes: [text('v', { exact: true })] });
    const [long, label] = ['x'.repeat(400), 'the nightly extract of all customers, part'];
    await d.snapshot(1, { a: 'a b', b: 'a b', c: 'a b', [`${long}1`]: `${long}old` }, { label: `${label} 1` });
    await d.snapshot(3, { a: 'a  b', b: 'a b ', c: 'a\u00a0b', [`${long}1`]: `${long}new` }, { label: `${label} 2` });
    const page = await open(`/dimensions/${d.name}/diff?from=2024-01-02`);
    expect((await keysOf(page, 'Differences'))[3]).toBe(`${long}1`);
    const lead = `…${'x'.repeat(40)}`;
    expect(await page.locator('del').last().innerText()).toBe(`${lead}old`);
    expect(await page.locator('ins').allInnerTexts()).toEqual(['"a  b"', '"a b "', '"a\\u00a0b"', `${lead}new`]);
    await field(page, 'As known').getByText(`${label} 2`).waitFor({ state: 'attached' });

    const isCut = (text) =>
      page
        .getByText(text)
        .first()
        .evaluate((box) => box.scrollWidth > box.clientWidth);
    expect(await isCut(`${long}1`)).toBe(false);
    await follow(page, 'Batches');
    await rowsOf(page, 'Batches');
    expect(await isCut(`${label} 2`)).toBe(false);
  });

  test('show the deletions of a dimension that only marks them', async () => {
    const d = await dimension(admin(), { history: { onDelete: 'markDeleted' } });
    await d.snapshot(1, { gone: 'A', stays: 'B' });
    await d.snapshot(5, { stays: 'B' });
    const page = await open(`/dimensions/${d.name}/diff?from=2024-01-02`);
    await page.getByRole('link', { name: '5 Jan 2024: 0 added, 0 changed, 1 deleted' }).waitFor();
    await shows(page, 'A deletion here only marks a version');
    expect(await keysOf(page, 'Marked deleted')).toEqual(['gone deleted']);
  });

  test('as known after the latest batch leave out members that were first seen later, and else say so', async () => {
    const d = await dimension(admin(), { history: { firstVersionFrom: 'startOfTime' } });
    await d.snapshot(1, { a: 'A' });
    const earlier = await d.snapshot(8, { a: 'A', b: 'B' });
    const latest = await d.snapshot(9, { a: 'A', b: 'B', c: 'C' });
    const page = await open(`/dimensions/${d.name}?at=2024-01-05&knownAfter=${latest.id}`);
    expect(await keysOf(page)).toEqual(['a']);
    expect(await pageText(page)).not.toContain('first seen later');
    await field(page, 'As known').selectOption(earlier.id);
    await shows(page, 'also lists members that were first seen later');
    expect(await keysOf(page)).toEqual(['a', 'b']);
  });

  test('follow a quick batch from elsewhere, and so does a member', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, { a: 'first' });
    const page = await open('/');
    const watched = () => page.waitForResponse(/batches\?limit=5$/);
    await Promise.all([watched(), page.goto(`/dimensions/${d.name}`)]);
    await shows(page, 'first');
    await d.snapshot(2, { a: 'second' });
    await shows(page, 'second');
    await Promise.all([watched(), follow(page, 'a')]);
    await rowsOf(page, 'Versions');
    await d.snapshot(3, { a: 'third' });
    await shows(page, 'third');
  });

  test('warn of a diff that runs backwards', async () => {
    const d = await dimension(admin(), { history: { timeZone: 'Europe/Berlin' } });
    await d.snapshot(3, { a: 'A' });
    const page = await open(`/dimensions/${d.name}/diff?from=2024-01-05&to=2024-01-02`);
    await shows(page, 'From is after To');
    expect(await rowsOf(page, 'Differences')).toEqual([['a', 'removed', 'v A']]);
    await page.goto(`/dimensions/${d.name}/diff?from=2024-01-05&to=2024-01-04T23:30:00Z`);
    await shows(page, 'No differences');
    expect(await pageText(page)).not.toContain('From is after To');
  });

  test('offer the first page where a shared link has no way to the one before', async () => {
    const d = await dimension(admin());
    await d.snapshot(1, numbered(120, 'A'));
    const page = await open(`/dimensions/${d.name}`);
    await press(page, 'Next');
    await shows(page, 'm099');
    await press(page, 'Next');
    await shows(page, 'm119');
    const { pathname, search } = new URL(page.url());
    const shared = await open(pathname + search);
    await press(shared, 'First page');
    await shows(shared, 'm000');
  });
});
