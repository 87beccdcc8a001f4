import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharded } from '../support/database.js';
import { blocksOf } from '../support/docs.js';
import { useService } from '../support/service.js';
import { instant, UTC } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { batch, HOURS, MEMBERS, PLAIN_KEYS, rules, runs } from './scenarios.js';

const service = useService();

const FACTS = MEMBERS.flatMap((key) => [-24, ...HOURS].map((hour) => ({ key, at: instant(hour + 1) })));
const REPAIR = blocksOf('docs/fact-loaders.md', 'sql').find((sql) => sql.includes('_restatements'));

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

async function repairedByFeed({ d }, keys, cursor) {
  const repaired = [...keys];
  for (const { from, to, oldSurrogateKey, newSurrogateKey } of await service.list(`${d.path}/restatements`, {
    limit: 3,
    after: cursor,
  })) {
    FACTS.forEach(({ at }, i) => {
      const inside = Date.parse(at) >= Date.parse(from) && (to === null || Date.parse(at) < Date.parse(to));
      if (inside && repaired[i] === oldSurrogateKey) repaired[i] = newSurrogateKey ?? '0';
    });
  }
  return repaired;
}

async function repairedBySql({ d, rules: { grain } }, keys, cursor) {
  const type = grain === 'date' ? 'date' : 'timestamptz';
  await service.sql(
    `CREATE TABLE sales (n int, ordered_at ${type}, customer_sk bigint NOT NULL ${sharded ? '' : `REFERENCES dim.${d.name}`})`,
  );
  await service.sql(`INSERT INTO sales VALUES ${FACTS.map(({ at }, i) => `(${i}, '${at}', ${keys[i]})`)}`);
  await service.sql(REPAIR.replace('dim.customer', `dim.${d.name}`).replace(':cursor', cursor));
  const rows = await service.sql('SELECT customer_sk FROM sales ORDER BY n');
  await service.sql('DROP TABLE sales');
  return rows.flat();
}

test('keyed facts plus restatements equal fresh lookups, by the feed and by the documented UPDATE', async () => {
  const property = fc.asyncProperty(plainRules, style, steps, steps, async (naiveRules, tableStyle, before, after) => {
    const played = await PlayedDimension.start(service, naiveRules, tableStyle);
    for (const [name, argument] of before) await played[name](argument);
    const keyed = await lookUp(played);
    for (const [name, argument] of after) await played[name](argument);
    const fresh = (await lookUp(played)).keys;
    for (const repair of [repairedByFeed, repairedBySql]) {
      const repaired = await repair(played, keyed.keys, keyed.cursor);
      // Facts that have no version are looked up again.
      expect(
        repaired.map((key, i) => (key === '0' ? fresh[i] : key)),
        repair.name,
      ).toEqual(fresh);
    }
  });
  await fc.assert(property, runs(40));
});
