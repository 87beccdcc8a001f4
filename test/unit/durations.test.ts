import { expect, test } from 'vitest';
import { addDuration, parseDuration } from '../../src/time/duration.js';

test.for([
  ['PT15M', 1, '2024-01-31T12:15:00.250000Z'],
  ['P1M', 1, '2024-02-29T12:00:00.250000Z'],
  ['P1Y1M', 1, '2025-02-28T12:00:00.250000Z'],
  ['P2M', -1, '2023-11-30T12:00:00.250000Z'],
  ['P2W', 1, '2024-02-14T12:00:00.250000Z'],
  ['P1DT12H', 1, '2024-02-02T00:00:00.250000Z'],
  ['PT1,5H', -1, '2024-01-31T10:30:00.250000Z'],
  ['PT0.5S', -1, '2024-01-31T11:59:59.750000Z'],
  ['PT0S', 1, '2024-01-31T12:00:00.250000Z'],
  ['P999999999Y', 1, '9999-12-31T23:59:59.999999Z'],
  ['P999999999W', -1, '0001-01-01T00:00:00.000000Z'],
])('%s times %i leads to %s', ([text, sign, expected]) => {
  expect(addDuration('2024-01-31T12:00:00.250000Z', parseDuration(text), sign)).toBe(expected);
});

test.for(['', 'P', 'PT', 'P1DT', '1 day', 'P1H', 'PT1D', '-P1D', 'P1.5M', 'PT1.5H30M', 'P1D1Y', 'P1D\n'])(
  '%j is no duration',
  (text) => {
    expect(parseDuration(text)).toBeNull();
  },
);
