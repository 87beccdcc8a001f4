import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkDefinition } from '../../src/definition/check-definition.js';
import { emptyRecord } from '../../src/model/log.js';
import { admit } from '../../src/processing/admit.js';
import { firstVersion } from '../../src/processing/first-version.js';
import { edited } from '../../src/processing/listings.js';
import { revise } from '../../src/processing/revise.js';
import { Rules } from '../../src/processing/rules.js';
import { Snapshots } from '../../src/processing/snapshots.js';
import { NaiveHistory } from '../model/naive-history.js';
import { batch, concrete, definitionOf, instant, lineOf, MEMBERS, modelLine, rules, runs } from '../model/scenarios.js';

const exact = (hour) => instant(hour).replace('Z', '.000000Z');

const inputRow = ({ id, time, sequence, deleted, values = [] }, i) => ({
  ...{ row: i + 1, key: [id], deleted, values: values.slice(0, 2) },
  ...{ time: time === undefined ? null : exact(time), sequence: sequence?.toString() ?? null },
});

/** The engine alone: every member is folded for every batch, and kept in memory. */
class Engine {
  snapshots = new Snapshots([]);
  records = new Map(MEMBERS.map((id) => [id, emptyRecord(id)]));
  keysGiven = [];

  constructor(naiveRules, more?) {
    this.rules = new Rules(checkDefinition('d', JSON.parse(JSON.stringify(definitionOf(naiveRules, more)))));
  }

  load(id, { mode, asOf, scope, sent }) {
    const before = this.snapshots;
    const columns = scope && (scope.id ? { id: scope.id } : { v: scope.value });
    const snapshot = mode === 'snapshot' && {
      id,
      asOf: exact(asOf),
      scope: columns,
      chain: before.chainFor(columns, id),
    };
    const after = (this.snapshots = snapshot ? before.with(snapshot) : before);
    const arrival = {
      id,
      asOf: exact(asOf),
      onDuplicate: 'reject',
      before,
      after,
      neighbours: snapshot ? after.around(snapshot) : null,
    };
    for (const [member, record] of this.records) {
      const mine = sent.filter((row) => row.id === member);
      const rows = mine.filter((row) => !row.unreadable).map(inputRow);
      const { plan, edit } = admit(record, { rows, named: mine.length > 0 }, arrival, this.rules);
      const { inserts, updates } = revise(plan, this.rules, () => String(this.keysGiven.push(member)));
      const versions = [...record.versions.map((version) => new Map(updates).get(version) ?? version), ...inserts];
      versions.sort((a, b) => a.from.localeCompare(b.from));
      this.records.set(member, { ...edited(record, edit), key: plan.record.key, versions });
    }
  }

  lines = (member) =>
    this.records
      .get(member)
      .versions.filter(({ retired }) => !retired)
      .map(lineOf);
}

function settle(batches, naiveRules) {
  return batches.reduce((earlier, each) => [...earlier, concrete(each, naiveRules, earlier)], []);
}

const batches = fc.array(batch, { maxLength: 12, size: 'max' });

test('the engine gives what the naive model gives, after every batch', () => {
  const property = fc.property(rules, batches, (naiveRules, generated) => {
    const [engine, model] = [new Engine(naiveRules), new NaiveHistory(naiveRules)];
    settle(generated, naiveRules).forEach((each, i) => {
      engine.load(i + 1, each);
      const rows = each.sent.filter((row) => !row.unreadable);
      model.batches.push({ ...each, id: i + 1, rows, named: new Set(each.sent.map((row) => row.id)) });
      for (const id of MEMBERS)
        expect(engine.lines(id)).toEqual(model.versions(id).map((version) => modelLine(version, naiveRules)));
    });
  });
  fc.assert(property, runs(2500));
});

test('any order of batches gives the same history, unless they tie', () => {
  const property = fc.property(rules, batches, fc.infiniteStream(fc.nat()), (naiveRules, generated, shuffle) => {
    // Each batch gets hours of its own, so that no two say something of one instant.
    const apart = settle(generated, naiveRules).map((each, i) => ({
      ...each,
      asOf: each.asOf + i,
      sent: each.sent.map((row) => ({ ...row, time: row.time === undefined ? undefined : row.time + i })),
    }));
    const shuffled = apart
      .map((each) => [shuffle.next().value, each])
      .sort(([a], [b]) => a - b)
      .map(([, each]) => each);
    const [first, second] = [apart, shuffled].map((order) => {
      const engine = new Engine(naiveRules);
      order.forEach((each, i) => engine.load(i + 1, each));
      return MEMBERS.map(engine.lines);
    });
    expect(second).toEqual(first);
  });
  fc.assert(property, runs(1500));
});

test('no versions overlap, and no key is reused or lost', () => {
  const property = fc.property(rules, batches, (naiveRules, generated) => {
    const engine = new Engine(naiveRules);
    const retiredKeys = new Set();
    settle(generated, naiveRules).forEach((each, i) => {
      engine.load(i + 1, each);
      const rows = [...engine.records.values()].flatMap(({ versions }) => versions);
      expect(rows.toSorted((a, b) => a.surrogateKey - b.surrogateKey).map(({ member }) => member)).toEqual(
        engine.keysGiven,
      );
      for (const { retired, surrogateKey } of rows) if (retired) retiredKeys.add(surrogateKey);
      for (const { versions } of engine.records.values()) {
        const standing = versions.filter(({ retired }) => !retired);
        standing.forEach(({ from, to, number, surrogateKey }, place) => {
          const next = standing[place + 1];
          expect([number, retiredKeys.has(surrogateKey)]).toEqual([place + 1, false]);
          expect((to === null && !next) || (from < to && (!next || to <= next.from))).toBe(true);
        });
      }
    });
  });
  fc.assert(property, runs(1000));
});

test("a first load's shortcut gives the row that the fold gives", () => {
  const property = fc.property(rules, batch, (naiveRules, generated) => {
    const loaded = concrete(generated, naiveRules, []);
    const row = loaded.sent.find(({ deleted, unreadable }) => !deleted && !unreadable);
    fc.pre(row !== undefined);
    const engine = new Engine(naiveRules, {
      columns: { durableKey: 'durable', previousKey: 'before', nextKey: 'after' },
    });
    engine.load(1, { ...loaded, sent: [row] });
    expect(engine.records.get(row.id).versions).toEqual([
      firstVersion(row.id, inputRow(row, 0), exact(loaded.asOf), '1', engine.rules),
    ]);
  });
  fc.assert(property, runs(500));
});
