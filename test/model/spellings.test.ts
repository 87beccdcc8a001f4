import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService();
const RUNS = { seed: 5, numRuns: 60 };

const two = (n) => String(n).padStart(2, '0');
const month = (m, style) => new Date(2000, m - 1).toLocaleString('en-US', { month: style });
const DATE_STYLES = [
  { write: (y, m, d) => `${y}/${two(m)}/${two(d)}` },
  { write: (y, m, d) => `${y}${two(m)}${two(d)}` },
  { write: (y, m, d) => `${d} ${month(m, 'short')} ${y}` },
  { write: (y, m, d) => `${month(m, 'long')} ${d}, ${y}` },
  ...['/', '-', '.'].flatMap((mark) => [
    { write: (y, m, d) => [d, m, y].join(mark), settles: { dateOrder: 'dmy' } },
    { write: (y, m, d) => [two(m), two(d), y].join(mark), settles: { dateOrder: 'mdy' } },
  ]),
];
const NUMBER_STYLES = [
  ['', '.'],
  [',', '.'],
  [' ', '.'],
  ['', ','],
  ['.', ','],
  [' ', ','],
  ['\u202f', ','],
].map(([group, mark]) => ({
  write: (sign, whole, fraction) =>
    `${sign}${whole.toLocaleString('en-US').replaceAll(',', group)}${fraction && mark + fraction}`,
  settles: { decimalMark: mark },
}));

/** A file in one style is read right once its parameter is given. Without it, each value is right or ambiguous. */
async function holds(column, style, values, canonical) {
  const d = await dimension(service, { attributes: [{ name: 'v', ...column }] });
  const csv = `id;v\n${values.map((parts, i) => `${i};${style.write(...parts)}\n`).join('')}`;
  const guessed = await d.loadCsv(csv, { maxRejects: 9 });
  for (const { key, attributes } of await d.versions()) expect(attributes.v).toBe(canonical(...values[key.id]));
  for (const { code } of await service.list(`/v1/batches/${guessed.id}/rejects`)) expect(code).toMatch(/^ambiguous_/);
  await d.loadCsv(csv, style.settles);
  expect((await d.versions()).map(({ attributes }) => attributes.v)).toEqual(
    values.map((parts) => canonical(...parts)),
  );
}

const fileOf = (...parts) => fc.array(fc.tuple(...parts), { minLength: 1, maxLength: 3 });
const between = (min, max) => fc.integer({ min, max });

test('a date is read right or refused, never misread', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...DATE_STYLES),
      fileOf(between(1900, 2100), between(1, 12), between(1, 16)),
      (style, dates) => holds({ type: 'date' }, style, dates, (y, m, d) => `${y}-${two(m)}-${two(d)}`),
    ),
    RUNS,
  ));

test('a number is read right or refused, never misread', () => {
  const whole = fc.oneof(between(1, 999), between(1000, 999_999), between(1, 2 ** 31 - 1));
  const numbers = fileOf(fc.constantFrom('', '-'), whole, fc.stringMatching(/^\d{0,4}$/));
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...NUMBER_STYLES), numbers, (style, values) =>
      holds(
        { type: 'decimal', scale: 4 },
        style,
        values,
        (sign, n, fraction) => `${sign}${n}.${fraction.padEnd(4, '0')}`,
      ),
    ),
    RUNS,
  );
});
