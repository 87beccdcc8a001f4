import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';
import { factTable } from '../support/tables.js';
import { correctingSteps, fedRules } from './correcting-scenarios.js';
import { mergingSteps } from './merging-scenarios.js';
import { instant } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { hour, HOURS, LINKS, member, MEMBERS, often, PLAIN_KEYS, runs, shiftOf, step } from './scenarios.js';

const service = useService();
const one = fc.constantFrom;

const plainRules = fedRules.map((each) => ({ ...each, keys: PLAIN_KEYS }));
const choices = fc.record({
  fallback: one('unknown', 'nearest'),
  infer: often(one(false), one(true)),
  at: often(one('at'), one(undefined)),
  drop: often(one([]), one(['sk'], ['region_sk'], ['v'])),
  // Keys alone, for which there is a shortcut.
  plain: fc.boolean(),
  unknown: often(one(undefined), one(null)),
});
const steps = fc.array(
  fc.oneof(
    ...correctingSteps.filter(({ weight }) => weight > 1),
    ...mergingSteps,
    step(2, 'infer', member),
    step(2, 'erase', member),
    step(3, 'fact', fc.tuple(member, hour)),
    step(4, 'region', fc.tuple(one('A', 'B', 'C'), one('x', 'y'), hour)),
    step(22, 'sync'),
  ),
  { maxLength: 24, size: 'max' },
);

test('after any steps, a synced fact table equals a fresh resolve', async () => {
  const property = fc.asyncProperty(
    plainRules,
    choices,
    steps,
    async (rules, { drop: dropped, plain, unknown, ...lookup }, chosen) => {
      const played = await PlayedDimension.start(service, rules, { columns: LINKS, surrogateKeys: { unknown } });
      const regions = await dimension(service);
      const added = { as: 'sk', include: { v: 'v', w: 'w' }, statusAs: 'status', durableKeyAs: 'durable' };
      const lookups = [
        { dimension: played.d.name, key: ['id'], ...added, ...lookup },
        { dimension: regions.name, key: ['v'], at: 'at', as: 'region_sk', include: { region: 'v' } },
      ];
      const drop = plain ? ['v', 'w', 'status', 'region'] : dropped;
      if (plain) lookups[1] = { dimension: regions.name, key: ['id'], as: 'region_sk' };
      await regions.load([
        { id: 'a', v: 'x' },
        { id: 'b', v: 'x' },
      ]);
      const columns = 'sk bigint, v text, w integer, status text, durable bigint, region_sk integer, region varchar(9)';
      const table = await factTable(service, `n serial, id text, at timestamptz, ${columns}`, { lookups, drop });
      const stored = columns.match(/\w+(?= )/g).filter((name) => !drop.includes(name));
      const facts = [];
      const timeOf = (when) => instant(when + shiftOf(rules));
      const own = {
        async fact([id, when]) {
          facts.push({ id, at: timeOf(when + 1) });
          await table.run('INSERT INTO $t (id, at) VALUES ($1, $2)', Object.values(facts.at(-1)));
        },
        region: ([id, v, when]) => regions.load([{ id, v }], { asOf: timeOf(when) }),
        async sync() {
          await table.sync();
          const resolved = bodyOf(await service.call('POST', `${table.path}/resolve`, { body: facts }), 200);
          expect(await table.held(stored)).toEqual(resolved.map((row) => stored.map((name) => row[name]).join()));
          if (lookup.infer) for (const id of MEMBERS) played.model.infer(id);
        },
      };
      for (const id of MEMBERS)
        for (const when of [-24, ...HOURS.filter((_, i) => i % 3 === 0)]) await own.fact([id, when]);
      for (const [name, argument] of [...chosen, ['sync']])
        await (own[name] ? own[name](argument) : played[name](argument));
      expect(await table.sync({ full: true })).toEqual({ keyed: 0, rekeyed: 0, unmatched: 0 });
    },
  );
  await fc.assert(property, runs(25));
});
