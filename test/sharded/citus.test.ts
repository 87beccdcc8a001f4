import pg from 'pg';
import { expect, test } from 'vitest';
import { memberId } from '../../src/model/member-id.js';
import { readDimension } from '../../src/persistence/catalogue/dimension-rows.js';
import { Database } from '../../src/persistence/database.js';
import { Layout } from '../../src/persistence/table/layout.js';
import { shardedSearchSql } from '../../src/persistence/table/nearest-sql.js';
import { bodyOf } from '../support/client.js';
import { runSql } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { useService } from '../support/service.js';

const service = useService();
const members = (v, count = 200) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}`, v]));

test('a single lookup touches one shard', async () => {
  const d = await dimension(service);
  await d.snapshot(1, members('A'));
  const layout = new Layout(await readDimension(service.app.get(Database), d.name));
  const values = [`{${memberId(layout.dimension.salt, ['m1'])}}`, `{${day(2)}}`];
  const plan = (await service.sql(`EXPLAIN ${shardedSearchSql(layout, [], false)}`, values)).join('\n');
  expect(new Set(plan.match(new RegExp(`${d.name}_\\d{6,}`, 'g'))).size).toBe(1);
  expect(plan).not.toMatch(/Task Count: (?!1\b)/);
});

test('every store is co-located with the table, and an update is joined on the workers', async () => {
  const d = await dimension(service, { businessKey: [text('id'), text('part', { nullable: true })] });
  await d.load([{ id: 'a', part: null, v: 'A' }]);
  const [[tables]] = await service.sql(
    'SELECT count(*) FROM pg_dist_partition WHERE colocationid = (SELECT colocationid FROM pg_dist_partition WHERE logicalrelid = $1::regclass)',
    [`dim.${d.name}`],
  );
  expect(tables).toBe('6');
  const update = `UPDATE dim.${d.name} v SET v = u.v FROM unnest((SELECT $1::uuid[]), (SELECT $2::text[])) u (member, v) WHERE v.dk_member = u.member`;
  expect((await service.sql(`EXPLAIN ${update}`, ['{}', '{}'])).join('\n')).toMatch(
    /Task Count: 4[^]*Update on[^]*(Join|Nested Loop)/,
  );
});

test('no lookup sees half of a commit', async () => {
  const d = await dimension(service);
  await d.snapshot(1, members('1', 20));
  let loading = true;
  const loads = (async () => {
    for (let n = 2; n < 25; n++) await d.snapshot(n, members(String(n), 20));
  })().finally(() => (loading = false));
  const keys = Object.keys(members('', 20)).map((key) => ({ key }));
  while (loading)
    expect(new Set((await d.lookups(keys, { include: ['v'] })).map(({ attributes }) => attributes.v)).size).toBe(1);
  await loads;
});

test('a batch that loses a worker halfway is absent, and its retry whole', async () => {
  const d = await dimension(service);
  await d.snapshot(1, members('A'));
  const [{ nodename, nodeport }] = await runSql(service.databaseUrl, 'SELECT * FROM pg_dist_node WHERE groupid > 0');
  const workerUrl = Object.assign(new URL(service.databaseUrl), { host: `${nodename}:${nodeport}` }).href;
  // The load has written its rows when it comes to this lock.
  const holder = new pg.Client(service.databaseUrl);
  await holder.connect();
  await holder.query("SELECT pg_advisory_lock(hashtext('dimkeeper.feed'))");
  const rows = Object.entries(members('B')).map(([id, v]) => ({ id, v }));
  const send = () => d.send(rows, { asOf: day(2) }, { headers: { 'idempotency-key': 'k' } });
  const sending = send();
  await eventually(async () =>
    expect((await holder.query("SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")).rowCount).toBe(1),
  );
  await runSql(
    workerUrl,
    'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
  );
  await holder.end();
  bodyOf(await sending, 503, 'unavailable');
  await eventually(async () => expect((await d.versions()).length).toBe(200));
  await eventually(async () => bodyOf(await send(), 201));
  expect([(await d.versions()).length, (await d.verify()).ok]).toEqual([400, true]);
});
