import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useService } from '../support/service.js';
import { instant, UTC } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { lookedUpAgain, repairedByFeed, repairedBySql } from './repairs.js';
import { batch, HOURS, MEMBERS, PLAIN_KEYS, rules, runs } from './scenarios.js';

const service = useService();

const FACTS = MEMBERS.flatMap((key) => [-24, ...HOURS].map((hour) => ({ key, at: instant(hour + 1) })));

const step = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.constant('load'), batch) },
  fc.tuple(fc.constant('revert'), fc.nat()),
  fc.tuple(fc.constant('infer'), fc.constantFrom(...MEMBERS)),
);
const steps = fc.array(step, { maxLength: 8, size: 'max' });
// The facts have keys of one part, and times in UTC.
const plainRules = rules.map((each) => ({ ...each, keys: PLAIN_KEYS, zone: UTC }));
const style = fc.constantFrom({}, { history: { ends: 'inclusive', openEnd: '9999-12-31' } });

async function lookUp({ d }) {
  const { body, headers } = await service.call('POST', `${d.path}/lookup`, { body: { lookups: FACTS } });
  return { keys: body.results.map(({ surrogateKey }) => surrogateKey), cursor: headers['restatement-cursor'] };
}

test('keyed facts plus restatements equal fresh lookups, by the feed and by the documented UPDATE', async () => {
  const property = fc.asyncProperty(plainRules, style, steps, steps, async (naiveRules, tableStyle, before, after) => {
    const played = await PlayedDimension.start(service, naiveRules, tableStyle);
    for (const [name, argument] of before) await played[name](argument);
    const keyed = await lookUp(played);
    for (const [name, argument] of after) await played[name](argument);
    const fresh = (await lookUp(played)).keys;
    const facts = FACTS.map(({ key: id, at }, i) => ({ id, at, key: keyed.keys[i] }));
    for (const repair of [repairedByFeed, repairedBySql])
      expect(lookedUpAgain(await repair(played, facts, keyed.cursor), fresh), repair.name).toEqual(fresh);
  });
  await fc.assert(property, runs(40));
});
