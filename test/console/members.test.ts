import { describe, expect, test } from 'vitest';
import { follow, NEEDS_BROWSER, shows } from '../support/browser.js';
import { rowsOf, useConsole } from '../support/console.js';
import { dimension, events, text } from '../support/dimension.js';

describe("a member's page", NEEDS_BROWSER, () => {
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
    const d = await dimension(admin(), { businessKey: ['x', 'y'].map((name) => text(name, { nullable: true })) });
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
});
