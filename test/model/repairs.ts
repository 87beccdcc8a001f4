// The two ways to repair keyed facts from restatements. A fact is `{ id, at, key }`, with `at` a day under date grain.
import { sharded } from '../support/database.js';
import { blocksOf } from '../support/docs.js';

const [REPAIR, REPAIR_WITH_MERGES] = blocksOf('docs/fact-loaders.md', 'sql').filter((sql) =>
  sql.includes('_restatements'),
);

/** Without merges, a surrogate key is enough to tell the member. */
export async function repairedByFeed(played, facts, cursor, limit = 3) {
  const repaired = facts.map(({ key }) => key);
  const feed = await played.service.list(`${played.d.path}/restatements`, { limit, after: cursor });
  for (const { key, from, to, oldSurrogateKey, newSurrogateKey } of feed) {
    facts.forEach(({ id, at }, i) => {
      const inside = Date.parse(at) >= Date.parse(from) && (to === null || Date.parse(at) < Date.parse(to));
      const isOfMember = !played.hasMerged || played.memberWith(key) === id;
      if (inside && isOfMember && repaired[i] === oldSurrogateKey) repaired[i] = newSurrogateKey ?? '0';
    });
  }
  return repaired;
}

/** For keys of one part. */
export async function repairedBySql({ service, d, rules, hasMerged }, facts, cursor) {
  const type = rules.grain === 'date' ? 'date' : 'timestamptz';
  const reference = sharded ? '' : `REFERENCES dim.${d.name}`;
  await service.sql(
    `CREATE TABLE sales (n int, customer_id text, ordered_at ${type}, customer_sk bigint NOT NULL ${reference})`,
  );
  try {
    await service.sql(
      `INSERT INTO sales VALUES ${facts.map(({ id, at, key }, i) => `(${i}, '${id}', '${at}', ${key})`)}`,
    );
    const statement = hasMerged ? REPAIR_WITH_MERGES.replace("'customer_id'", "'id'") : REPAIR;
    await service.sql(statement.replace('dim.customer', `dim.${d.name}`).replace(':cursor', cursor));
    return (await service.sql('SELECT customer_sk FROM sales ORDER BY n')).flat();
  } finally {
    await service.sql('DROP TABLE sales');
  }
}

/** Facts that have no version are looked up again. */
export const lookedUpAgain = (repaired, fresh) => repaired.map((key, i) => (key === '0' ? fresh[i] : key));
