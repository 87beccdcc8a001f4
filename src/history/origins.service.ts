import { Injectable } from '@nestjs/common';
import type { MemberVersion } from '../model/version.js';
import { standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { columnsAddedAfter } from '../persistence/feeds/past.js';
import { readMembers } from '../persistence/log/read-members.js';
import { Engine } from '../processing/engine.js';
import { originsOf } from '../processing/origins.js';
import { Snapshots } from '../processing/snapshots.js';
import type { Bound } from '../time/time.js';
import { type BatchReference, batchReferences } from './batch-references.js';
import { Layouts } from './layouts.js';
import { type Lookup, LookupPlan } from './lookup-plan.js';
import { presentBound } from './present.js';

export interface ShownOrigin {
  attribute: string;
  /** The further source that feeds the attribute. */
  source: string | null;
  batch: BatchReference | null;
  corrected: boolean;
}

@Injectable()
export class OriginsService {
  constructor(
    private readonly layouts: Layouts,
    private readonly engine: Engine,
  ) {}

  /** What lies behind each value of the member's own version at a time. Empty where it has none. */
  list(name: string, lookup: Lookup): Promise<ShownOrigin[]> {
    return this.layouts.scan(name, async (sql, layout) => {
      const { definition } = layout.dimension;
      const { member, bound } = new LookupPlan(layout, [lookup], {}).probes[0]!;
      const [record] = member ? await readMembers(sql, layout, [member]) : [];
      const at = bound ?? (await presentBound(sql, definition.history));
      const version = record?.versions.find((each) => covers(each, at));
      if (!record || !version) return [];

      const snapshots = new Snapshots(await standingSnapshots(sql, await readDimension(sql, name)));
      const origins = originsOf(record, version, snapshots, this.engine.rulesFor(definition));
      const ids = origins.flatMap((origin) => origin?.batch ?? []);
      const batches = await batchReferences(sql, ids);
      // The log cannot tell a null that was sent from one of an attribute that was not yet there.
      const unsent = await columnsAddedAfter(sql, layout.dimension, ids);
      return definition.attributes.map(({ name: attribute, fedBy }, i) => {
        const origin = origins[i];
        const batch = origin && batches.get(origin.batch);
        const wasSent = !unsent.some((each) => each.batch === origin?.batch && each.column === attribute);
        // An unseal only retells what was sealed.
        const known = wasSent && batch && batch.mode !== 'unseal';
        return { attribute, source: fedBy ?? null, batch: known ? batch : null, corrected: origin?.corrected ?? false };
      });
    });
  }
}

/** Null is the open end. */
function covers({ from, to }: MemberVersion, at: Bound | null): boolean {
  return at === null ? to === null : from <= at && (to === null || at < to);
}
