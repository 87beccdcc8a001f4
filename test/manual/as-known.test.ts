import { expect, test } from 'vitest';
import { blocksOf } from '../support/docs.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

test('the report of docs/as-known.md changes with a late row, and is the same again as it was known', async () => {
  const run = await shellIn('examples/customer', service);
  const said = [];
  for (const script of blocksOf('docs/as-known.md', 'sh')) {
    const { code, stdout, stderr } = await run(script);
    expect(code, `${script}\n${stderr}`).toBe(0);
    said.push(stdout);
  }
  expect(said).toEqual([
    expect.stringContaining('C1,Acme,Austin'),
    expect.stringContaining('C1,Acme,Denver'),
    'same\n',
  ]);
});
