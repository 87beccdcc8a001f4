import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useService } from '../support/service.js';
import { correctingSteps, fedRules } from './correcting-scenarios.js';
import { dayOf, hourOf, instant } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { batch, member, MEMBERS, rules, runs, step } from './scenarios.js';

const service = useService();

const others = [step(3, 'revert', fc.nat()), step(2, 'seal'), step(2, 'infer', member), step(1, 'erase', member)];
const steps = fc.array(fc.oneof(step(12, 'load', batch), ...others), { minLength: 2, maxLength: 10, size: 'max' });
const repair = fc.oneof(...correctingSteps.filter(({ weight }) => weight > 1));
const repairs = fc.array(repair, { minLength: 4, maxLength: 12, size: 'max' });
const distance = fc.integer({ min: -7, max: 7 }).map((halfDays) => 12 * halfDays);
const moments = fc.array(fc.tuple(distance, fc.option(distance)), { minLength: 5, maxLength: 5 });
const stretching = fc.oneof(
  { arbitrary: rules.map((each) => ({ ...each, firstVersionFrom: 'startOfTime' })), weight: 3 },
  rules,
);

async function check({ d, model }, from, to) {
  const { grain, zone, keys, onDelete } = model.rules;
  const idOf = (key) => MEMBERS.find((id) => isDeepStrictEqual(Object.values(key), keys[id]));
  const seenAt = (id, time) => model.seenAt(id, grain === 'date' && time !== undefined ? dayOf(time, zone) : time);
  const endOf = (version) => version && (version.validTo === null ? null : hourOf(version.validTo));

  const versions = await d.versions({ at: instant(from), seen: true, limit: 1 });
  expect(versions.map((version) => `${idOf(version.key)} ${endOf(version)}`).sort()).toEqual(
    MEMBERS.filter((id) => seenAt(id, from)).map((id) => `${id} ${seenAt(id, from).to}`),
  );

  const expected = MEMBERS.flatMap((id) => {
    const [before, after] = [from, to]
      .map((time) => seenAt(id, time))
      .map((version) => (version?.deleted && onDelete === 'deletedVersion' ? undefined : version));
    if (isDeepStrictEqual(before?.values, after?.values)) return [];
    return `${id} ${before && after ? 'changed' : after ? 'added' : 'removed'} ${before?.to} ${after?.to}`;
  });
  const query = { from: instant(from), to: to === undefined ? undefined : instant(to), seen: true, limit: 1 };
  const differences = await service.list(`${d.path}/diff`, query);
  const lineOf = ({ key, change, before, after }) =>
    `${idOf(key)} ${change} ${endOf(before ?? undefined)} ${endOf(after ?? undefined)}`;
  expect(differences.map(lineOf).sort()).toEqual(expected);
}

test.each([
  ['loads', stretching, steps],
  ['corrections', fedRules, repairs],
])('with seen=true, versions and differences are those of the model, after %s', (_, anyRules, anySteps) => {
  const property = fc.asyncProperty(anyRules, anySteps, moments, async (naiveRules, chosen, pairs) => {
    const played = await PlayedDimension.start(service, naiveRules);
    for (const [name, argument] of chosen) await played[name](argument);
    const { changesAt } = naiveRules.zone;
    for (const [from, to] of pairs) await check(played, changesAt + from, to === null ? undefined : changesAt + to);
  });
  return fc.assert(property, runs(30));
});
