// Merges among all other steps: the table, every way to look a key up, and both ways to repair facts.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { useService } from '../support/service.js';
import { correctingSteps, fedRules } from './correcting-scenarios.js';
import { mergingSteps } from './merging-scenarios.js';
import { boundAt, instant } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { lookedUpAgain, repairedByFeed, repairedBySql } from './repairs.js';
import { hour, HOURS, LINKS_AND_SURVIVOR, member, MEMBERS, runs, shiftOf, step } from './scenarios.js';

const service = useService();

const style = fc.constantFrom(
  {},
  { columns: LINKS_AND_SURVIVOR },
  { columns: LINKS_AND_SURVIVOR, history: { ends: 'inclusive', openEnd: '9999-12-31' } },
);
const anyStep = fc.oneof(
  ...correctingSteps.filter(({ weight }) => weight > 1),
  ...mergingSteps,
  step(1, 'infer', member),
  step(2, 'inferAt', fc.tuple(member, hour)),
  step(1, 'erase', member),
);
const steps = fc.array(anyStep, { minLength: 8, maxLength: 20, size: 'max' });

/** Each member at every time at which a merge or a version may start, and before them all. */
function probesOf(rules) {
  const times = [-48, 47, 71, 73, 95, ...HOURS].map((each) => each + shiftOf(rules));
  return MEMBERS.flatMap((id) => times.map((time) => ({ id, at: instant(time), bound: boundAt(time, rules) })));
}

async function checkLookups(played, probes, fallback) {
  const asked = [...probes, ...MEMBERS.map((id) => ({ id }))];
  const lookups = asked.map(({ id, at }) => ({ key: played.keyOf(id), at }));
  const response = await service.call('POST', `${played.d.path}/lookup`, { body: { lookups, fallback } });
  const found = bodyOf(response, 200).results.map(({ resolvedTo, ...result }, i) => ({
    ...{ ...asked[i], ...result },
    resolvedTo: resolvedTo && played.memberWith(resolvedTo),
  }));
  expect(found).toEqual(
    asked
      .map((probe) => {
        const { member, ...result } = played.oracle.lookUp(probe.id, probe.bound, fallback);
        return { ...probe, ...result, resolvedTo: member === probe.id ? undefined : member };
      })
      .map((each) => (played.style.columns ? each : { ...each, durableKey: undefined })),
  );
  return response.headers['restatement-cursor'];
}

const keyColumnsOf = ({ d }) => d.definition.businessKey.map(({ name }) => name);

async function checkResolve(played, probes) {
  const rows = probes.map(({ id, at }) => ({ id: played.rules.keys[id][0], part: played.rules.keys[id][1], at }));
  const keyed = bodyOf(await service.call('POST', `/v1/facts/${played.d.name}/resolve`, { body: rows }), 200);
  expect(keyed.map(({ sk, status, near, now }, i) => ({ ...probes[i], sk, status, near, now }))).toEqual(
    probes.map((probe) => {
      const { surrogateKey: sk, status } = played.oracle.lookUp(probe.id, probe.bound);
      const near = played.oracle.lookUp(probe.id, probe.bound, 'nearest').surrogateKey;
      return { ...probe, sk, status, near, now: played.oracle.lookUp(probe.id).surrogateKey };
    }),
  );
}

async function checkKeysView(played, probes) {
  const { name } = played.d;
  const hours = (column) => `extract(epoch FROM ${column}) / 3600 - extract(epoch FROM date '2024-01-01') / 3600`;
  const rows = await service.sql(
    `SELECT ${name}_sk, ${hours('valid_from')}, ${hours('valid_to')}, ${keyColumnsOf(played)} FROM dim.${name}_keys`,
  );
  const joined = ({ id, bound }) =>
    rows
      .filter(([, from, to, ...key]) => played.memberWith(key) === id && +from <= bound && (to === null || bound < +to))
      .map(([key]) => key);
  const expected = ({ id, bound }) => [played.oracle.lookUp(id, bound).surrogateKey].filter((key) => key !== '0');
  expect(probes.map((probe) => [probe, joined(probe)])).toEqual(probes.map((probe) => [probe, expected(probe)]));
}

async function checkSurvivors(played) {
  const { name } = played.d;
  const rows = await service.sql(`SELECT survivor, ${keyColumnsOf(played)} FROM dim.${name} WHERE ${name}_sk <> 0`);
  expect(rows).toEqual(rows.map(([, ...key]) => [played.oracle.survivorKeyOf(played.memberWith(key)), ...key]));
}

async function checkRepair(repair, played, { facts, cursor }, now) {
  const fresh = now.facts.map(({ key }) => key);
  expect(lookedUpAgain(await repair(played, facts, cursor, 100), fresh), repair.name).toEqual(fresh);
}

test('merges among all other steps keep the table, lookups and repaired facts equal to the model', async () => {
  const property = fc.asyncProperty(fedRules, style, steps, async (rules, tableStyle, chosen) => {
    const played = await PlayedDimension.start(service, rules, tableStyle);
    const probes = probesOf(rules);
    const lookup = { dimension: played.d.name, key: keyColumnsOf(played) };
    const lookups = [
      { ...lookup, at: 'at', as: 'sk', statusAs: 'status' },
      { ...lookup, at: 'at', as: 'near', fallback: 'nearest' },
      { ...lookup, as: 'now' },
    ];
    bodyOf(await service.call('PUT', `/v1/facts/${played.d.name}`, { body: { lookups } }), 201);

    // The facts as they were keyed after each step.
    const keyed = [];
    for (const [name, argument] of chosen) {
      await played[name](argument);
      await played.check();
      const cursor = await checkLookups(played, probes, keyed.length % 2 ? 'nearest' : 'unknown');
      const facts = probes.map(({ id, bound }) => ({
        id,
        at: instant(bound),
        key: played.oracle.lookUp(id, bound).surrogateKey,
      }));
      keyed.push({ facts, cursor });
      if (!played.hasMerged) continue;
      await checkResolve(played, probes);
      await checkKeysView(played, probes);
      if (tableStyle.columns) await checkSurvivors(played);
      if (keyed.length > 1) await checkRepair(repairedByFeed, played, keyed.at(-2), keyed.at(-1));
    }
    for (const earlier of keyed.filter((_, i) => i % 4 === 3)) {
      await checkRepair(repairedByFeed, played, earlier, keyed.at(-1));
      if (lookup.key.length === 1) await checkRepair(repairedBySql, played, earlier, keyed.at(-1));
    }
    bodyOf(await service.call('DELETE', `/v1/facts/${played.d.name}`), 204);
    bodyOf(await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } }), 204);
  });
  await fc.assert(property, runs(20));
});
