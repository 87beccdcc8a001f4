import { expect, test } from 'vitest';
import { installation, needsPostgresPrograms } from '../support/database.js';
import { dimension } from '../support/dimension.js';
import { blocksOf } from '../support/docs.js';
import { useService } from '../support/service.js';
import { shellIn } from '../support/shell.js';

const service = useService();

const NIL = '00000000-0000-0000-0000-000000000000';
const compiled = (model, orders, table) => model.replace(/{{ ref.*?}}/, orders).replace(/{{ source.*?}}/, table);

/** C1 moved, C2 left the source in 2023, and C3 leaves it after the move to Dimkeeper. */
function snapshotTable(hardDeletes) {
  const rows = [
    "('C1', 'Portland', '2020-01-01', '2020-01-01', '2022-06-01', 'False')",
    "('C1', 'Austin', '2022-06-01', '2022-06-01', NULL, 'False')",
    `('C2', 'Leeds', '2020-01-01', '2020-01-01', ${hardDeletes === 'ignore' ? 'NULL' : "'2023-01-01'"}, 'False')`,
    ...(hardDeletes === 'new_record' ? ["('C2', 'Leeds', '2020-01-01', '2023-01-01', NULL, 'True')"] : []),
    "('C3', 'Oslo', '2020-01-01', '2020-01-01', NULL, 'False')",
    "('C4', 'Rome', '2020-01-01', '2020-01-01', NULL, 'False')",
  ];
  return `SELECT cust_id, city, '555-0100' AS phone, stamp::timestamp AS updated_at, md5(cust_id || '|' || opened) AS dbt_scd_id,
      opened::timestamp AS dbt_updated_at, opened::timestamp AS dbt_valid_from, closed::timestamp AS dbt_valid_to
      ${hardDeletes === 'new_record' ? ', deleted AS dbt_is_deleted' : ''}
    FROM (VALUES ${rows}) AS rows (cust_id, city, stamp, opened, closed, deleted)`;
}

test.for([
  ['ignore', 'ignore', 'found', 6],
  ['invalidate', 'close', 'deleted', 6],
  ['new_record', 'deletedVersion', 'deleted', 8],
])(
  'the guide takes over a snapshot with hard_deletes: %s',
  needsPostgresPrograms,
  async ([hardDeletes, onDelete, gone, versions]) => {
    const name = `customer_${hardDeletes}`;
    for (const statement of [
      'DROP SCHEMA IF EXISTS snapshots, analytics CASCADE',
      'DROP TABLE IF EXISTS sales',
      'CREATE SCHEMA snapshots',
      'CREATE SCHEMA analytics',
      `CREATE TABLE snapshots.customer AS ${snapshotTable(hardDeletes)}`,
      'CREATE TABLE sales AS SELECT dbt_scd_id AS customer_sk FROM snapshots.customer',
      `CREATE VIEW analytics.stg_customers (cust_id, city, phone, updated_at) AS
      VALUES ('C1', 'Denver', '555-0100', timestamp '2024-01-01'), ('C4', 'Rome', '555-0100', '2020-01-01')`,
    ])
      await service.sql(statement);

    const run = await shellIn('examples/migrating', service);
    const script = blocksOf('docs/migrating.md', 'sh').find((block) => block.includes('dbt.yaml'));
    const { code, stderr } = await run(`psql() { '${installation.bin}/psql' -X '${service.databaseUrl}' "$@"; }
    sed -i 's/onDelete: .*/onDelete: ${onDelete}/' dbt.yaml
    ${script.replaceAll(' customer ', ` ${name} `)}`);
    expect(code, stderr).toBe(0);

    const path = `/v1/dimensions/${name}`;
    const status = async (key, at?) => (await service.get(`${path}/lookup`, { key, ...(at && { at }) })).status;
    expect([await status('C2', '2022-01-01'), await status('C3', '2024-01-01'), await status('C4')]).toEqual([
      'found',
      'found',
      'found',
    ]);
    expect([await status('C2', '2023-06-01'), await status('C2'), await status('C3')]).toEqual([gone, gone, gone]);
    expect(await service.list(`${path}/versions`)).toHaveLength(versions);
    expect((await service.get(`${path}/verify`)).problems).toEqual([]);

    const [cast, model] = blocksOf('docs/migrating.md', 'sql').filter((block) => /uuid|dbt_/.test(block));
    await service.sql(cast);
    await service.sql(`ALTER TABLE sales ADD FOREIGN KEY (customer_sk) REFERENCES dim.${name}`);
    const orders = `(SELECT * FROM (VALUES ('C1', date '2021-01-01'), ('C1', '2024-01-01'), ('C9', '2024-01-01')) v (cust_id, ordered_at))`;
    const facts = await service.sql(`SELECT f.customer_sk, c.city FROM (${compiled(model, orders, `dim.${name}`)}) f
    JOIN dim.${name} c ON c.dbt_scd_id = f.customer_sk ORDER BY f.cust_id, f.ordered_at`);
    expect(facts).toMatchObject([{ 1: 'Portland' }, { 1: 'Denver' }, { 0: NIL }]);
  },
);

test.for([
  ['sequence', '0'],
  ['uuid', NIL],
])('the recipe’s join finds the unknown member under %s keys', async ([strategy, unknown]) => {
  const d = await dimension(service, {
    businessKey: [{ name: 'customer_id', type: 'text' }],
    columns: { surrogateKey: 'customer_sk' },
    surrogateKeys: { strategy },
  });
  const model = blocksOf('docs/recipes.md', 'sql').find((block) => block.includes('LEFT JOIN'));
  const [row] = await service.sql(
    compiled(model, "(SELECT 'C9' AS customer_id, now() AS ordered_at)", `dim.${d.name}`),
  );
  expect(row.at(-1)).toBe(unknown);
});
