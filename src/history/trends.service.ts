import { Injectable } from '@nestjs/common';
import type { MemberRecord } from '../model/log.js';
import { allRecords } from '../persistence/log/all-members.js';
import { Engine } from '../processing/engine.js';
import { NEVER } from '../processing/plan.js';
import type { Rules } from '../processing/rules.js';
import { Layouts } from './layouts.js';
import { markMeansDeleted } from './lookup-rules.js';
import { Sightings } from './sightings.js';
import { type Presence, type Trend, TrendTally } from './trend.js';

@Injectable()
export class TrendsService {
  constructor(
    private readonly layouts: Layouts,
    private readonly engine: Engine,
  ) {}

  /** For each period, how many members a difference with `seen` lists. */
  of(name: string): Promise<Trend> {
    return this.layouts.scan(name, async (sql, layout) => {
      const rules = this.engine.rulesFor(layout.dimension.definition);
      const sightings = await Sightings.open(sql, layout, rules);
      const tally = new TrendTally(rules.definition);
      for await (const records of allRecords(sql, layout))
        for (const record of records) tally.add(presencesOf(record, sightings, rules));
      return tally.trend;
    });
  }
}

function presencesOf(record: MemberRecord, sightings: Sightings, rules: Rules): Presence[] {
  return record.versions.flatMap((version) => {
    const { to, retired, inferred, deleted, values } = version;
    if (retired || inferred || (deleted && markMeansDeleted(rules.history))) return [];
    const from = sightings.countsFrom(version, record);
    return from < (to ?? NEVER) ? { from, to, values: rules.ownValues(values) } : [];
  });
}
