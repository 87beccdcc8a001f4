import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { BUDGET_BYTES, openAccount, reserve, settle } from '../../src/facts/resolving/index-budget.js';

const BUILT = new URL('../../dist/src/facts/resolving/index-budget.js', import.meta.url).href;

test("a thread's indexes count against the whole process, until its account is settled", async () => {
  const [theirs, ours] = [openAccount(), openAccount()];
  const script = `const { workerData: [url, account, bytes] } = require('node:worker_threads');
    import(url).then(({ reserve }) => reserve(account, bytes));`;
  await once(new Worker(script, { eval: true, workerData: [BUILT, theirs, BUDGET_BYTES - 10] }), 'exit');
  expect([reserve(ours, 11), reserve(ours, 10)]).toEqual([false, true]);
  settle(theirs);
  settle(theirs);
  expect([reserve(ours, BUDGET_BYTES - 9), reserve(ours, BUDGET_BYTES - 10)]).toEqual([false, true]);
});
