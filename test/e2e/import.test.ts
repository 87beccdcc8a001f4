import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { uniqueName } from '../support/database.js';
import { dimension, events, places, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const empty = (parts = {}) => events(service, { ...parts, columns: { surrogateKey: 'sk', ...parts.columns } });
const DATED = 'sk,id,v,valid_from,valid_to\n';

async function imported(d, csv, query?) {
  const summary = bodyOf(await d.import(csv, query), 201);
  expect((await d.verify()).problems).toEqual([]);
  return summary.warnings.map(({ code }) => code);
}

test('inclusive ends meet the next start, however the old tool wrote them', async () => {
  const d = await empty();
  const rows = [
    '1,a,A,2024-01-01,2024-01-02 23:59:59.997',
    '2,a,B,2024-01-03,2024-01-04',
    '3,a,C,2024-01-05,2024-01-06',
    '4,a,D,2024-01-09,2099-12-31',
  ];
  expect(bodyOf(await d.import(DATED + rows.join('\n'), { ends: 'inclusive' }), 422).errors[0].message).toContain(
    'openEnd=2099-12-31',
  );
  expect(await imported(d, DATED + rows.join('\n'), { ends: 'inclusive', openEnd: '2099-12-31' })).toEqual(['gaps']);
  expect(await d.timeline()).toBe('A[1,3) B[3,5) C[5,7) D[9,-)');
});

test('a table without dates keeps its current rows, and its other keys still join', async () => {
  const d = await empty({ history: { flags: ['Y', 'N'] } });
  await imported(d, 'sk,id,v,is_current\n0,,,N\n8,a,old,N\n5,a,A,Y\n6,b,B,y');
  await d.play('C@2');
  expect([await d.timeline(), await d.keys()]).toEqual(['A[*,2) C[2,-)', ['5', '9']]);
  expect(await service.get(`${d.path}/versions/8`)).toMatchObject({ retired: true, attributes: { v: 'old' } });
});

test('what cannot be taken over is named, and changes nothing', async () => {
  const d = await empty();
  const refused = async (rows) => places(bodyOf(await d.import(DATED + rows), 422, 'rows_rejected').errors);
  expect(await refused('1,a,A,2024-01-01,\n1,b,B,2024-01-01,')).toEqual(['2 sk conflicting_rows']);
  expect(await refused('1,a,A,2024-01-05,2024-01-01')).toEqual(['1 valid_to invalid_value']);
  expect(await refused('1,a,A,,\n-1,,n/a,2024-01-01,')).toEqual(['1 valid_from missing_value', '2 id missing_key']);
  bodyOf(await d.import('id,v\na,A'), 422, 'missing_column');
  bodyOf(await d.import(`${DATED}1,a,A,2024-01-01,`, { dryRun: true }), 200);
  expect(await imported(d, `${DATED}1,a,A,,\n-1,,n/a,2024-01-01,`, { repair: true })).toEqual([
    'starts_repaired',
    'keyless_retired',
  ]);
  bodyOf(await d.revert((await service.list(`${d.path}/batches`))[0]), 409, 'sealed');
});

test('keys are generated on request, and an existing sequence goes on above the highest', async () => {
  const sequence = `public.${uniqueName()}`;
  await service.sql(`CREATE SEQUENCE ${sequence}`);
  const [generated, continued] = [await empty(), await empty({ surrogateKeys: { sequence } })];
  await imported(generated, `${DATED}x,a,B,2024-01-03,\nx,a,A,2024-01-01,2024-01-03`, { generateKeys: true });
  await imported(continued, `${DATED}70,a,A,2024-01-01,`);
  await continued.play('B@2');
  expect([await generated.keys(), await continued.keys()]).toEqual([
    ['2', '1'],
    ['70', '71'],
  ]);
});

test('a raw export imports again to the same table', async () => {
  const parts = {
    attributes: [
      text('v', { previousColumn: 'was', currentColumn: 'now' }),
      { name: 'n', type: 'decimal', precision: 9, scale: 3 },
      { name: 'doc', type: 'json' },
    ],
    columns: {
      durableKey: 'durable',
      previousKey: 'before',
      nextKey: 'after',
      insertedAt: 'added',
      updatedAt: 'edited',
    },
    history: {
      onDelete: 'deletedVersion',
      ends: 'inclusive',
      openEnd: '9999-12-31',
      flags: [1, 0],
      timeZone: 'Asia/Tokyo',
    },
  };
  const [d, copy] = [await empty(parts), await empty(parts)];
  await d.play('=A,1.234,x@1 B,-2,null@3 del@5 / C,3,y@7 / del@7');
  await d.lookups([{ key: 'early' }], { infer: true });
  const csv = bodyOf(
    await service.call('GET', `${d.path}/versions`, { query: { raw: true }, headers: { accept: 'text/csv' } }),
    200,
  );
  expect(await imported(copy, csv)).toEqual([]);
  const table = ({ name }) =>
    service.sql(`SELECT to_jsonb(t) - 'dk_member' FROM dim.${name} t WHERE sk <> 0 ORDER BY sk`);
  expect(await table(d)).toHaveLength(5);
  expect(await table(copy)).toEqual(await table(d));
  await copy.play('A,1,x@9', 'early');
  expect(await copy.keys('early')).toEqual(await d.keys('early'));
});

test('a large table is taken over in chunks', async () => {
  const d = await dimension(service, { columns: { surrogateKey: 'sk', version: null } });
  const rows = Array.from(
    { length: 6000 },
    (_, i) =>
      `${i + 1},m${i % 2000},v${i},2024-01-0${1 + Math.floor(i / 2000)},${i < 4000 ? `2024-01-0${2 + Math.floor(i / 2000)}` : ''}`,
  );
  await imported(d, DATED + rows.join('\n'));
  expect((await d.history('m7')).map(({ surrogateKey, version }) => `${surrogateKey} ${version}`)).toEqual([
    '8 1',
    '2008 2',
    '4008 3',
  ]);
});

test('no new member takes an imported durable key, and a fixed value holds from any version', async () => {
  const columns = { surrogateKey: 'sk', durableKey: 'durable' };
  const d = await events(service, {
    columns,
    attributes: [text('v', { scd: 'fixed' })],
    surrogateKeys: { strategy: 'fillGaps' },
  });
  bodyOf(
    await d.import('sk,durable,id,v,valid_from,valid_to\n5,1,a,A,2024-01-01,2024-01-02\n6,1,a,,2024-01-02,\n'),
    201,
  );
  await d.play('B@3', 'b');
  expect(await d.keys('b')).toEqual(['2']);
  expect(bodyOf(await d.send([d.rowOf('a', 'B', 3)]), 422).errors).toMatchObject([{ code: 'fixed_attribute_changed' }]);
});
