import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { uniqueName } from '../support/database.js';
import { csvOf, day, dimension, events, places, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

async function fact(...lookups) {
  const path = `/v1/facts/${uniqueName()}`;
  bodyOf(await service.call('PUT', path, { body: { lookups } }), 201);
  return (body, options?) => service.call('POST', `${path}/resolve`, { body, type: 'text/csv', ...options });
}

test('a fact file is put, read, listed and deleted, and checked against its dimensions', async () => {
  const d = await dimension(service);
  const put = (lookup) =>
    service.call('PUT', '/v1/facts/sales', { body: { lookups: [{ dimension: d.name, key: ['who'], ...lookup }] } });
  for (const wrong of [
    { dimension: 'none' },
    { key: ['a', 'b'] },
    { include: { x: 'nope' } },
    { durableKeyAs: 'k' },
    { as: 's', statusAs: 's' },
  ]) {
    expect(bodyOf(await put(wrong), 422, 'invalid_definition').detail).toContain('lookups[0]');
  }
  const stored = bodyOf(await put({}), 201);
  expect(stored.lookups[0]).toMatchObject({ as: `${d.name}_sk`, fallback: 'unknown' });
  bodyOf(await service.call('PUT', '/v1/facts/sales', { body: stored }), 200);
  expect(await service.list('/v1/facts')).toEqual([await service.get('/v1/facts/sales')]);
  bodyOf(await service.call('DELETE', '/v1/facts/sales'), 204);
  bodyOf(await service.call('GET', '/v1/facts/sales'), 404);
});

test('JSON rows keep their own fields as they are, and headers count the statuses', async () => {
  const d = await events(service, { columns: { durableKey: 'durable' } });
  await d.play('A@2 B@4');
  const resolve = await fact({
    dimension: d.name,
    key: ['who'],
    at: 'when',
    as: 'sk',
    statusAs: 's',
    durableKeyAs: 'dk',
    fallback: 'nearest',
  });
  const body = `{"who":"a","when":"${day(5)}","n":1.50,"doc":{"b":9007199254740993}}\n{"who":"a","when":"${day(1)}"}\n`;
  const answer = await resolve(body, { type: 'application/x-ndjson' });
  expect(String(answer.bytes)).toBe(
    body.replace('}}', '},"sk":"2","s":"found","dk":"1"}').replace('Z"}', 'Z","sk":"1","s":"early","dk":"1"}'),
  );
  expect(answer.headers).toMatchObject({ 'lookup-found': '1', 'lookup-early': '1', 'lookup-missing': '0' });
  expect(answer.headers['restatement-cursor']).toBe((await service.get(`${d.path}/restatements`)).cursor);
  bodyOf(await resolve('who,when', { headers: { accept: 'image/png' } }), 406);
});

test('a call that fails names its row and field, and leaves no placeholder', async () => {
  const [first, second] = [await dimension(service), await dimension(service)];
  const resolve = await fact(
    { dimension: first.name, key: ['who'], at: 'when', infer: true },
    { dimension: second.name, key: ['what'], fallback: 'fail' },
  );
  await second.load([{ id: 'known', v: 'A' }]);
  const good = Array.from({ length: 5000 }, (_, i) => [`m${i}`, '2024-01-01', 'known']);
  const file = (...last) => csvOf([['who', 'when', 'what'], ...good, last]);
  expect(places(bodyOf(await resolve(file('x', 'soon', 'known')), 422, 'rows_rejected').errors)).toEqual([
    '5001 when invalid_value',
  ]);
  expect(bodyOf(await resolve(file('x', '2024-01-01', 'other')), 422, 'lookup_failed').detail).toContain('Row 5001');
  bodyOf(await resolve('who,what\na,known'), 422, 'missing_column');
  bodyOf(
    await service.call('POST', `${first.path}/lookup`, {
      body: { lookups: [{ key: 'x' }, {}], infer: true, fallback: 'fail' },
    }),
    422,
  );
  expect(await first.versions()).toEqual([]);

  expect((await resolve(file('m0', '2024-01-02', 'known'))).headers['lookup-inferred']).toBe('5001');
  expect((await first.versions({ inferred: true })).length).toBe(5000);
});

test.each([
  [{ name: 'id', type: 'text' }, (i) => `é${i}`, {}],
  [
    { name: 'id', type: 'decimal', precision: 9, scale: 2 },
    (i) => `${i}.5`,
    { grain: 'date', ends: 'inclusive', openEnd: '9999-12-31' },
  ],
])('a large file, resolved in memory, gets what lookups give: %j', async (key, idOf, history) => {
  const d = await events(service, {
    businessKey: [key],
    attributes: [text('v'), { name: 'n', type: 'float' }],
    history,
  });
  const members = Array.from({ length: 300 }, (_, i) => i);
  await d.load(
    members.flatMap((i) =>
      [2, 4 + (i % 5), 11, 14].map((n) => ({
        id: idOf(i),
        at: day(n),
        v: `"${n}"`,
        n: n / 4,
        op: n === 11 ? 'D' : 'U',
      })),
    ),
  );
  const facts = Array.from({ length: 40_000 }, (_, i) => [
    idOf((i * 7) % 310),
    day(1 + (i % 17)),
    'padding to make it large',
  ]);
  const resolve = await fact(
    {
      dimension: d.name,
      key: ['who'],
      at: 'when',
      as: 'sk',
      statusAs: 'status',
      include: { v: 'v', n: 'n' },
      fallback: 'nearest',
    },
    { dimension: d.name, key: ['who'], as: 'now' },
  );
  const rows = bodyOf(
    await resolve(csvOf([['who', 'when', 'x'], ...facts]), { headers: { accept: 'application/json' } }),
    200,
  );
  const then = await d.lookups(
    facts.map(([key, at]) => ({ key, at })),
    { include: ['v', 'n'], fallback: 'nearest' },
  );
  const now = await d.lookups(facts.map(([key]) => ({ key })));
  expect(rows.map(({ sk, status, v, n, now }) => [sk, status, v, n, now].join())).toEqual(
    then.map(({ surrogateKey, status, attributes: { v, n } }, i) =>
      [surrogateKey, status, v, n, now[i].surrogateKey].join(),
    ),
  );
});
