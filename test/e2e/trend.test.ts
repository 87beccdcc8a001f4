import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, events } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { checkedTrend } from '../support/trend.js';

const service = useService();
const lines = ({ periods }) => periods.map((period) => Object.values(period).join(' '));
const at = (d, ...times) => d.load(times.map((time, i) => ({ id: 'a', v: `${i}`, at: time, op: 'U' })));

test("a trend counts by the rows' own times, from when members were seen", async () => {
  const d = await events(service, { history: { firstVersionFrom: 'startOfTime' } });
  expect(await service.get(`${d.path}/trend`)).toEqual({ step: 'day', periods: [] });
  await d.play('A@1 B@3 del@5');
  await d.play('A@3', 'b');
  await d.lookups([{ key: 'c' }], { infer: true });
  const trend = await checkedTrend(d, '2023-12-30', '2024-01-07');
  expect(lines(trend)).toEqual(['2024-01-01 1 0 0', '2024-01-03 1 1 0', '2024-01-05 0 0 1']);
  const query = `{ trend(dimension: "${d.name}") { step periods { from added changed deleted } } }`;
  expect((await service.graphql(query)).data).toEqual({ trend });
});

test.each([
  ['2024-03-31', 'day'],
  ['2024-04-01', 'month'],
  ['2038-12-28', 'month'],
  ['2038-12-29', 'year'],
])('changes from the start of 2024 to %s are by %s', async (last, step) => {
  const d = await events(service, { history: { allowFuture: true } });
  await at(d, day(1), last);
  expect((await service.get(`${d.path}/trend`)).step).toBe(step);
});

test.each([
  ['America/Sao_Paulo', '2018-02-18T01:30:00Z', '2018-02-18T02:30:00Z', '2018-02-18T03:00:00Z'],
  ['America/Sao_Paulo', '2018-11-03T03:00:00Z', '2018-11-04T02:59:59.999999Z', '2018-11-04T03:00:00Z'],
  ['America/St_Johns', '2006-10-28T12:00:00Z', '2006-10-29T02:30:30Z', '2006-10-29T03:30:00Z'],
  ['Pacific/Apia', '2011-12-29T12:00:00Z', '2011-12-30T12:00:00Z', '2011-12-31T12:00:00Z'],
])('it agrees with diffs where the clocks of %s change around midnight, by %s', async (timeZone, ...times) => {
  const d = await events(service, { history: { timeZone } });
  await at(d, ...times);
  const near = (days) => new Date(Date.parse(times[0]) + days * 86_400_000).toISOString().slice(0, 10);
  expect((await checkedTrend(d, near(-2), near(5))).periods.length).toBeGreaterThan(1);
});

test('members that were imported from the start of time do not widen the span', async () => {
  const d = await dimension(service);
  const rows = `${d.name}_sk,id,v,valid_from,valid_to\n1,a,A,1900-01-01,2024-01-02\n2,a,B,2024-01-02,\n`;
  bodyOf(await d.import(rows), 201);
  expect(lines(await checkedTrend(d, '2024-01-01', '2024-01-03'))).toEqual(['2024-01-02 0 1 0']);
});

test('a zone and the ends of the calendar do not break it', async () => {
  const history = { startOfTime: '0001-01-01', timeZone: 'America/New_York', allowFuture: true };
  const d = await events(service, { history });
  await at(d, '0001-01-05', '9999-12-31T12:00:00Z');
  expect(lines(await service.get(`${d.path}/trend`))).toEqual(['0001-01-01 1 0 0', '9999-01-01 0 1 0']);
});
