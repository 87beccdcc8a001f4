import { Injectable } from '@nestjs/common';
import type { Dimension } from '../model/definition.js';
import { standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { readDimension, whileDefined } from '../persistence/catalogue/dimension-rows.js';
import { sqlState } from '../persistence/connections/database-errors.js';
import { Database, type Sql } from '../persistence/database.js';
import { allRecords } from '../persistence/log/all-members.js';
import { Shares } from '../persistence/shares.js';
import { unknownVersion } from '../persistence/table/ddl.js';
import { Layout } from '../persistence/table/layout.js';
import {
  holdForVerifying,
  lostKeys,
  repeatedKeys,
  rowsWithWrongFlags,
  unknownRows,
} from '../persistence/table/table-checks.js';
import { updateOf } from '../persistence/table/write-versions.js';
import { Engine } from '../processing/engine.js';
import { Snapshots } from '../processing/snapshots.js';
import { checkMember } from './verifying/check-member.js';
import { showProblem, type Finding, type Problem } from './verifying/problems.js';

export interface Verdict {
  ok: boolean;
  /** The first thousand. */
  problems: Problem[];
}

const MOST_PROBLEMS = 1000;
/** PostgreSQL has no such table, or no such column. */
const MISSING = ['42P01', '42703'];

@Injectable()
export class VerifyService {
  constructor(
    private readonly database: Database,
    private readonly engine: Engine,
    private readonly shares: Shares,
  ) {}

  /** Folds every member again, on one state, and compares. Loads go on meanwhile. */
  async verify(name: string): Promise<Verdict> {
    const { database } = this;
    try {
      return await this.shares.long([name], () =>
        whileDefined(database, name, (known) => database.read((sql) => this.check(sql, known))),
      );
    } catch (error) {
      if (!MISSING.includes(sqlState(error) ?? '')) throw error;
      const layout = new Layout(await readDimension(database, name));
      return verdictOf(layout, [['missing_table', null, null, `The database says: ${(error as Error).message}.`]]);
    }
  }

  private async check(sql: Sql, known: Dimension): Promise<Verdict> {
    await holdForVerifying(sql, new Layout(known));
    const dimension = await readDimension(sql, known.name);
    const layout = new Layout(dimension);
    const findings = await checkTable(sql, layout);
    const rules = this.engine.rulesFor(dimension.definition);
    const snapshots = new Snapshots(await standingSnapshots(sql, dimension));
    for await (const records of allRecords(sql, layout)) {
      for (const record of records)
        findings.push(...checkMember(record, snapshots, rules, layout).slice(0, MOST_PROBLEMS));
      if (findings.length >= MOST_PROBLEMS) break;
    }
    return verdictOf(layout, findings);
  }
}

function verdictOf({ dimension }: Layout, findings: Finding[]): Verdict {
  const problems = findings.slice(0, MOST_PROBLEMS).map((finding) => showProblem(dimension.definition, finding));
  return { ok: problems.length === 0, problems };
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
