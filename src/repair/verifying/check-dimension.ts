import type { Definition, Dimension } from '../../model/definition.js';
import { standingSnapshots } from '../../persistence/catalogue/batch-rows.js';
import { readDimension, whileDefined } from '../../persistence/catalogue/dimension-rows.js';
import { sqlState } from '../../persistence/connections/database-errors.js';
import type { Sql } from '../../persistence/database.js';
import { allRecords } from '../../persistence/log/all-members.js';
import { unknownVersion } from '../../persistence/table/ddl.js';
import { Layout } from '../../persistence/table/layout.js';
import {
  holdForVerifying,
  lostKeys,
  repeatedKeys,
  rowsWithWrongFlags,
  unknownRows,
} from '../../persistence/table/table-checks.js';
import { updateOf } from '../../persistence/table/write-versions.js';
import { Engine } from '../../processing/engine.js';
import { Snapshots } from '../../processing/snapshots.js';
import type { ReadJob } from '../../writing/threads/job.js';
import { checkMember } from './check-member.js';
import type { Finding } from './problems.js';

/** What is wrong with a dimension under this definition: the first thousand findings. */
export interface Checked {
  definition: Definition;
  findings: Finding[];
}

const MOST_PROBLEMS = 1000;
/** PostgreSQL has no such table, or no such column. */
const MISSING = ['42P01', '42703'];

export const job: ReadJob<{ name: string; storedBytes: number }, Checked> = {
  url: import.meta.url,
  async read({ name }, database) {
    try {
      return await whileDefined(database, name, (known) => database.read((sql) => checkDimension(sql, known)));
    } catch (error) {
      if (!MISSING.includes(sqlState(error) ?? '')) throw error;
      const { definition } = await readDimension(database, name);
      return {
        definition,
        findings: [['missing_table', null, null, `The database says: ${(error as Error).message}.`]],
      };
    }
  },
};

async function checkDimension(sql: Sql, known: Dimension): Promise<Checked> {
  await holdForVerifying(sql, new Layout(known));
  const dimension = await readDimension(sql, known.name);
  const { definition } = dimension;
  const layout = new Layout(dimension);
  const findings = await checkTable(sql, layout);
  const rules = new Engine().rulesFor(definition);
  const snapshots = new Snapshots(await standingSnapshots(sql, dimension));
  for await (const records of allRecords(sql, layout)) {
    for (const record of records)
      findings.push(...checkMember(record, snapshots, rules, layout).slice(0, MOST_PROBLEMS));
    if (findings.length >= MOST_PROBLEMS) break;
  }
  return { definition, findings: findings.slice(0, MOST_PROBLEMS) };
}

async function checkTable(sql: Sql, layout: Layout): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [column, { key, surrogateKey }] of await rowsWithWrongFlags(sql, layout, MOST_PROBLEMS)) {
    const message = `${column} disagrees with the row's interval, or is not in the table's style.`;
    findings.push(['wrong_flag', key, surrogateKey, message]);
  }
  for (const key of await lostKeys(sql, layout, MOST_PROBLEMS)) {
    findings.push(['missing_version', null, key, 'The key was given out, and no longer joins.']);
  }
  for (const key of await repeatedKeys(sql, layout, MOST_PROBLEMS)) {
    findings.push(['extra_version', null, key, 'Several rows have this key.']);
  }
  const [wanted, rows] = [unknownVersion(layout), await unknownRows(sql, layout)];
  if (rows.length !== (wanted ? 1 : 0) || (wanted && updateOf(layout, rows[0]!, wanted).changed.length > 0)) {
    const message = "The unknown member's row is not as the definition gives it.";
    findings.push(['unknown_member', null, wanted?.surrogateKey ?? null, message]);
  }
  return findings;
}
