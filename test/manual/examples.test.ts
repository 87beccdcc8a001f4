import { parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { blocksOf, readProjectFile } from '../support/docs.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

/** Runs each script of an example's page, which must print the table that follows it. */
async function follow(folder) {
  const run = await shellIn(folder, service);
  const shown = blocksOf(`${folder}/README.md`, 'csv');
  for (const [i, script] of blocksOf(`${folder}/README.md`, 'sh').entries()) {
    expect(await run(script)).toMatchObject({ code: 0, stdout: expect.stringContaining(shown[i]) });
  }
  return run;
}

test('the HR job gives what its page shows', async () => {
  await follow('examples/hr');
  expect(await service.list('/v1/dimensions/employee/corrections')).toMatchObject([
    { key: { employee_id: 'E1' }, to: null, values: { department: 'Sales' } },
    { key: { employee_id: 'E2' }, values: { department: 'Finance' } },
  ]);
  const [{ batch }] = await service.list('/v1/dimensions/employee/corrections');
  expect(await service.list(`/v1/batches/${batch}/restatements`)).toMatchObject([
    { key: { employee_id: 'E1' }, oldSurrogateKey: '101', newSurrogateKey: '105' },
  ]);
});

test('the star schema gives what its page shows', async () => {
  await follow('examples/star');
  expect(await service.list('/v1/dimensions/shop/restatements')).toMatchObject([
    { key: { shop_id: 'S2' }, newSurrogateKey: '4' },
  ]);
});

test('the night gives what its page shows, and publishes what changed', needsPostgres, async () => {
  const run = await follow('examples/night');
  const last = await run('base64 "$(ls out/*.parquet | sed -n 2p)"');
  const rows = await parquetReadObjects({
    file: new Uint8Array(Buffer.from(last.stdout, 'base64')).buffer,
    compressors,
  });
  expect(rows.map(({ city }) => city).sort()).toEqual(['Austin', 'Portland', 'Pune']);
});

test.for([
  ['datastage', '13,C1,Denver,555-0100,2024-01-01,2099-12-31,Y'],
  ['kettle', '13,C1,Denver,555-0100,2024-01-01 00:00:00,2199-12-31 23:59:59.999,3'],
  ['ssis', '13,C1,Denver,555-0100,2024-01-01 00:00:00,,0'],
  ['jet', '13,C1,Denver,555-0100,2024-01-01 00:00:00,9999-12-31 00:00:00,1,0'],
  ['dbt', /^[\da-f]{32},C1,Denver,555-0100,2024-01-01 00:00:00,,\d{4}-/],
])('the definition for %s gives that tool’s table, and carries it on', async ([tool, added]) => {
  const path = `/v1/dimensions/${tool}`;
  const csv = readProjectFile(`examples/migrating/${tool}.csv`);
  const [header, ...rows] = csv.trim().split('\n');
  async function table() {
    const names = header.split(',').map((name) => `"${name}"`);
    const stored = await service.sql(`SELECT ${names} FROM dim.${tool} WHERE ${names[1]} = 'C1' ORDER BY ${names[4]}`);
    return stored.map(([key, ...rest]) => [key.replaceAll('-', ''), ...rest].join().replaceAll('+00', ''));
  }
  bodyOf(
    await service.call('PUT', path, {
      body: readProjectFile(`examples/migrating/${tool}.yaml`),
      type: 'application/yaml',
    }),
    201,
  );
  const columns = await service.sql(
    "SELECT column_name FROM information_schema.columns WHERE table_schema = 'dim' AND table_name = $1",
    [tool],
  );
  expect(columns.flat().sort()).toEqual([...header.split(','), 'dk_member'].sort());

  bodyOf(await service.call('POST', `${path}/import`, { body: csv, type: 'text/csv' }), 201);
  expect(await table()).toEqual(rows.filter((row) => row.includes('C1')));
  const next = {
    body: [{ cust_id: 'C1', city: 'Denver', phone: '555-0100', updated_at: '2024-01-01' }],
    query: { asOf: '2024-01-01' },
  };
  bodyOf(await service.call('POST', `${path}/batches`, next), 201);
  expect((await table())[2]).toMatch(added);
  expect((await service.get(`${path}/verify`)).problems).toEqual([]);
});
