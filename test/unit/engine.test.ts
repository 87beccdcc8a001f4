import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstVersion } from '../../src/processing/first-version.js';
import { correctingSteps, fedRules } from '../model/correcting-scenarios.js';
import { hourOf } from '../model/naive-zones.js';
import { Engine, PlayedEngine } from '../model/played-engine.js';
import { batch, concrete, lineOf, member, MEMBERS, PLAIN_KEYS, rules, runs, step } from '../model/scenarios.js';

const batches = fc.array(batch, { maxLength: 12, size: 'max' });
const placeholders = fc.oneof(fc.constant([]), fc.subarray(MEMBERS));
const steps = fc.array(
  fc.oneof(step(20, 'load', batch), step(3, 'revert', fc.nat()), step(1, 'seal'), step(1, 'infer', member)),
  { maxLength: 16, size: 'max' },
);

function play(naiveRules, inferred, chosen) {
  const played = new PlayedEngine(naiveRules);
  for (const [name, argument] of [...inferred.map((id) => ['infer', id]), ...chosen]) {
    played[name](argument);
    played.check();
  }
}

test('the engine gives the rejects, versions and keys that the naive model gives, after every step', () => {
  fc.assert(fc.property(rules, placeholders, steps, play), runs(2000));
});

test('so it does with corrections, further sources, rebuilds, seals before a date and unseals', () => {
  const correcting = fc.array(fc.oneof(...correctingSteps), { minLength: 8, maxLength: 20, size: 'max' });
  fc.assert(fc.property(fedRules, placeholders, correcting, play), runs(500));
});

test('any order of batches gives the same history, unless they tie or the order decides what is accepted', () => {
  const acceptingAll = rules.map((each) => ({
    ...each,
    onLate: 'splice',
    attributes: each.attributes.map((it) => (it.scd === 'fixed' ? { ...it, scd: 'type0' } : it)),
  }));
  const property = fc.property(acceptingAll, batches, fc.infiniteStream(fc.nat()), (naiveRules, generated, shuffle) => {
    const settled = generated.reduce((earlier, each) => [...earlier, concrete(each, naiveRules, earlier)], []);
    // Each batch gets minutes of its own, so that no two say something of one instant.
    const apart = settled.map((each, i) => ({
      ...each,
      asOf: each.asOf + i / 16,
      sent: each.sent.map((row) => ({ ...row, time: row.time === undefined ? undefined : row.time + i / 16 })),
    }));
    const shuffled = apart
      .map((each) => [shuffle.next().value, each])
      .sort(([a], [b]) => a - b)
      .map(([, each]) => each);
    const [first, second] = [apart, shuffled].map((order) => {
      const engine = new Engine(naiveRules);
      order.forEach((each, i) => engine.load(i + 1, each));
      return MEMBERS.map((id) => engine.rowsOf(id).flatMap((row) => (row.retired ? [] : lineOf(row))));
    });
    expect(second).toEqual(first);
  });
  fc.assert(property, runs(700));
});

test("a first load's shortcut gives the row that the fold gives", () => {
  const property = fc.property(rules, batch, (naiveRules, generated) => {
    const loaded = concrete(generated, naiveRules, []);
    const row = loaded.sent.find(({ deleted, unreadable }) => !deleted && !unreadable);
    fc.pre(row !== undefined);
    const engine = new Engine(naiveRules);
    engine.load(1, { ...loaded, sent: [row] });
    expect(engine.rowsOf(row.id)).toEqual([
      firstVersion(row.id, engine.inputRow(row, 1), engine.instant(loaded.asOf), '1', engine.rules),
    ]);
  });
  fc.assert(property, runs(400));
});

test('versions do not overlap where the clocks go back into the day before', () => {
  // Until 2011 St John's went from 00:01 back to 23:01.
  const engine = new Engine({
    attributes: [{ name: 'v', type: 'text' }],
    ...{ keys: PLAIN_KEYS, timed: true, firstVersionFrom: 'observed' },
    ...{ grain: 'date', zone: { name: 'America/St_Johns' } },
  });
  const times = { A: '2010-11-05T12:00:00-02:30', B: '2010-11-07T00:00:00-02:30', C: '2010-11-06T23:30:00-03:30' };
  const sent = Object.entries(times).map(([v, at]) => ({ id: 'a', time: hourOf(at), deleted: false, values: [v] }));
  engine.load(1, { mode: 'incremental', asOf: 0, sent });
  expect(engine.rowsOf('a').map(({ values, from, to }) => [...values, from, to])).toEqual([
    ['A', '2010-11-05', '2010-11-07'],
    ['C', '2010-11-07', null],
  ]);
});
