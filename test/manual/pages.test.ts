import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { limitVariable } from '../../src/config/read-settings.js';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { blocksOf, readProjectFile, ROOT } from '../support/docs.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

test('the tutorial works as it is written, and so does the typed client after it', async () => {
  const run = await shellIn('examples/customer', service);
  const said = [];
  for (const script of blocksOf('docs/tutorial.md', 'sh')) {
    const { code, stdout, stderr } = await run(script);
    expect(code, `${script}\n${stderr}`).toBe(0);
    said.push(stdout);
  }
  const wanted = [
    /credit_limit/,
    /CREATE TABLE/,
    /Portland.*\n.*Austin.*\n.*Austin/,
    /found.*Portland/,
    /found.*Denver[^]*C1.*2024-02-15/,
    /C2.*TEST/,
    /C2,Birch Freight,Leeds/,
  ];
  expect(said).toEqual(wanted.map((pattern) => expect.stringMatching(pattern)));

  const [example] = blocksOf('docs/clients.md', 'js');
  const { surrogateKey } = await service.get('/v1/dimensions/customer/lookup', { key: 'C1', at: '2024-03-01' });
  expect(await run(`cd '${ROOT}'; "$NODE" --input-type=module <<'END'\n${example}END`)).toMatchObject({
    code: 0,
    stdout: `${surrogateKey}\n`,
  });
});

test('the examples of the API work as they are written', async () => {
  const run = await shellIn('examples/customer', service);
  const answer = JSON.stringify(JSON.parse(blocksOf('docs/api.md', 'json')[0]));
  expect(await run(blocksOf('docs/api.md', 'sh')[0])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(answer),
  });
  expect(await service.graphql(blocksOf('docs/api.md', 'graphql')[0])).toMatchObject({
    data: { product_version: { attributes: { price: '9.50' } }, product_versions: { nodes: [{ key: { sku: 'P2' } }] } },
  });
  for (const [i, body] of blocksOf('docs/definitions.md', 'yaml').entries())
    bodyOf(await service.call('PUT', `/v1/dimensions/shown_${i}`, { body, type: 'application/yaml' }), 201);
});

test('the corrections on the page about repair do what it says', async () => {
  const run = await shellIn('examples/hr', service);
  const script = [blocksOf('examples/hr/README.md', 'sh')[0], ...blocksOf('docs/repair.md', 'sh')].join('');
  expect(await run(script)).toMatchObject({ code: 0 });
  const at = (key, day) =>
    service.get('/v1/dimensions/employee/lookup', { key, at: day, include: 'department,salary' });
  expect(await at('E1', '2024-03-06')).toMatchObject({ attributes: { department: 'Sales' } });
  expect(await at('E2', '2023-12-31')).toMatchObject({ attributes: { salary: 56000 } });
  expect(await at('E2', '2024-01-01')).toMatchObject({ attributes: { salary: 55000 } });
  expect(await at('E3', '2024-02-15')).toMatchObject({ status: 'deleted' });
});

test('the renumbered account adds up as its page shows', needsPostgres, async () => {
  const run = await shellIn('examples/accounts', service);
  const [[script], [report], [shown]] = ['sh', 'sql', 'csv'].map((language) => blocksOf('docs/merges.md', language));
  expect(await run(script)).toMatchObject({ code: 0 });
  expect(await run(`psql "$DATABASE_URL" --csv <<'END'\n${report}END`)).toMatchObject({ code: 0, stdout: shown });
});

test('every limit is in the manual, and every link leads to a file', () => {
  for (const limit of Object.keys(new Limits()))
    expect(readProjectFile('docs/operations.md')).toContain(limitVariable(limit));
  for (const page of [
    'README.md',
    ...readdirSync(join(ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]) {
    const targets = [...readProjectFile(page).matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) => target);
    expect(
      targets.filter((target) => !existsSync(join(ROOT, dirname(page), target))),
      page,
    ).toEqual([]);
  }
});
