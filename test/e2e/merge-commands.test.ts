import { expect, test } from 'vitest';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

const TWO_PARTS = { businessKey: [text('region'), { name: 'id', type: 'integer' }] };
const failure = (pattern) => ({ code: 1, stdout: '', stderr: expect.stringMatching(pattern) });

async function start(parts?) {
  const d = await dimension(service, parts);
  const shell = await shellIn('examples/customer', service);
  const run = (script) => shell(script.replaceAll('$d', d.name));
  const fromFile = (content, flags = '') => run(`dimkeeper merge $d --file - ${flags} <<'END'\n${content}\nEND`);
  const standing = async () =>
    (await service.list(`${d.path}/merges`))
      .map(({ key, into, at, rename }) => `${Object.values(key)} ${Object.values(into)} ${at.slice(0, 10)} ${rename}`)
      .sort();
  return { d, run, fromFile, standing };
}

test('a pair is tried, merged and listed', async () => {
  const { d, run } = await start();
  await d.snapshot(1, { a: 'A', b: 'B' });
  expect((await run('dimkeeper merge $d a --into b --dry-run')).stdout).toMatch(/^Dry run.*, 1 merge\n[^]*1 retired/);
  expect(await d.timeline('a')).toBe('A[1,-)');
  const { stdout } = await run('dimkeeper merge $d a --into b --at 2024-01-03 --rename; dimkeeper merges $d a');
  expect(stdout).toMatch(/applied.*, 1 merge\n[^]*\d+ +a +b +2024-01-03 +rename\n$/);
  expect([await d.timeline('a'), await d.timeline('b')]).toEqual(['A[1,3)', 'B[3,-)']);
  expect(await run('dimkeeper merge $d a')).toEqual(failure(/--into/));
});

test('a file is read as it was saved, and flags fill its empty cells', async () => {
  const { fromFile, standing } = await start();
  const csv = '\ufeffKey;Into;At;Rename;Why\r\n007;b;02.01.2024;yes;x\r\nc;b;31.01.2024;;\r\n\r\nd;b;;;';
  expect(await fromFile(csv, '--at 2024-01-09')).toMatchObject({
    stdout: expect.stringContaining('3 merges'),
    stderr: expect.stringContaining('Why'),
  });
  expect(await standing()).toEqual(['007 b 2024-01-02 true', 'c b 2024-01-31 false', 'd b 2024-01-09 false']);
});

test('a key of several parts comes as arguments, as fields, or as a JSON list or object', async () => {
  const { run, fromFile, standing } = await start(TWO_PARTS);
  await run('dimkeeper merge $d EU 1 --into US 9');
  await fromFile('Key Region,Key ID,Into Region,Into ID\nEU,2,US,9');
  await fromFile('[{ "key": ["EU", 3], "into": { "id": 9, "region": "US" } }]', '--format json');
  expect(await standing()).toEqual([1, 2, 3].map((id) => `EU,${id} US,9 1900-01-01 false`));
  expect(await fromFile('{ "key": ["EU"], "into": ["US", 9] }', '--format ndjson')).toEqual(
    failure(/1 +1 +key .*region, id/),
  );
  expect(await fromFile('key,into\na,b')).toEqual(failure(/key_region, key_id, into_region, into_id/));
});

test('an error names its row, and nothing is merged', async () => {
  const { fromFile, standing } = await start();
  expect(await fromFile('key,into,at\na,b,\nc,,\nd,b,soon')).toEqual(
    failure(/2 +3 +into +missing_key[^]*3 +4 +at +invalid_value/),
  );
  expect(await fromFile('key,into\na,b\nx,y\na,c')).toEqual(failure(/row 3.*merge_conflict/));
  expect(await fromFile('key,into,rename\na,b,no\nc,d,yes')).toEqual(failure(/row 2/));
  expect(await fromFile('key,into')).toEqual(failure(/no pairs/));
  expect(await standing()).toEqual([]);
});

test('GraphQL merges, and lists the merges', async () => {
  const { d } = await start();
  await d.snapshot(1, { a: 'A', b: 'B', c: 'C' });
  const merge = (merges, dryRun?) =>
    service.graphql(
      `mutation ($merges: [NewMerge!]!, $dryRun: Boolean) { merge(dimension: "${d.name}", merges: $merges, dryRun: $dryRun) { status mode } }`,
      { merges, dryRun },
    );
  const pairs = [
    { key: ['a'], into: ['b'], at: day(3), rename: null },
    { key: ['c'], into: ['b'], at: null },
  ];
  expect((await merge(pairs, true)).data.merge.status).toBe('dryRun');
  expect((await merge(pairs)).data.merge).toEqual({ status: 'applied', mode: 'merge' });
  expect([await d.timeline('a'), await d.timeline('c')]).toEqual(['A[1,3)', '']);
  expect((await merge([{ key: ['b'], into: ['a'] }])).errors[0].extensions.code).toBe('merge_conflict');
  const { data } = await service.graphql(
    `{ merges(dimension: "${d.name}", key: ["a"]) { nodes { key into at rename } } }`,
  );
  expect(data.merges.nodes).toEqual([{ key: { id: 'a' }, into: { id: 'b' }, at: day(3), rename: false }]);
});
