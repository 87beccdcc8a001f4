import { expect } from 'vitest';

/** The first day of the period that is so many steps on. */
function moved(day, step, count) {
  const [year, month, date] = day.split('-').map(Number);
  const by = (unit) => (step === unit ? count : 0);
  return new Date(Date.UTC(year + by('year'), month - 1 + by('month'), date + by('day'))).toISOString().slice(0, 10);
}

/** Gives a dimension's trend, having held it against a diff for every period from one day to another. */
export async function checkedTrend({ client, path, definition }, first, last) {
  const trend = await client.get(`${path}/trend`);
  const { step } = trend;
  const eveOf = (day) => moved(day, 'day', -1) + (definition.history.grain === 'date' ? '' : 'T23:59:59.999999');
  const expected = [];
  const start = { day: first, month: `${first.slice(0, 7)}-01`, year: `${first.slice(0, 4)}-01-01` }[step];
  for (let from = start; from <= last; from = moved(from, step, 1)) {
    const diff = await client.list(`${path}/diff`, { seen: true, from: eveOf(from), to: eveOf(moved(from, step, 1)) });
    const [added, changed, deleted] = ['added', 'changed', 'removed'].map(
      (kind) => diff.filter(({ change }) => change === kind).length,
    );
    if (diff.length > 0) expected.push({ from, added, changed, deleted });
  }
  expect(trend.periods).toEqual(expected);
  return trend;
}
