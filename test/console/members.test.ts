import { describe, expect, test } from 'vitest';
import { follow, needsBrowser, press, shows } from '../support/browser.js';
import { pageText, rowsOf, useConsole } from '../support/console.js';
import { day, dimension, events, text } from '../support/dimension.js';

describe("a member's page", needsBrowser, () => {
  const { admin, open } = useConsole();
  const pageOf = (d, query = 'key=a') => open(`/dimensions/${d.name}/member?${query}`);

  test('gives times that a change of the clocks or a fraction of a second cannot confuse', async () => {
    const d = await events(admin(), { history: { timeZone: 'Europe/Berlin' } });
    const times = ['2024-10-27T00:45:00Z', '2024-10-27T01:15:00Z', '2024-10-27T01:15:00.000025Z'];
    await d.load(times.map((at, i) => ({ id: 'a', v: `v${i}`, at, op: 'U' })));
    const page = await pageOf(d);
    expect((await rowsOf(page, 'Versions')).map((cells) => cells.slice(1, 3))).toEqual([
      ['2024-10-27 02:45:00 UTC+2', '2024-10-27 02:15:00 UTC+1'],
      ['2024-10-27 02:15:00 UTC+1', '2024-10-27 02:15:00.000025 UTC+1'],
      ['2024-10-27 02:15:00.000025 UTC+1', 'open'],
    ]);
    await shows(page, 'Times are in Europe/Berlin.');
  });

  test('tells a null part of a key from the text, and links a key that is all null', async () => {
    const d = await dimension(admin(), {
      businessKey: [text('x', { nullable: true }), text('y', { nullable: true, exact: true })],
    });
    await d.load([
      { x: null, y: null, v: 'neither' },
      { x: 'null', y: null, v: 'word' },
    ]);
    const page = await open(`/dimensions/${d.name}`);
    expect((await rowsOf(page, 'Members')).map(([key]) => key).sort()).toEqual(['"null" · null', 'null · null']);
    await follow(page, 'null · null');
    await shows(page, 'The first version');
    await shows(page, 'neither');
  });

  test('shows a long history whole, with bars that are wide enough to press', async () => {
    const d = await events(admin());
    await d.load(Array.from({ length: 500 }, (_, i) => ({ id: 'a', v: `v${i + 1}`, at: day(i + 1), op: 'U' })));
    const page = await pageOf(d);
    await shows(page, 'Versions 1 to 500 of 500');
    const bars = page.locator('button.bar');
    expect(await bars.last().getAttribute('aria-label')).toMatch(/463–500, from .* to now/);
    await bars.nth(4).click();
    await shows(page, 'Versions 169 to 210 of 500');
    await page.getByRole('button', { name: /versions 201–204/ }).click();
    await page.getByRole('button', { name: /^Version 201,/ }).click();
    await page.getByLabel('At one time').getByText('v201').waitFor();
    await press(page, 'Zoom out');
    await press(page, 'Zoom out');
    const widths = await bars.evaluateAll((all) => all.map(({ offsetWidth }) => offsetWidth));
    expect(Math.min(...widths)).toBeGreaterThanOrEqual(24);

    await shows(page, '201 to 300 of 500');
    expect((await rowsOf(page, 'Versions'))[0][3]).toBe('v v200 → v201');
  });

  test('names a deletion, and lists what a revert has retired', async () => {
    const d = await events(admin());
    const [, mistake] = await d.play('A@1 / B@3 / del@5');
    const { body: revert } = await d.revert(mistake);
    const page = await pageOf(d);
    expect((await rowsOf(page, 'Versions')).map((cells) => cells.slice(1, 4))).toEqual([
      ['2024-01-01', '2024-01-05', 'The first version'],
      ['2024-01-05', 'open', 'deleted'],
    ]);
    expect(await rowsOf(page, 'Retired versions')).toEqual([['2', 'v B', `Batch ${mistake.id}`, `Batch ${revert.id}`]]);
    await shows(page, 'The member was deleted at that time.');
  });

  test('says which source or correction lies behind each value', async () => {
    const attributes = [text('v'), text('w'), text('pay', { fedBy: 'payroll' })];
    const d = await dimension(admin(), { attributes, sources: { payroll: {} } });
    const first = await d.load([{ id: 'a', v: 'A', w: 'wrong' }], { asOf: day(1) });
    const paid = await d.load([{ id: 'a', pay: '100' }], { asOf: day(2), source: 'payroll' });
    const fix = await d.load([{ id: 'a', w: 'right' }], { asOf: day(3), mode: 'correction', label: 'Ticket 7' });
    const page = await pageOf(d);
    await shows(page, 'Corrected in');
    const values = await page.getByLabel('At one time').getByRole('definition').allInnerTexts();
    expect(values.map((each) => each.replace(/\s+/g, ' ').trim())).toEqual([
      `A From Batch ${first.id}`,
      `right Corrected in Batch ${fix.id} Ticket 7`,
      `100 From payroll, in Batch ${paid.id}`,
    ]);
  });

  test('says which of its nulls were erased', async () => {
    const d = await dimension(admin(), { attributes: [text('v'), text('phone')] });
    await d.load([{ id: 'a', v: null, phone: '555' }]);
    await admin().call('POST', `${d.path}/erasures`, { body: { key: 'a', attributes: ['phone'] } });
    await shows(await pageOf(d), 'were erased, and loads pass them over: phone.');
  });

  test("gives timestamps among keys and values on the dimension's clocks too", async () => {
    const d = await dimension(admin(), {
      businessKey: [{ name: 'id', type: 'timestamp' }],
      attributes: [{ name: 'v', type: 'timestamp', previousColumn: 'was' }],
      history: { timeZone: 'Europe/Berlin' },
    });
    await d.snapshot(1, { '2020-01-01T10:00:00Z': '2024-07-01T22:30:00Z' });
    await d.snapshot(2, { '2020-01-01T10:00:00Z': '9999-12-31T23:59:59Z' });
    const [key, before, after] = ['2020-01-01 11:00:00 UTC+1', '2024-07-02 00:30:00 UTC+2', '9999-12-31 23:59:59 UTC'];
    const page = await open(`/dimensions/${d.name}`);
    expect((await rowsOf(page, 'Members'))[0].slice(0, 3)).toEqual([key, after, before]);
    await follow(page, key);
    expect((await rowsOf(page, 'Versions'))[1][3]).toBe(`v ${before} → ${after}`);
    expect(await pageText(page)).not.toMatch(/\dZ/);
  });

  test('brings the version that is chosen on the timeline into the table', async () => {
    const d = await events(admin());
    await d.load(Array.from({ length: 200 }, (_, i) => ({ id: 'a', v: `v${i + 1}`, at: day(i + 1), op: 'U' })));
    const page = await pageOf(d, 'key=a&zoom=170-175');
    const choose = (version) => page.getByRole('button', { name: `Version ${version},` }).click();
    const isInView = async (version) => {
      const row = page.locator('tr[aria-current]', { hasText: `→ v${version}` });
      await row.waitFor();
      const [{ y }, box] = [await row.boundingBox(), await page.getByLabel('Versions, scrollable').boundingBox()];
      expect([y > box.y, y < box.y + box.height]).toEqual([true, true]);
    };
    await choose(172);
    await isInView(172);
    await press(page, 'Previous');
    await shows(page, '1 to 100 of 200');
    await choose(173);
    await isInView(173);
    await page.reload();
    await isInView(173);
  });
});
