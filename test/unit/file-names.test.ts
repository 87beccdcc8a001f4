import { expect, test } from 'vitest';
import { datesIn, doubtfulDatesIn, plainDatesIn, withoutDates } from '../../src/model/file-names.js';

test.each([
  ['20240229T063015Z', '2024-02-29T06:30:15Z'],
  ['15.03.2024', '2024-03-15'],
  ['01.02.2024', '2024-02-01'],
  ['1.2.2024', '2024-02-01'],
  ['15-03-2024', '2024-03-15'],
  ['15_03_2024', '2024-03-15'],
  ['03-15-2024', '2024-03-15'],
  ['03-03-2024', '2024-03-03'],
  ['15-03-2024-14-30', '2024-03-15T14:30:00'],
])('%s in a name is %s', (text, date) => {
  const name = `shops_${text}.csv`;
  expect([datesIn(name), doubtfulDatesIn(name), withoutDates(name)]).toEqual([[date], [], 'shops_.csv']);
});

test.each(['2024-02-31', '20230229', '2024-13-01', '31.04.2024', '03.15.2024', '02-30-2024', '01-02-2024'])(
  '%s in a name is doubtful',
  (text) => {
    const name = `shops_${text}.csv`;
    expect([datesIn(name), doubtfulDatesIn(name), withoutDates(name)]).toEqual([[], [text], 'shops_.csv']);
  },
);

test.each([
  ['store_01_15_2024_03_01.csv', ['2024-03-01']],
  ['2024-03-01_sent_01-02-2024.csv', ['2024-03-01']],
  ['part-00001-20451399-2024-4c1e-9a10-2024aa31bc07-c000.csv', []],
])('other numbers in %s raise no doubt', (name, dates) => {
  expect([datesIn(name), doubtfulDatesIn(name)]).toEqual([dates, []]);
});

test.each([
  ['2024-01-01_2024-02-01.csv', ['2024-01-01', '2024-02-01'], ['2024-01-01T20:24:02']],
  ['2024-01-01_0001.csv', ['2024-01-01'], ['2024-01-01T00:01:00']],
  ['2024-01-01T0001.csv', ['2024-01-01T00:01:00'], ['2024-01-01T00:01:00']],
  ['2024-01-01_000130.csv', ['2024-01-01T00:01:30'], ['2024-01-01T00:01:30']],
  ['2024-01-01_2024.csv', ['2024-01-01T20:24:00'], ['2024-01-01T20:24:00']],
])("a second day or a part's number is no time, but to the command line: %s", (name, dates, plain) => {
  expect([datesIn(name), plainDatesIn(name)]).toEqual([dates, plain]);
});
