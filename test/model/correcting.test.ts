// Corrections, further sources, rebuilds and unseals, among the steps for which the service has shortcuts.
import fc from 'fast-check';
import { test } from 'vitest';
import { useService } from '../support/service.js';
import { correctingSteps, correction, fedRules, NEW_RULES, sourcedBatch } from './correcting-scenarios.js';
import { PlayedDimension } from './played-dimension.js';
import { HOURS, LINKS, member, MEMBERS, runs, step } from './scenarios.js';

const service = useService();

let plays = 0;

function play(steps, usualRuns, ruleChoices = fedRules) {
  const style = fc.constantFrom({}, { columns: LINKS });
  const property = fc.asyncProperty(ruleChoices, style, steps, async (naiveRules, tableStyle, chosen) => {
    const played = await PlayedDimension.start(service, naiveRules, tableStyle);
    for (const [name, argument] of chosen) {
      // That one needs a rebuild.
      if (name === 'redefine' && argument.kind === 'firstVersionFrom') continue;
      if (name === 'redefine') await played.redefine((next) => NEW_RULES[argument.kind](next, argument));
      else await played[name](argument);
      await played.check();
    }
    await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } });
  });
  // With one seed, these tests would all draw the same rules and steps.
  const { seed, numRuns } = runs(usualRuns);
  return fc.assert(property, { seed: seed + plays++, numRuns });
}

const anyStep = fc.oneof(...correctingSteps);
const lead = fc.constantFrom(0, 0, 1, 1, 6, 11, 12, -1);

/** Mostly batches that `usual` shapes by their place, and now and then a correction or any other step. */
function mostly(usual) {
  const other = fc.oneof(fc.tuple(fc.constant('load'), correction), anyStep);
  const each = fc.tuple(sourcedBatch, fc.tuple(lead, lead, lead), fc.nat(2), other);
  return fc
    .array(each, { minLength: 10, maxLength: HOURS.length, size: 'max' })
    .map((all) => all.map(([batch, leads, odd, other], i) => (odd === 2 ? other : ['load', usual(batch, i, leads)])));
}

/** A snapshot that repeats its source's last batch. */
function again(batch, asOf) {
  const rows = batch.rows.map((row, i) => ({
    ...row,
    id: MEMBERS[i % 3],
    time: Math.min(row.time, asOf),
    read: false,
  }));
  return { ...batch, mode: 'snapshot', scope: null, asOf, rows, like: -1 };
}

test('all steps, erasures and new definitions among them, keep the table equal to the model', () => {
  const steps = fc.oneof(...correctingSteps, step(1, 'erase', member));
  return play(fc.array(steps, { maxLength: 20, size: 'max' }), 25);
});

test('skipping the members that nightly snapshots repeat changes nothing', () => {
  const nights = mostly((batch, i) => again(batch, HOURS[i]));
  return play(nights, 12);
});

test('keeping only the stamps of restamped rows changes nothing', () => {
  const nights = mostly((batch, i, leads) => ({ ...again(batch, HOURS[i]), leads }));
  const timed = fedRules.map((each) => ({ ...each, timed: true }));
  return play(nights, 12, timed);
});

test('skipping the members that an older snapshot repeats changes nothing', () => {
  const backfill = mostly((batch, i) => again(batch, HOURS.at(-1 - i)));
  const splicing = fedRules.map((each) => ({ ...each, firstVersionFrom: 'startOfTime', onLate: 'splice' }));
  return play(backfill, 10, splicing);
});

test('folding from a checkpoint changes nothing', () => {
  const stream = mostly((batch, i) => {
    const rows = batch.rows.map((row, j) => ({ ...row, id: 'a', time: HOURS[i] + j }));
    return { ...batch, mode: 'incremental', asOf: HOURS[i], rows, like: null };
  });
  return play(stream, 12);
});
