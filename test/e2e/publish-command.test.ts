import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { day, dimension } from '../support/dimension.js';
import { blocksOf, ROOT } from '../support/docs.js';
import { openDuckDb } from '../support/duckdb.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';
import { BIN } from '../support/spawn-service.js';

const service = useService();

async function site() {
  const [duck, d] = [await openDuckDb(), await dimension(service)];
  const folder = join(duck.folder, 'published');
  await d.load([{ id: 'a', v: 'A' }], { asOf: day(1) });

  function start(env = {}, name = d.name) {
    const command = ['--import', join(ROOT, 'test/support/stop-at-step.mjs'), BIN, 'publish', name, folder];
    const child = spawn(process.execPath, command, { env: { DIMKEEPER_URL: service.url, ...env } });
    onTestFinished(() => void child.kill('SIGKILL'));
    let stderr = '';
    child.stderr.on('data', (piece) => (stderr += piece));
    const ended = Promise.all([once(child, 'close'), text(child.stdout)]);
    return { child, ended: ended.then(([[code, signal], stdout]) => ({ status: code ?? signal, stdout, stderr })) };
  }

  const publish = (env?, name?) => start(env, name).ended;
  const files = async () => (await readdir(folder)).filter((name) => name.endsWith('.parquet')).sort();
  return { duck, d, folder, start, publish, files };
}

const failure = (pattern) => ({ status: 1, stdout: '', stderr: expect.stringMatching(pattern) });

test('each run adds one file, or none, and numbers go on after a reader has removed them', async () => {
  const { d, folder, publish, files } = await site();
  expect((await publish()).stdout).toMatch(/^Published 2 rows \(all\)/);
  expect((await publish()).stdout).toBe('Nothing has changed.\n');
  await rm(join(folder, (await files())[0]));
  await d.load([{ id: 'b', v: 'B' }]);
  expect((await publish()).stdout).toMatch(/^Published 1 row \(changed\)/);
  expect((await readdir(folder)).sort()).toEqual(['00000002.parquet', '_cursor.json']);
});

test('a run that is killed before any of its steps loses no change, and shows no half file', async () => {
  const { duck, d, folder, publish, files } = await site();
  await publish();
  let step = 0;
  for (let status; status !== 0;) {
    await d.load([{ id: `before${++step}`, v: 'B' }]);
    ({ status } = await publish({ STOP_AT: step, STOP_SIGNAL: 'SIGKILL' }));
    expect([0, 'SIGKILL']).toContain(status);
    await duck.copyFolder(folder, `${d.name}_sk`);
    await d.load([{ id: `after${step}`, v: 'A' }]);
    expect((await publish()).status).toBe(0);
    const published = await duck.query(`SELECT id FROM '${folder}/*.parquet' WHERE id IS NOT NULL`);
    expect(published.flat().sort()).toEqual((await d.versions()).map(({ key }) => key.id).sort());
    expect((await readdir(folder)).sort()).toEqual([...(await files()), '_cursor.json']);
  }
  expect(step).toBeGreaterThan(6);
  expect((await files()).map((name) => parseInt(name))).toEqual((await files()).map((_, i) => i + 1));
});

test('a second run is refused, and one that has stalled for long can do no harm', async () => {
  const { duck, d, folder, start, publish, files } = await site();
  const first = start({ STOP_AT: 3, STOP_SIGNAL: 'SIGSTOP' });
  await once(first.child.stderr, 'data');
  expect(await publish()).toEqual(failure(/Another run is publishing/));

  const claim = (await readdir(folder)).find((name) => name.startsWith('.run'));
  await utimes(join(folder, claim), 0, 0);
  await d.load([{ id: 'b', v: 'B' }]);
  expect((await publish()).status).toBe(0);
  first.child.kill('SIGCONT');
  expect(await first.ended).toEqual(failure(/took over/));
  expect(await duck.query(`SELECT id FROM '${join(folder, ...(await files()))}' ORDER BY id`)).toEqual([
    ['a'],
    ['b'],
    [null],
  ]);
});

test('a folder of another dimension, of a deleted one, or with no cursor is refused', async () => {
  const { d, folder, publish, files } = await site();
  await publish();
  expect(await publish({}, (await dimension(service)).name)).toEqual(failure(`holds the files of ${d.name}`));
  await service.call('DELETE', d.path, { query: { confirm: d.name } });
  await dimension(service, {}, d.name);
  expect(await publish()).toEqual(failure(/not from the past[^]*new folder/));
  await writeFile(join(folder, '_cursor.json'), '{');
  expect(await publish()).toEqual(failure(/damaged/));
  await rm(join(folder, '_cursor.json'));
  expect(await publish()).toEqual(failure(/no _cursor.json/));
  expect(await files()).toEqual(['00000001.parquet']);
});

test('the commands of the manual work, and a name that ends in .parquet gets Parquet', async () => {
  const run = await shellIn('examples/customer', service);
  const { code, stdout, stderr } = await run(`
    { dimkeeper define customer customer.yaml
      dimkeeper load customer snapshots/customers-2024-01-01.csv
      ${blocksOf('docs/publishing.md', 'sh').join('')}
      echo '{"lookups": [{"dimension": "customer", "key": ["id"]}]}' | dimkeeper define-fact sales
      dimkeeper export customer -o versions.parquet
      printf 'id\\nC1\\n' | dimkeeper resolve sales -o sales.parquet
    } >&2
    head -qc 4 published/customer/00000001.parquet versions.parquet sales.parquet; head -c 11 customer.csv`);
  expect([code, stdout], stderr).toEqual([0, 'PAR1PAR1PAR1customer_sk']);
  expect(stderr).toMatch(/4 rows \(all\)\. Cursor: \S+/);
});
