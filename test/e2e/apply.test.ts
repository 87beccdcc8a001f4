import { expect, test } from 'vitest';
import { dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

const keyed = (attributes, more?) => JSON.stringify({ businessKey: [text('id')], attributes, ...more });
const referring = (...targets) => keyed(targets.map((target) => text(`to_${target}`, { references: target })));
const lookingIn = (name, more?) => JSON.stringify({ lookups: [{ dimension: name, key: ['id'], ...more }] });
const registered = async () =>
  (await service.list('/v1/dimensions')).map(({ name, revision }) => `${name} ${revision}`);

/** Writes the files into a new folder, and applies it. */
async function apply(files, flags = '') {
  const run = await shellIn('examples/customer', service);
  const writes = Object.entries(files).map(
    ([name, content]) => `echo ${Buffer.from(content).toString('base64')} | base64 -d > defs/${name};`,
  );
  return run(`mkdir -p defs/old.yaml; ${writes.join('')} dimkeeper apply defs ${flags}`);
}

test('a folder is registered in the order of its references, circles included, and only once', async () => {
  await dimension(service, {}, 'earlier');
  const files = {
    'a_sales.json': lookingIn('shop'),
    'boss.json': `\ufeff${referring('boss', 'shop')}`,
    'shop.yml': referring('boss', 'zone', 'earlier'),
    'zone.yaml': '\ufeffbusinessKey:\r\n  - { name: id, type: text }\r\nattributes:\r\n  - { name: v, type: text }\r\n',
    'README.md': '# Ours',
    '.prettierrc.json': '{}',
  };
  expect(await apply(files, '--check')).toMatchObject({ code: 2, stdout: expect.stringContaining('4 to create') });
  expect(await registered()).toEqual(['earlier 1']);

  expect(await apply(files)).toMatchObject({ code: 0, stdout: expect.stringContaining('4 created') });
  const after = ['boss 1', 'earlier 1', 'shop 2', 'zone 1'];
  expect(await registered()).toEqual(after);
  const { attributes } = await service.get('/v1/dimensions/shop');
  expect(attributes.map(({ references }) => references)).toEqual(['boss', 'zone', 'earlier']);
  expect(await apply(files)).toMatchObject({ code: 0, stdout: '0 created, 0 changed, 4 unchanged.\n' });
  expect(await registered()).toEqual(after);

  const spelt = {
    'shop.json': JSON.stringify(await service.get('/v1/dimensions/shop')),
    'a_sales.json': JSON.stringify(await service.get('/v1/facts/a_sales')),
  };
  expect(await apply(spelt, '--check')).toMatchObject({ code: 0, stdout: '0 to create, 0 to change, 2 unchanged.\n' });
});

test('--check words each difference, and a change that needs a seal waits for --seal', async () => {
  const d = await dimension(service, {}, 'item');
  await d.load([{ id: 'a', v: 'A' }]);
  await service.call('PUT', '/v1/facts/orders', { body: JSON.parse(lookingIn('item')) });
  const files = {
    'added.json': keyed([text('v')]),
    'item.json': keyed([text('v', { scd: 'type1' }), text('w')], { history: d.definition.history }),
    'orders.json': lookingIn('item', { include: { x: 'w', a: 'v' } }),
  };
  const { code, stdout } = await apply(files, '--check');
  expect(code).toBe(2);
  expect(stdout).toMatch(
    /item would be changed\n.*scd changes from "type2" to "type1" \(needs --seal.*\n.*"w" is added/,
  );
  expect(stdout).toContain('lookups[0].include changes from {} to {"x":"w","a":"v"}');

  const before = await registered();
  expect(await apply(files)).toMatchObject({ code: 1, stderr: expect.stringMatching(/defs\/item\.json[^]*--seal/) });
  expect(await registered()).toEqual(before);
  const { items } = JSON.parse((await apply(files, '--seal --json')).stdout);
  expect(items.map(({ outcome }) => outcome)).toEqual(['created', 'changed', 'changed']);
  expect((await apply(files, '--check')).code).toBe(0);
});

test.each([
  [{ 'z.yaml': 'a: [' }, /defs\/z\.yaml: .*not valid YAML/],
  [{ 'z.yaml': Buffer.from([0xff, 0xfe]) }, /defs\/z\.yaml: .*UTF-8/],
  [{ 'fine.yml': '' }, /fine\.json and defs\/fine\.yml both define/],
  [{ 'z.json': referring('nowhere') }, /defs\/z\.json: .*"nowhere" is not a registered/],
  [{ 'z.json': lookingIn('fine', { include: { x: 'y' } }) }, /defs\/z\.json: .*no attribute of fine/],
  [{ 'z.json': keyed([text('v')], { table: { name: 'fine_current' } }) }, /z\.json both need the name/],
  [
    { 'z.json': keyed([text('v', { references: 'fine' })], { surrogateKeys: { sequence: 'public.none' } }) },
    /defs\/z\.json: .*does not exist/,
  ],
])('a fault names its file, and nothing is applied: %#', async (files, message) => {
  const before = await registered();
  const outcome = await apply({ 'fine.json': keyed([text('v')]), ...files });
  expect(outcome).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(await registered()).toEqual(before);
});
