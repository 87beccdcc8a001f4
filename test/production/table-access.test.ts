import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { createDatabase, needsPostgres } from '../support/database.js';
import { dimension, text } from '../support/dimension.js';
import { pull, sendPull } from '../support/pulling.js';
import { Service } from '../support/service.js';

const quoted = (part) => `"${part.replaceAll('"', '""')}"`;

describe('the tables that may be read', needsPostgres, () => {
  const service = new Service();
  let database, admin, empty;

  async function restart(tables) {
    await service.stop();
    const keys = 'admin:a,write:w,read:r,admin/team/crm_*:team';
    await service.start({
      ...database.env,
      DIMKEEPER_API_KEYS: keys,
      DIMKEEPER_CONNECTION_SELF: database.url,
      DIMKEEPER_TABLES: tables,
    });
    admin = service.as('a');
  }

  /** The status of each way of naming a table. Nothing is kept. */
  async function statusesFor(table, client = admin) {
    const query = { table: `${quoted(table.schema)}.${quoted(table.name)}`, connection: table.connection };
    const shape = { businessKey: [text('id')], attributes: [text('v')] };
    const put = (name, parts) =>
      client.call('PUT', `/v1/dimensions/${name}`, { body: { ...shape, ...parts }, query: { dryRun: true } });
    const answers = [
      await put('crm_new', { source: { table } }),
      await put('crm_new', { sources: { other: { table } } }),
      await put(empty.name, { ...empty.definition, source: { table } }),
      await client.call('POST', `${empty.path}/import`, { query: { ...query, generateKeys: true, dryRun: true } }),
      await client.call('POST', '/v1/suggestions', { query }),
    ];
    return [...new Set(answers.map(({ status }) => status))];
  }

  beforeAll(async () => {
    database = await createDatabase();
    await restart('staging.*,dim.*,pg_catalog.*,dimkeeper.*,mart.sales');
    await service.sql('CREATE SCHEMA staging; CREATE SCHEMA hr; CREATE SCHEMA mart; CREATE SCHEMA "staging.x"');
    for (const name of ['staging.open', 'staging."a""; --.b"', 'hr.pay', 'mart.sales', 'mart.sales_2', '"staging.x".y'])
      await service.sql(`CREATE TABLE ${name} AS SELECT 'a' AS id, 'A' AS v`);
    empty = await dimension(admin, {}, 'crm_empty');
    await dimension(admin, {}, 'payroll');
  });
  afterAll(async () => {
    await service.stop();
    await database?.drop();
  });

  test.for([
    ['staging', 'open'],
    ['staging', 'a"; --.b'],
    ['mart', 'sales'],
  ])('%s.%s is listed', async ([schema, name]) => {
    expect(await statusesFor({ schema, name })).toEqual([200]);
  });

  test.for([
    ['hr', 'pay'],
    ['hr', 'absent'],
    ['mart', 'sales_2'],
    ['staging.x', 'y'],
    ['staging"."open', 'pay'],
    ['pg_catalog', 'pg_authid'],
    ['dimkeeper', 'batches'],
    ['staging', 'x'.repeat(64)],
    ['hr', 'pay', 'self'],
    ['dimkeeper', 'dimensions', 'self'],
    ['staging', 'open', 'unknown'],
    ['staging', 'open', 'constructor'],
  ])('%s.%s is forbidden however it is named', async ([schema, name, connection]) => {
    expect(await statusesFor({ schema, name, connection })).toEqual([403]);
  });

  test('a name is never read as SQL', async () => {
    const d = await dimension(admin, { source: { table: { schema: 'staging', name: 'open" t, hr."pay' } } });
    bodyOf(await sendPull(d), 409, 'table_missing');
  });

  test("a key does not reach another dimension's table or views", async () => {
    for (const name of ['payroll', 'payroll_current'])
      expect(await statusesFor({ schema: 'dim', name }, service.as('team'))).toEqual([403]);
    expect(await statusesFor({ schema: 'staging', name: 'open' }, service.as('team'))).toEqual([200]);
  });

  test('only an admin names a table, and a writer may pull it for as long as it is listed', async () => {
    const table = { schema: 'staging', name: 'open' };
    for (const key of ['r', 'w']) expect(await statusesFor(table, service.as(key))).toEqual([403]);
    const d = await dimension(admin, { source: { table }, sources: { other: { table } } });
    const as = (key) => ({ ...d, client: service.as(key) });
    bodyOf(await sendPull(as('r')), 403);
    bodyOf(await sendPull(as('w'), { table: 'hr.pay' }), 400);
    expect((await pull(as('w')))[0].members.new).toBe(1);

    await restart(undefined);
    expect(await statusesFor(table)).toEqual([403]);
    for (const source of [undefined, 'other']) bodyOf(await sendPull(as('a'), { source }), 403, 'forbidden');
    const { errors } = await admin.graphql(`mutation { pull(dimension: "${d.name}") { batches { id } } }`);
    expect(errors[0].extensions.code).toBe('forbidden');
  });
});
