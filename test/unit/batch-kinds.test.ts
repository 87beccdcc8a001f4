// How corrections and the rows of a further source are read.
import { describe, expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { checkDefinition } from '../../src/definition/check-definition.js';
import { showDefinition } from '../../src/definition/show-definition.js';
import { differences } from '../../src/evolving/differences.js';
import { RowReader } from '../../src/files/row-reader.js';
import { bodyOf } from '../../src/files/spool.js';
import { FOR_GOOD } from '../../src/model/rows.js';
import { TimeRange } from '../../src/values/time-range.js';

const text = (name, more?) => ({ name, type: 'text', ...more });
const define = (parts?) =>
  checkDefinition('d', { businessKey: [text('id')], attributes: [text('v'), text('w')], ...parts });
const at = (n) => `2024-01-0${n}T00:00:00.000000Z`;

/** `content` is CSV, or a list of rows. */
async function read(definition, content, options) {
  const body =
    typeof content === 'string' ? bodyOf(content, 'text/csv') : bodyOf(JSON.stringify(content), 'application/json');
  const times = new TimeRange(definition.history, at(9));
  const reader = await RowReader.open(body, definition, { missingFields: 'fail', ...options }, times, new Limits());
  const all = { rows: [], rejects: [], ignored: [] };
  for await (const { rows, rejected, ignored } of reader.chunks()) {
    all.rows.push(...rows);
    all.rejects.push(...rejected.map(({ reject }) => `${reject.row} ${reject.column} ${reject.code}`));
    all.ignored.push(...ignored);
  }
  return {
    ...all,
    reader,
    values: all.rows.map(({ values }) => values),
    warnings: reader.warnings().map(({ code }) => code),
  };
}

describe('a correction', () => {
  const correct = (content, parts?, options?) => read(define(parts), content, { mode: 'correction', ...options });

  test('leaves alone what it omits, and an empty cell is null', async () => {
    const { rows, values, reader } = await correct('id,v,valid_from,member_exists\na,,2024-01-03,\nb,B,,false\n');
    expect(values).toEqual([
      [null, undefined],
      ['B', undefined],
    ]);
    expect(rows).toMatchObject([
      { time: at(3), sequence: null, deleted: false, partial: true, correction: { until: null, exists: null } },
      { time: null, correction: { exists: false } },
    ]);
    expect(reader.timed).toBe(true);
  });

  test("ends at its own end, or else at the batch's", async () => {
    const csv =
      'id,v,valid_from,valid_to\na,A,2024-01-01,2024-01-02\nb,A,2024-01-01,\nc,A,2024-01-01,Infinity\nd,A,2024-01-01,9999-12-31\n';
    const ends = async (until) =>
      (await correct(csv, { history: { openEnd: '9999-12-31' } }, { until })).rows.map((row) => row.correction.until);
    expect(await ends(undefined)).toEqual([at(2), null, FOR_GOOD, null]);
    expect(await ends('2024-01-05')).toEqual([at(2), at(5), FOR_GOOD, at(5)]);
    expect(await ends('infinity')).toEqual([at(2), FOR_GOOD, FOR_GOOD, FOR_GOOD]);
  });

  test('is rejected where it cannot hold', async () => {
    const rows = [
      { v: 'A', valid_from: at(3), valid_to: at(3) },
      { v: 'A', valid_to: at(4) },
      { v: 'A', valid_from: '2024-02-01' },
      { v: 'A', valid_to: '2024-02-01' },
      { v: 'A', valid_from: '1899-12-31' },
      { member_exists: 'perhaps' },
      { valid_from: at(1) },
      { w: null },
      { v: 'A', is_retired: 'perhaps' },
      { v: 'A', valid_from: '1900-01-01' },
    ].map((row) => ({ id: 'a', ...row }));
    const { rejects } = await correct(
      rows,
      { attributes: [text('v'), text('w', { required: true })] },
      { asOf: at(5) },
    );
    expect(rejects).toEqual([
      '1 valid_to invalid_value',
      '2 valid_to invalid_value',
      '3 valid_from future_row',
      '4 valid_to future_row',
      '5 valid_from invalid_value',
      '6 member_exists invalid_value',
      '7 null missing_value',
      '8 w missing_value',
      '9 is_retired invalid_value',
    ]);
  });

  test("under date grain is over whole days of the dimension's zone", async () => {
    const csv =
      'id,v,valid_from,valid_to\na,A,2024-01-03 10:00,2024-01-05 10:00\na,A,2024-01-03 10:00,2024-01-03 12:00\n';
    const { rows, rejects } = await correct(csv, { history: { grain: 'date', timeZone: 'Asia/Tokyo' } });
    expect(rows).toMatchObject([
      { time: '2024-01-02T15:00:00.000000Z', correction: { until: '2024-01-04T15:00:00.000000Z' } },
    ]);
    expect(rejects).toEqual(['2 valid_to invalid_value']);
  });

  test("has none of the source's habits", async () => {
    const { values, warnings } = await correct('id,v,w,n,op\na,,n/a,1.234,D\n', {
      businessKey: [text('id', { source: 'ID_NO' })],
      attributes: [
        text('v', { source: 'V1', default: '?' }),
        text('w', { derive: { var: 'x' } }),
        { name: 'n', type: 'decimal' },
      ],
      source: { effectiveAt: 'at', nullValues: ['n/a'], decimalMark: ',', deletedWhen: { field: 'op', in: ['D'] } },
    });
    expect([values, warnings]).toEqual([[[null, 'n/a', '1.234']], ['ignored_fields']]);
  });

  test("ignores the table's other columns, and its rows that are no versions", async () => {
    const csv = `d_sk,id,v,old_v,w,is_current,is_inferred,is_retired
0,,,,,J,K,K
1,a,A,Z,W,J,K,J
2,b,,,,J,J,K
3,c,C,Z,W,J,K,K
`;
    const attributes = [text('v', { previousColumn: 'old_v' }), text('w', { discontinued: true })];
    const { values, ignored, warnings } = await correct(csv, { attributes, history: { flags: ['J', 'K'] } });
    expect([values, ignored, warnings]).toEqual([[['C', undefined]], [1, 2, 3], []]);
  });

  test("loses the ' that an export put before a formula, in CSV alone and unless it is raw", async () => {
    const csv = "id,v,w\n'-a,'=1+1,'tis\n";
    expect((await correct(csv)).rows).toMatchObject([{ key: ['-a'], values: ['=1+1', "'tis"] }]);
    expect((await correct(csv, {}, { raw: true })).values).toEqual([["'=1+1", "'tis"]]);
    expect((await correct([{ id: 'a', v: "'=1" }])).values).toEqual([["'=1", undefined]]);
    const odd = { businessKey: [text('@id')], attributes: [text('+v')] };
    expect((await correct("'@id,'+v\na,A\n", odd)).rows).toMatchObject([{ key: ['a'], values: ['A'] }]);
  });
});

describe('a further source', () => {
  const staff = {
    attributes: [text('v'), text('pay', { fedBy: 'payroll', source: 'AMOUNT' })],
    source: { nullValues: ['10'] },
    sources: { payroll: { key: ['EMPNO'], effectiveAt: 'PAID' } },
  };

  test.each(['fail', 'keep'])('and the main one read only their own, under missingFields=%s', async (missingFields) => {
    const csv = 'id,v,EMPNO,AMOUNT,PAID\na,A,b,10,2024-01-02\n';
    const main = await read(define(staff), csv, { missingFields });
    const payroll = await read(define(staff), csv, { missingFields, source: 'payroll' });
    expect(main.rows).toMatchObject([{ key: ['a'], time: null, values: ['A', null] }]);
    expect(main.rows[0].source).toBeUndefined();
    expect(payroll.rows).toMatchObject([{ key: ['b'], time: at(2), values: [null, '10'], source: 'payroll' }]);
    expect(payroll.reader.printing('s').context).not.toBe(main.reader.printing('s').context);
  });

  test('is shown as it can be sent again, and not at all where there is none', () => {
    expect(checkDefinition('d', JSON.parse(JSON.stringify(showDefinition(define(staff)))))).toEqual(define(staff));
    expect(define({ sources: {} })).toStrictEqual(define());
  });

  test.each([
    [{ sources: [] }, /^sources is \[\]/],
    [{ sources: { 'a b': {} } }, /named "a b"/],
    [{ sources: { p: { key: ['x', 'y'] } } }, /^sources\.p\.key has 2 fields/],
    [
      { sources: { p: { deletedWhen: { field: 'op', in: ['D'] } } } },
      /^sources\.p has the unknown property "deletedWhen"/,
    ],
    [{ sources: { p: { expectEvery: 'daily' } } }, /^sources\.p\.expectEvery/],
    [{ attributes: [text('v', { fedBy: 'constructor' })] }, /^attributes\[0\]\.fedBy/],
  ])('is refused as %j', (parts, detail) => expect(() => define(parts)).toThrow(detail));

  test('is added with new attributes for free, and takes one over with a seal', () => {
    const costs = (before) => [...new Set(differences(define(before), define(staff)).map(({ cost }) => cost))];
    expect(costs({ attributes: [text('v')] })).toEqual(['free']);
    expect(costs({ attributes: [text('v'), text('pay')] })).toContain('seal');
  });
});
