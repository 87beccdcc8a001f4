import { expect, test } from 'vitest';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

test('a suggested definition keeps 007 as text, and loads its file', async () => {
  const run = await shellIn('examples/customer', service);
  const { stdout } = await run(`
    printf 'Agent;Code;Hired;Pay\\na;007;31.01.2024;1,5\\nb;12;01.02.2024;2\\n' | gzip > agents.csv.gz
    dimkeeper suggest agents.csv.gz --key Agent | dimkeeper define agent >&2
    dimkeeper load agent agents.csv.gz >&2
    dimkeeper history agent a --json`);
  expect(Object.values(JSON.parse(stdout).items[0].attributes)).toEqual(['007', '2024-01-31', '1.5']);
});

test('a folder is backfilled by the dates in its names, and not twice', async () => {
  const run = await shellIn('examples/customer', service);
  const load = 'dimkeeper load customer snapshots --mode snapshot --idempotency-key k';
  expect((await run(`dimkeeper define customer customer.yaml; ${load}; ${load}`)).code).toBe(0);
  const batches = await service.list('/v1/dimensions/customer/batches');
  expect(batches.map(({ asOf }) => asOf.slice(0, 10))).toEqual(['2024-07-01', '2024-04-01', '2024-01-01']);
});

test('a backfill loads nothing where a date is impossible or has no year first', async () => {
  const run = await shellIn('examples/customer', service);
  const d = await dimension(service);
  const load = (files) =>
    run(`rm -rf in; for f in ${files}; do mkdir -p in/$(dirname $f); printf 'id,v\\na,%s' $f > in/$f.csv; done
      dimkeeper load ${d.name} in --mode snapshot`);
  const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) });
  expect(await load('2024-01-01 2024-02-31')).toMatchObject(refusal('holds 2024-02-31, which'));
  expect(await load('2024-01-01 15.03.2024')).toMatchObject(refusal('holds no date'));
  expect(await load('2024-01-01/a 2024-01-02/a')).toMatchObject(refusal('--parts'));
  expect(await d.versions()).toEqual([]);
});

test('an export imports again', async () => {
  const run = await shellIn('examples/customer', service);
  const d = await dimension(service);
  await d.snapshot(1, { a: '=A' });
  const copy = await dimension(service, { columns: { surrogateKey: `${d.name}_sk` } });
  expect((await run(`dimkeeper export ${d.name} -o all.xlsx; dimkeeper import ${copy.name} all.xlsx`)).code).toBe(0);
  expect(await copy.versions()).toEqual(await d.versions());
});

test('a failure exits with 1, and says its cause in the words of the command line', async () => {
  const run = await shellIn('examples/customer', service);
  const d = await dimension(service);
  const failure = (pattern) => ({ code: 1, stdout: '', stderr: expect.stringMatching(pattern) });
  expect(await run(`printf 'id,v\\n,A\\n' | dimkeeper load ${d.name}`)).toEqual(
    failure(/missing_key[^]*--max-rejects/),
  );
  expect(await run(`dimkeeper load ${d.name} none.csv`)).toEqual(failure(/none\.csv/));
  expect(await run('dimkeeper history nothing a')).toEqual(failure(/not_found/));
  await d.load([{ id: 'a', v: '\u001b[2J' }]);
  expect((await run(`dimkeeper history ${d.name} a`)).stdout).toMatch(/^[ -~\n]*2J/);
});
