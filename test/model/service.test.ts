import fc from 'fast-check';
import { test } from 'vitest';
import { useService } from '../support/service.js';
import { PlayedDimension } from './played-dimension.js';
import { batch, HOURS, LINKS, member, onDelete, onLate, rules, runs, scd, step } from './scenarios.js';

// `verify` folds every member in full, so each step also shows that no shortcut of the service differs from that.
const service = useService();

const ALL_COLUMNS = {
  ...LINKS,
  current: 'is_current',
  version: 'version',
  deleted: 'is_deleted',
  inferred: 'is_inferred',
  retired: 'is_retired',
};

const style = fc.constantFrom(
  {},
  {
    columns: LINKS,
    history: { ends: 'inclusive', openEnd: '9999-12-31', flags: ['Y', 'N'] },
    surrogateKeys: { strategy: 'fillGaps' },
  },
  {
    columns: { current: null, version: null, deleted: null, inferred: null, retired: null },
    surrogateKeys: { strategy: 'uuid' },
  },
);

const REDEFINITIONS = {
  add: (next, _, to) => next.attributes.length < 3 && next.attributes.push({ name: 'x', type: 'text', scd: to.scd }),
  rename: ({ attributes: [first] }) => Object.assign(first, { name: `${first.name}v`, renamedFrom: first.name }),
  widen: (next) => (next.attributes[1].type = 'text'),
  columns: (_, table) => (table.columns = ALL_COLUMNS),
  scd: (next, _, to) => (next.attributes[1].scd = to.scd),
  onDelete: (next, _, to) => (next.onDelete = to.onDelete),
  onLate: (next, _, to) => (next.onLate = to.onLate),
};

const redefinition = fc.record({ kind: fc.constantFrom(...Object.keys(REDEFINITIONS)), scd, onDelete, onLate });

function play(steps, usualRuns, ruleChoices = rules) {
  const property = fc.asyncProperty(ruleChoices, style, steps, async (naiveRules, tableStyle, chosen) => {
    const played = await PlayedDimension.start(service, naiveRules, tableStyle);
    for (const [name, argument] of chosen) {
      if (name === 'redefine')
        await played.redefine((next, table) => REDEFINITIONS[argument.kind](next, table, argument));
      else await played[name](argument);
      await played.check();
    }
    await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } });
  });
  return fc.assert(property, runs(usualRuns));
}

const some = (...choices) => fc.array(fc.oneof(...choices), { maxLength: 20, size: 'max' });

test('loads, reverts, seals, placeholders, erasures and new definitions keep the table equal to the model', () => {
  const others = [step(4, 'revert', fc.nat()), step(1, 'seal'), step(2, 'infer', member), step(1, 'erase', member)];
  return play(some(step(18, 'load', batch), step(3, 'redefine', redefinition), ...others), 50);
});

test('skipping the members that a snapshot repeats changes nothing', () => {
  const repeating = batch.map((each) => ({
    ...each,
    scope: null,
    like: each.mode === 'snapshot' ? (each.like ?? 0) % 2 : null,
  }));
  return play(some(step(8, 'load', repeating), step(1, 'revert', fc.nat())), 40);
});

test('skipping the members that an older snapshot repeats changes nothing', () => {
  const backfill = fc.array(fc.tuple(batch, fc.nat(9)), { minLength: 6, maxLength: 12, size: 'max' }).map((batches) =>
    batches.map(([each, oddity], i) => {
      if (oddity === 9) return ['revert', Math.floor(each.asOf / 12)];
      if (oddity >= 7) return ['load', { ...each, scope: null }];
      return ['load', { ...each, mode: 'snapshot', asOf: HOURS.at(-1 - i), scope: null, like: Math.max(i - 1, 0) }];
    }),
  );
  return play(
    backfill,
    25,
    rules.map((each) => ({ ...each, firstVersionFrom: 'startOfTime', onLate: 'splice' })),
  );
});

test('folding from a checkpoint changes nothing', () => {
  // A stream of changes to one member, mostly in order.
  const stream = fc.array(fc.tuple(batch, fc.nat(9)), { minLength: 10, maxLength: 24, size: 'max' }).map((batches) =>
    batches.map(([each, oddity], i) => {
      if (oddity === 9) return ['revert', Math.floor(each.asOf / 12)];
      const time = oddity === 8 ? each.asOf : i * HOURS[1];
      const rows = each.rows.map((row, j) => ({ ...row, id: 'a', time: time + j }));
      return ['load', { ...each, mode: oddity === 7 ? 'snapshot' : 'incremental', asOf: time, rows, like: null }];
    }),
  );
  return play(stream, 20);
});
