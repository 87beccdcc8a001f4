import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const nullable = (name, more?) => text(name, { nullable: true, ...more });

test.each([
  ['one part', [nullable('id')], ['']],
  ['a number', [nullable('id', { type: 'integer' })], ['']],
  ['two parts', [nullable('id'), nullable('on', { type: 'date' })], ['', '']],
  ['an exact part', [nullable('id', { exact: true })], ['\0']],
  ['two parts, spelt with NUL', [nullable('id'), nullable('on', { type: 'date' })], ['\0', '\0']],
])('a member whose key is all null is reached: %s', async (_, businessKey, key) => {
  const d = await dimension(service, { businessKey });
  const nulls = Object.fromEntries(businessKey.map(({ name }) => [name, null]));
  const other = { ...nulls, id: '7' };
  await d.load(
    [nulls, other].map((each) => ({ ...each, v: 'A' })),
    { asOf: day(1) },
  );
  const fix = await d.load([{ ...nulls, v: 'B' }], { mode: 'correction', asOf: day(2) });
  expect(await d.timeline(key)).toBe('A[1,2) B[2,-)');
  expect(await d.lookup(key, day(1))).toEqual({ status: 'found', surrogateKey: '1' });
  expect(await service.list(`${d.path}/corrections`, { key })).toMatchObject([{ batch: fix.id, key: nulls }]);
  expect((await service.get(`${d.path}/origins`, { key })).items).toMatchObject([{ batch: { id: fix.id } }]);

  const merge = (from, into) => {
    const merges = [{ key: Object.values(from), into: Object.values(into), at: day(3) }];
    return service.call('POST', `${d.path}/merges`, { body: { merges } });
  };
  const away = bodyOf(await merge(nulls, other), 201);
  expect(await service.list(`${d.path}/merges`, { key })).toMatchObject([{ key: nulls }]);
  expect(await d.lookup(key)).toMatchObject({ surrogateKey: '2' });
  bodyOf(await d.revert(away), 201);
  bodyOf(await merge(other, nulls), 201);
  expect(await service.list(`${d.path}/merges`, { key })).toMatchObject([{ into: nulls }]);
  expect(await d.lookup(key.with(0, '7'))).toMatchObject({ status: 'found', resolvedTo: nulls });
  expect(await d.history(key, { linked: true })).toHaveLength(3);
  expect(await d.verify()).toEqual({ ok: true, problems: [] });
});

test('in an exact part, an empty `key` is the empty text', async () => {
  const d = await dimension(service, { businessKey: [nullable('id', { exact: true })] });
  await d.load(
    [
      { id: '', v: 'empty' },
      { id: null, v: 'none' },
      { id: 'null', v: 'word' },
    ],
    { asOf: day(1) },
  );
  const timelines = await Promise.all(['', '\0', 'null'].map((key) => d.timeline(key)));
  expect(timelines).toEqual(['empty[1,-)', 'none[1,-)', 'word[1,-)']);
});

test('a part that is not nullable has no null', async () => {
  const d = await dimension(service);
  expect(await d.lookups([{ key: null }, { key: [null] }, { key: '' }], { infer: true })).toMatchObject(
    Array(3).fill({ status: 'missing' }),
  );
  bodyOf(await service.call('GET', `${d.path}/lookup`, { query: { key: '\0' } }), 400, 'invalid_request');
});

test('in JSON, a NUL names no member', async () => {
  const d = await dimension(service, { businessKey: [text('id'), nullable('p')] });
  await d.load([{ id: 'a', p: null, v: 'A' }], { asOf: day(1) });
  const key = ['a', '\0'];
  for (const [route, body] of [
    ['lookup', { lookups: [{ key }], infer: true }],
    ['erasures', { key }],
    ['merges', { merges: [{ key, into: ['b', 'x'] }] }],
  ])
    bodyOf(await service.call('POST', `${d.path}/${route}`, { body }), 400, 'invalid_request');
  expect(await d.timeline(key)).toBe('A[1,-)');
});
