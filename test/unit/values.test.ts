import { expect, test } from 'vitest';
import { FieldProfile } from '../../src/definition/suggesting/field-profile.js';
import { errorCell, numberCell, plainSpelling, ValueFault } from '../../src/values/cells.js';
import { readSequence } from '../../src/values/read-sequence.js';
import { valueReader } from '../../src/values/read-value.js';

/** The value or the fault's code, followed by the codes of any warnings. */
function read(column, cell, { timeZone = 'UTC', ...settings } = {}) {
  const warnings = [];
  const spelling = { ...plainSpelling(timeZone, settings), warn: ({ code }) => warnings.push(code) };
  const value = valueReader(typeof column === 'string' ? { type: column } : column, spelling)(cell);
  return [value instanceof ValueFault ? value.code : String(value), ...warnings].join(' ');
}

test.each([
  ['text', '="007"', '007'],
  ['text', '="5"" nail"', '5" nail'],
  ['text', '="a"&"b"', '="a"&"b"'],
  ['text', '=""', 'null'],
  ['text', 'NULL', 'NULL null_like'],
  ['text', '\\N', '\\N null_like'],
  ['text', 'Null', 'Null'],
  ['text', 'NaN', 'NaN'],
  ['text', '4.00638E+12', '4.00638E+12'],
  ['json', 'NULL', '"NULL"'],
  ['integer', '="12"', '12'],
  ['integer', '02134', '2134 leading_zeros'],
  ['integer', '0', '0'],
  ['integer', 'NULL', 'null'],
  ['float', 'nan', 'null'],
  ['float', errorCell('NaN'), 'null'],
  ['float', errorCell('Infinity'), 'invalid_value'],
  ['uuid', '\\N', 'null'],
  ['timestamp', 'NaT', 'null'],
  ['integer', 'NA', 'invalid_value'],
  ['boolean', '1.0', 'true'],
  ['boolean', '0.0', 'false'],
  ['boolean', '1,000', 'invalid_value'],
  ['boolean', 'y.0', 'invalid_value'],
  ['decimal', '(1,234.50)', '-1234.5'],
  ['decimal', '$1,234.50', '1234.5'],
  ['decimal', '($1,234.50)', '-1234.5'],
  ['decimal', '$ (12.00)', '-12'],
  ['decimal', '-£5', '-5'],
  ['decimal', '$-5', '-5'],
  ['decimal', '-1.234,50 €', '-1234.5'],
  ['decimal', '1234-', '-1234'],
  ['decimal', '$ -', '0'],
  ['decimal', '1.234 €', 'ambiguous_number'],
  ['decimal', '(1,234)', 'ambiguous_number'],
  ...['(-5)', '-5-', '(5', '50¢', '$5$', '5%', '-', '$'].map((text) => ['decimal', text, 'invalid_value']),
])('%s reads %j as %s', (type, cell, wanted) => expect(read(type, cell)).toBe(wanted));

test('an exact column keeps a formula', () => expect(read({ type: 'text', exact: true }, '="007"')).toBe('="007"'));

test.each([
  ['bigint', '4.00638E+12', 'ambiguous_number'],
  ['bigint', '4,00638E+12', 'ambiguous_number'],
  ['bigint', '4E+12', 'ambiguous_number'],
  ['integer', '1.23E+08', 'ambiguous_number'],
  ['text', '4.00638E+12', 'ambiguous_number'],
  ['text', '="4.00638E+12"', '4.00638E+12'],
  ['text', '1E10', '1E10'],
  ['integer', '1e+05', '100000'],
  ['bigint', '4.006381333931E+12', '4006381333931'],
  ['bigint', numberCell('4E+12'), '4000000000000'],
])('a %s key reads %j as %s', (type, cell, wanted) => expect(read({ type, nullable: false }, cell)).toBe(wanted));

test.each([
  ['01-MAR-24 10.30.00.000000 PM', '2024-03-01T22:30:00.000000Z'],
  ['01-MAR-50 10.30.00,500000000 AM +01:00', '1950-03-01T09:30:00.500000Z'],
  ['01-JUL-49 10.30.00.000000 AM AMERICA/NEW_YORK', '2049-07-01T14:30:00.000000Z'],
  ['01-MAR-24 10.30.00.000000 AM EUROPE/NOWHERE', 'invalid_value'],
  ['2024-03-01-10.30.00.123456', '2024-03-01T10:30:00.123456Z'],
  ['Mar  1 2024 10:30AM', '2024-03-01T10:30:00.000000Z'],
  ['Mar  1 2024  1:30:00:997PM', '2024-03-01T13:30:00.997000Z'],
  ['2024-03-01 10:30:00.1234567 +01:00', '2024-03-01T09:30:00.123456Z time_cut'],
  ['2024-03-01 10:30:00.1234560', '2024-03-01T10:30:00.123456Z'],
  ['01MAR2024:10:30:00', '2024-03-01T10:30:00.000000Z'],
  ['01MAR24:10:30:00.25', '2024-03-01T10:30:00.250000Z'],
  ['Mar 1 10:15:00', 'invalid_value'],
  ['9999-12-31 23:59:59-05', '9999-12-31T23:59:59.999999Z'],
  ['9999-12-31-24.00.00.000000', '9999-12-31T23:59:59.999999Z'],
  ['0001-01-01 00:00:00+01', '0001-01-01T00:00:00.000000Z'],
])('the time %j is %s', (text, wanted) => expect(read('timestamp', text, { yearsFrom: 1950 })).toBe(wanted));

test('two digits are no year until their century is given', () => {
  expect(read('date', '01-MAR-24')).toBe('ambiguous_date');
  expect(read('date', '29/02/00', { yearsFrom: 1950 })).toBe('2000-02-29');
  expect(read('date', '29/02/00', { yearsFrom: 1900 })).toBe('invalid_value');
});

test.each([
  ['0x2A01', '10753'],
  ['1/0000000A', '4294967306'],
  ['1/A', '4294967306'],
  ['00000000:00000001:000A', '65546'],
  ['9'.repeat(60), '9'.repeat(60)],
  ['1.5', 'invalid_value'],
  ['0x', 'invalid_value'],
])('the sequence %j is %s', (text, wanted) => {
  const value = readSequence(text, valueReader({ type: 'decimal' }, plainSpelling('UTC')));
  expect(value.code ?? value).toBe(wanted);
});

test.each([
  [['="007"', '="12"'], 'text'],
  [['NULL', 'NaN'], 'text'],
  [['NULL', 'true'], 'boolean'],
  [['n/a', '12'], 'integer'],
])('a field of %j is suggested as %s', (cells, type) => {
  const profile = new FieldProfile({ nullValues: ['n/a'] }, false);
  cells.forEach((cell) => profile.add(cell));
  expect(profile.type).toBe(type);
});
