import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const on = (n, more?) => ({ mode: 'snapshot', asOf: day(n), maxDeleteRatio: 1, ...more });

describe('stale_time', () => {
  /** The warnings of each step: `A@1:3` is a snapshot on day 3 of a row stamped day 1, and `A@1` an incremental row. */
  async function warned(script) {
    const d = await events(service);
    const found = [];
    for (const step of script.split(' ')) {
      const [event, asOf] = step.split(':');
      found.push(codes(await d.load([d.rowOf('a', ...event.split('@'))], asOf ? on(Number(asOf)) : {})).join() || '-');
    }
    return found.join(' ');
  }

  test.each([
    ['a value changes under its old stamp', 'A@1:2 X@1:5 X@1:6', '- stale_time -'],
    [
      'a row goes back to an older stamp, night after night',
      'A@1:2 B@4:5 A@1:7 A@1:8 A@1:9',
      '- - stale_time stale_time stale_time',
    ],
    [
      'a snapshot goes on repeating what a later row has changed',
      'A@1:2 B@3 A@1:5 A@1:6 B@3:7 B@3:8',
      '- - stale_time stale_time - -',
    ],
    ['a deletion is older than the last row', 'B@4:5 del@3:6', '- stale_time'],
    ['stamps that move, and a late snapshot', 'A@1:2 B@4:5 A@1:3 B@4:6', '- - - -'],
    ['a member that returns with its old stamp', 'A@1:2 del@3 A@1:5', '- - -'],
    ['an incremental row corrects a snapshot', 'A@1:2 X@1', '- -'],
  ])('%s', async (_, script, expected) => expect(await warned(script)).toBe(expected));
});

test('a snapshot that is older than an import says whom it cannot delete', async () => {
  const d = await dimension(service, { columns: { surrogateKey: 'sk' } });
  bodyOf(await d.import('sk,id,v,valid_from,valid_to\n1,a,A,2024-01-05,\n2,b,B,2024-01-05,\n'), 201);
  const { warnings } = await d.snapshot(3, { a: 'A' });
  expect(warnings).toEqual([
    { code: 'sealed_time', message: expect.stringMatching(/2 members are sealed.*out 1 that/) },
  ]);
  expect(codes(await d.snapshot(6, { a: 'A' }))).toEqual([]);
  expect(await d.timeline('b')).toBe('B[5,6)');
});

test('keys that are only spelled otherwise are warned of, by row and not by value', async () => {
  const d = await dimension(service);
  await d.loadCsv('id,v\n1,A\n007,A\nab,A\n10,A\ngone,A\n', on(1));
  const { warnings } = await d.loadCsv('id,v\n1.0,A\n7,A\nAB,A\n100,A\nnew,A\n', on(2));
  expect(warnings).toEqual([{ code: 'keys_respelled', message: expect.stringMatching(/^3 rows \(rows 1, 2, 3\): /) }]);
});

test('a reject without a key is warned of only where members are deleted', async () => {
  const d = await dimension(service);
  await d.snapshot(1, { a: 'A', b: 'B' });
  expect(codes(await d.loadCsv('id,v\na,A\nb,B\n,C\n', on(2, { maxRejects: 1 })))).toEqual([]);
  expect(codes(await d.loadCsv('id,v\na,A\n,B\n', on(3, { maxRejects: 1 })))).toEqual(['unkeyed_rejects']);
});

test('a deletion of a member that has no version is warned of, and waits for it', async () => {
  const d = await events(service);
  expect((await d.play('del@3 / A@1 / del@4')).map(codes)).toEqual([['no_such_member'], [], []]);
  expect(await d.timeline()).toBe('A[1,3)');
});

test('what only stands for an empty deleted_at deletes nobody', async () => {
  const d = await dimension(service, { source: { deletedWhen: { field: 'gone', filled: true } } });
  await d.snapshot(1, { a: 'A', b: 'A', c: 'A', d: 'A', e: 'A' });
  const file = 'id,v,gone\na,A,0000-00-00 00:00:00\nb,A,false\nc,A,0\nd,A,NA\ne,A,2024-01-02\n';
  const { members, rows } = await d.loadCsv(file, { asOf: day(2), maxRejects: 1 });
  expect([members.deleted, members.unchanged, rows.rejected]).toEqual([1, 3, 1]);
});

test('stray quotes between pipes swallow no rows', async () => {
  const d = await dimension(service);
  const refusal = bodyOf(await d.sendCsv('id|v\na|"Big\nb|B\nc|pipe 5"\n', on(1)), 400, 'malformed_body');
  expect(refusal.hint).toContain('quote');
});

test('unread fields are named, until their source says that they are left out on purpose', async () => {
  const attributes = [text('v'), text('w', { fedBy: 'crm' })];
  const d = await dimension(service, { attributes, sources: { crm: {} } });
  const many = Array.from({ length: 30 }, (_, i) => `f${i}`);
  const row = {
    id: 'a',
    v: 'A',
    'Last Seen': 1,
    ['x'.repeat(201)]: 1,
    'odd\0\ud800': 1,
    ...Object.fromEntries(many.map((name) => [name, 1])),
  };
  const [{ fields, ...warning }] = bodyOf(await d.send([row], { dryRun: true }), 200).warnings;
  expect(fields).toEqual(['Last Seen', 'odd\0\ud800', ...many]);
  expect((await d.load([row])).warnings).toEqual([warning]);
  expect((await service.list(`${d.path}/batches`))[0].warnings).toEqual([warning]);
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);

  const ignoring = { source: { ignoredFields: ['last_seen', 'w', 'v'] }, sources: { crm: { ignoredFields: ['V'] } } };
  const { dryRun } = bodyOf(await d.redefine(ignoring, { dryRun: true }), 200);
  expect(dryRun).toMatchObject({ sealed: false, ddl: [] });
  expect(dryRun.changes).toEqual(Array(2).fill(expect.stringContaining('ignoredFields')));
  expect(bodyOf(await d.redefine(ignoring), 200)).toMatchObject(ignoring);
  const csv = 'id,v,w,Last Seen\nb,B,C,1\n';
  for (const mode of ['snapshot', 'correction']) expect((await d.loadCsv(csv, { mode })).warnings).toEqual([]);
  expect(await d.timeline('b')).toMatch(/^B,/);
  expect(bodyOf(await d.sendCsv(csv, { source: 'crm', dryRun: true }), 200).warnings).toContainEqual({
    code: 'ignored_fields',
    message: expect.stringContaining('sources.crm.ignoredFields'),
    fields: ['Last Seen'],
  });

  expect(bodyOf(await d.redefine({ source: { ignoredFields: [] } }), 200).source).toEqual({});
  bodyOf(await d.redefine({ source: { ignoredFields: [''] } }), 422, 'invalid_definition');
});
