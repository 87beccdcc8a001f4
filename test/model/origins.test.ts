import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { correctingSteps, correction, fedRules, NEW_RULES, sourcedBatch } from './correcting-scenarios.js';
import { mergingSteps } from './merging-scenarios.js';
import { PlayedDimension } from './played-dimension.js';
import { member, MEMBERS, runs, step } from './scenarios.js';

const service = useService();

/** Every version's values, each with its origin and the rows that this batch has for the member in the model. */
async function* valuesOf(played) {
  const { d, rules } = played;
  for (const id of MEMBERS) {
    const key = rules.keys[id].map((part) => part ?? '');
    for (const version of await d.history(key)) {
      const { items } = await service.get(`${d.path}/origins`, { key, at: version.validFrom });
      expect(items.map(({ attribute, source }) => [attribute, source])).toEqual(
        rules.attributes.map(({ name, fedBy }) => [name, fedBy ?? null]),
      );
      for (const [i, origin] of items.entries()) {
        const value = version.attributes[origin.attribute]?.toString() ?? null;
        const batch = played.loaded.get(origin.batch?.id);
        const sent = batch?.rows.filter((row) => row.id === id).map(({ values }) => values?.[i]);
        yield { origin, value, batch, sent, where: `${id}.${origin.attribute} from ${version.validFrom}` };
      }
    }
  }
}

function play(choices, usualRuns, check) {
  const steps = fc.array(fc.oneof(...choices), { minLength: 4, maxLength: 14, size: 'max' });
  const property = fc.asyncProperty(fedRules, steps, async (rules, chosen) => {
    const played = await PlayedDimension.start(service, rules);
    // A seal makes the model forget its batches.
    played.loaded = new Map();
    for (const [name, argument] of chosen) {
      if (name !== 'redefine') await played[name](argument);
      else if (argument.kind !== 'firstVersionFrom')
        await played.redefine((next) => NEW_RULES[argument.kind](next, argument));
      const last = played.model.batches.at(-1);
      if (name === 'load' && last && !played.loaded.has(`${last.id}`))
        played.loaded.set(`${last.id}`, structuredClone(last));
    }
    for await (const each of valuesOf(played)) check(each);
    await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } });
  });
  return fc.assert(property, runs(usualRuns));
}

function checkSent({ origin, value, batch, sent, where }) {
  if (!origin.batch) return expect(origin.corrected, where).toBe(false);
  expect(origin.batch.status, where).toBe('applied');
  expect(sent, where).toContain(value);
  expect(origin.corrected, where).toBe(batch.mode === 'correction');
  if (!origin.corrected) expect(origin.batch.source, where).toBe(origin.source);
}

test('every value has a standing batch that sent it', () => {
  const unsealed = [step(12, 'load', sourcedBatch), step(6, 'load', correction), step(3, 'revert', fc.nat())];
  return play([...unsealed, step(1, 'infer', member)], 40, (each) => {
    checkSent(each);
    if (each.value !== null) expect(each.origin.batch, each.where).not.toBeNull();
  });
});

test('among seals, merges and new rules, no value has a batch that did not send it', () =>
  play([...correctingSteps, ...mergingSteps, step(1, 'erase', member)], 30, checkSent));

test('of the loads that give a value without a break, in whatever order they came, the earliest is named', () => {
  // By day: a value, or null for a snapshot that leaves the member out.
  const said = fc.record({
    v: fc.constantFrom('A', 'A', 'A', 'A', 'B', null),
    isSnapshot: fc.nat(3).map(Boolean),
    isReverted: fc.nat(5).map((n) => n === 5),
    arrives: fc.nat(),
  });
  const property = fc.asyncProperty(fc.array(said, { minLength: 3, maxLength: 10, size: 'max' }), async (days) => {
    const d = await dimension(service);
    const loads = days.map((each, i) => ({ ...each, asOf: day(i + 1) }));
    for (const load of loads.toSorted((a, b) => a.arrives - b.arrives)) {
      const { v, isSnapshot, asOf } = load;
      const mode = isSnapshot || !v ? 'snapshot' : 'incremental';
      load.id = (await d.load(v ? [{ id: 'a', v }] : [], { mode, asOf, maxDeleteRatio: 1 })).id;
    }
    for (const load of loads.filter(({ isReverted }) => isReverted)) bodyOf(await d.revert(load), 201);
    let first;
    for (const load of loads.filter(({ isReverted }) => !isReverted)) {
      if (load.v !== first?.v) first = load;
      const { items } = await service.get(`${d.path}/origins`, { key: 'a', at: load.asOf });
      expect(items.map(({ batch }) => batch.id)).toEqual(load.v ? [first.id] : []);
    }
  });
  return fc.assert(property, runs(25));
});
