import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Turns } from '../../src/persistence/turns.js';

test('a task that waits for one dimension leaves its others free', async () => {
  const turns = new Turns();
  let finish;
  const long = turns.take(['b'], 9, () => new Promise((resolve) => (finish = resolve)));
  const both = turns.take(['a', 'b'], 9, () => Promise.resolve('both'));
  await tick();
  expect(await turns.take(['a'], 9, () => Promise.resolve('short'))).toBe('short');
  finish('long');
  expect(await Promise.all([long, both])).toEqual(['long', 'both']);
});

test('tasks of any dimensions all end, and no two share one', () => {
  const tasks = fc.array(fc.tuple(fc.subarray(['a', 'b', 'c', 'd'], { minLength: 1 }), fc.nat(2)), { size: 'medium' });
  const property = fc.asyncProperty(tasks, async (chosen) => {
    const turns = new Turns();
    const running = new Set();
    const run = async (names, ticks) => {
      expect(names.filter((name) => running.has(name))).toEqual([]);
      for (const name of names) running.add(name);
      for (let i = 0; i < ticks; i++) await tick();
      for (const name of names) running.delete(name);
    };
    await Promise.all(chosen.map(([names, ticks]) => turns.take(names, Infinity, () => run(names, ticks))));
  });
  return fc.assert(property, { seed: 3, numRuns: 200 });
});
