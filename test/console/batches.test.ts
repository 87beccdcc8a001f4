import { describe, expect, test } from 'vitest';
import { needsBrowser } from '../support/browser.js';
import { bodyOf } from '../support/client.js';
import { rowsOf, useConsole } from '../support/console.js';
import { day, dimension, events } from '../support/dimension.js';

describe("a batch's changes", needsBrowser, () => {
  const { admin, open } = useConsole();
  const changesOf = async ({ id }) =>
    (await rowsOf(await open(`/batches/${id}`), 'Changes')).map((cells) => cells.slice(0, 3).join(' | ')).sort();

  test.each([
    ['close', ['b | deleted | From 2024-01-01 to 2024-01-03 v B']],
    ['markDeleted', ['b | deleted | From 2024-01-01 v B']],
    [
      'deletedVersion',
      ['b | deleted | From 2024-01-01 to 2024-01-03 v B', 'b | inserted | From 2024-01-03 deleted v B'],
    ],
  ])('name a deletion under %s, and give the values that the batch wrote', async (onDelete, deletion) => {
    const d = await dimension(admin(), { history: { onDelete } });
    await d.snapshot(1, { a: 'A', b: 'B' });
    const batch = await d.snapshot(3, { a: 'X' });
    await d.snapshot(3, { a: 'Y', b: 'B' });
    expect(await changesOf(batch)).toEqual([
      'a | inserted | From 2024-01-03 v X',
      expect.stringMatching(/^a \| updated \| .*valid_to open → 2024-01-03/),
      ...deletion,
    ]);
  });

  test('call nothing else a deletion', async () => {
    const d = await events(admin());
    const [, , late] = await d.play('A@1 / del@5 / B@3');
    const { body: revert } = await d.revert(late);
    await d.play('A@1 del@2', 'b');
    const body = { merges: [{ key: 'a', into: 'b', at: day(4) }] };
    const merge = bodyOf(await admin().call('POST', `${d.path}/merges`, { body }), 201);
    const words = async (batch) => (await changesOf(batch)).map((row) => row.split(' | ')[1]);
    expect([await words(late), await words(revert), await words(merge)]).toEqual([
      ['inserted', 'updated'],
      ['retired', 'updated'],
      ['updated'],
    ]);
  });
});
