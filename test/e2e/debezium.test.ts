import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();

const DEBEZIUM = { envelope: 'debezium' };
const event = (op, n, position, after, before = null) => ({
  op,
  before,
  after,
  source: { ts_ms: Date.parse(day(n)), ...(typeof position === 'number' ? { lsn: position } : position) },
});
const a = (v) => ({ id: 'a', v });
const typed = (type) => dimension(service, { attributes: [{ name: 'v', type }] });
const current = (d) => d.versions({ current: true });
const valuesOf = async (d) => (await current(d)).map(({ attributes }) => attributes.v);
const idsOf = async (d) => (await current(d)).map(({ key }) => key.id);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const withSchema = (field, payload) => ({
  schema: { fields: [{ field: 'after', fields: [{ field: 'v', ...field }] }] },
  payload,
});

describe("a snapshot's read", () => {
  test('comes before a change with a later position, which is not late, and goes back when that is reverted', async () => {
    const d = await dimension(service, { history: { firstVersionFrom: 'observed', onLate: 'reject' } });
    await d.load([event('r', 3, 100, a('A'))], DEBEZIUM);
    const change = await d.load([event('u', 2, 150, a('B'))], DEBEZIUM);
    expect(await d.timeline()).toBe('B[2,-)');
    bodyOf(await d.revert(change), 201);
    expect(await d.timeline()).toBe('A[3,-)');
  });

  test.each([
    ['first', [0, 1, 2]],
    ['last', [1, 2, 0]],
  ])('that arrives %s stays before changes that a checkpoint would cover', async (_, order) => {
    const d = await dimension(service);
    const changes = [1, 2, 3, 4, 5, 6, 7].map((n) => event('u', n, n === 1 ? 150 : n, a('B')));
    const batches = [[event('r', 20, 100, a('A'))], changes, [event('u', 8, 8, a('C'))]];
    for (const place of order) await d.load(batches[place], DEBEZIUM);
    expect(await d.timeline()).toBe('B[1,8) C[8,-)');
  });
});

const lsn = (last) => `00000027:00000ac0:${last}`;
test.each([
  [
    'MySQL',
    { connector: 'mysql', file: 'bin.999999', pos: 900, row: 5 },
    { connector: 'mysql', file: 'bin.1000000', pos: 4, row: 0 },
  ],
  [
    'MariaDB',
    { connector: 'mariadb', file: 'b.01', pos: 4, row: 9 },
    { connector: 'mariadb', file: 'b.01', pos: 4, row: 10 },
  ],
  [
    'SQL Server by commit',
    { commit_lsn: lsn('0009'), change_lsn: lsn('0008') },
    { commit_lsn: lsn('000a'), change_lsn: lsn('0001') },
  ],
  [
    'SQL Server by change',
    { commit_lsn: lsn('0009'), change_lsn: null },
    { commit_lsn: lsn('0009'), change_lsn: lsn('0001'), event_serial_no: 2 },
  ],
  ['Oracle by commit', { scn: '100', commit_scn: null }, { scn: '99', commit_scn: '18446744073709551615' }],
  [
    'Oracle by record',
    { scn: '9', rs_id: '0x000012.00012345.0124', ssn: 1 },
    { scn: '9', rs_id: '0x000012.00012345.01a4', ssn: 0 },
  ],
  ['MongoDB', { ord: 9 }, { ord: 10 }],
])('positions order the events of one instant: %s', async (_, earlier, later) => {
  const d = await dimension(service);
  await d.load([event('u', 1, later, a('later'))], DEBEZIUM);
  await d.load([event('u', 1, earlier, a('earlier'))], DEBEZIUM);
  expect(await valuesOf(d)).toEqual(['later']);
});

test('a position that cannot be read is a reject that names its field', async () => {
  const answer = await (await dimension(service)).send([event('u', 1, { file: 'bin.1', pos: 'x' }, a('A'))], DEBEZIUM);
  expect(bodyOf(answer, 422).errors[0].message).toContain('source.pos');
});

test('the placeholder of every type keeps the last value', async () => {
  const name = '__debezium_unavailable_value';
  const forms = [
    [name],
    [btoa(name)],
    [...Buffer.from(name)],
    ['b68a35a7-17ad-35b3-af2a-ae46edb4545a'],
    { [name]: name },
    `{"${name}":"${name}"}`,
  ];
  const d = await typed('json');
  await d.load(
    [[1], ...forms].map((v, i) => event('u', i + 1, i, a(v))),
    DEBEZIUM,
  );
  expect((await d.versions()).map(({ attributes }) => attributes.v)).toEqual([[1]]);
});

describe('values', () => {
  test('without a schema, the year 9999 is not 1978, and infinity is rejected', async () => {
    const d = await typed('timestamp');
    const counts = ['253402214400000', '253402214400000000', '9223372036825200000', '-9223372036832400000'];
    const lines = counts.map((count, i) =>
      JSON.stringify(event('c', 1, i, { id: count, v: '?' })).replace('"?"', count),
    );
    const answer = await d.send(lines.join('\n'), { ...DEBEZIUM, maxRejects: 2 }, { type: 'application/x-ndjson' });
    expect(bodyOf(answer, 201).rows.rejected).toBe(2);
    expect(await valuesOf(d)).toEqual(['9999-12-31T00:00:00Z', '9999-12-31T00:00:00Z']);
  });

  test('digits that could be base64 are warned of, unless a schema says that they are text', async () => {
    const d = await typed('decimal');
    const warned = async (sent) => codesOf(await d.load([sent], DEBEZIUM));
    expect(await warned(event('c', 1, 1, a('1234')))).toEqual(['decimal_encoding_inferred']);
    expect(await warned(event('u', 2, 2, a('12.5')))).toEqual([]);
    expect(await warned(withSchema({ type: 'string' }, event('u', 3, 3, a('1234'))))).toEqual([]);
  });

  test.each([
    ['text', 45296500000, '12:34:56.5'],
    ['text', -135000000000, '-37:30:00'],
    ['integer', 1500000, 1500000],
  ])('MicroTime in a column of %s', async (type, count, expected) => {
    const d = await typed(type);
    await d.load([withSchema({ name: 'io.debezium.time.MicroTime' }, event('c', 1, 1, a(count)))], DEBEZIUM);
    expect(await valuesOf(d)).toEqual([expected]);
  });

  test("MongoDB's documents are read from their text", async () => {
    const d = await dimension(service, {
      businessKey: [text('id', { source: '_id' })],
      attributes: [
        { name: 'v', type: 'json' },
        { name: 'at', type: 'timestamp' },
        { name: 'u', type: 'uuid' },
      ],
    });
    const document = JSON.stringify({
      _id: { $oid: '0123456789abcdef01234567' },
      v: [{ n: { $numberLong: '7' } }, { $date: { $numberLong: '0' } }],
      at: { $date: 1500 },
      u: { $binary: btoa('0123456789abcdef'), $type: '04' },
    });
    await d.load([event('c', 1, { ord: 1 }, document)], DEBEZIUM);
    expect(await current(d)).toMatchObject([
      {
        key: { id: '0123456789abcdef01234567' },
        attributes: {
          v: [{ n: 7 }, '1970-01-01T00:00:00.000Z'],
          at: '1970-01-01T00:00:01.5Z',
          u: '30313233-3435-3637-3839-616263646566',
        },
      },
    ]);
    await d.load([event('d', 2, { ord: 1 }, null, document)], DEBEZIUM);
    expect(await current(d)).toEqual([]);
  });
});

describe('an update that changes the key', () => {
  const moved = event('u', 2, 2, { id: 'b', v: 'A' }, a('A'));

  test('deletes the old one, and is one row in the counts and in the rows returned', async () => {
    const d = await dimension(service);
    const sent = [event('c', 1, 1, a('A')), moved, moved, event('c', 3, 3, { id: 'c', v: 'C' })];
    const rows = await d.send(sent, { ...DEBEZIUM, return: 'rows' }, { headers: { accept: 'text/csv' } });
    expect(rows.body).not.toContain('rejected');
    expect(rows.body.trim().split('\n')).toHaveLength(5);
    expect([await d.timeline('a'), await d.timeline('b')]).toEqual(['A[1,2)', 'A[2,-)']);
    expect((await d.load(sent, DEBEZIUM)).rows).toMatchObject({ received: 4, duplicate: 1, rejected: 0 });
  });

  test.each([
    [['a', 'b'], []],
    [['a'], ['key_change_split']],
  ])('is one reject where it is late for %j', async (ids, codes) => {
    const d = await dimension(service, { history: { onLate: 'reject' } });
    await d.load(
      ids.map((id) => event('c', 5, 5, { id, v: 'X' })),
      DEBEZIUM,
    );
    const summary = await d.load([moved], { ...DEBEZIUM, maxRejects: 1 });
    expect([summary.rows.rejected, codesOf(summary)]).toEqual([1, codes]);
  });

  test('deletes nobody where `before` lacks the key, or holds a stand-in for it', async () => {
    const d = await dimension(service, { businessKey: [{ name: 'id', type: 'integer', default: 9 }] });
    await d.load(
      [0, 9].map((id) => event('c', 1, 1, { id, v: 'A' })),
      DEBEZIUM,
    );
    const updates = [{ v: 'A' }, { id: null }, { id: 0 }].map((before, i) =>
      event('u', 2, i + 2, { id: 5, v: 'B' }, before),
    );
    expect(codesOf(await d.load(updates, DEBEZIUM))).toEqual(['doubtful_old_key']);
    expect(await idsOf(d)).toEqual([0, 5, 9]);
    expect(codesOf(await d.load([event('d', 3, 9, null, { id: 0, v: '' })], DEBEZIUM))).toEqual(['doubtful_old_key']);
  });
});
