import type { MemberRecord } from '../model/log.js';
import type { MemberId, MemberVersion } from '../model/version.js';
import { standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';
import { readMembers } from '../persistence/log/read-members.js';
import { allowScans, preferIndexes } from '../persistence/sql/session.js';
import type { Difference, Moments } from '../persistence/table/differences.js';
import type { Layout } from '../persistence/table/layout.js';
import type { VersionFilter } from '../persistence/table/versions.js';
import { mayBeFirstSeen } from '../processing/first-seen.js';
import { seenFromOf } from '../processing/history.js';
import { NEVER } from '../processing/plan.js';
import type { Rules } from '../processing/rules.js';
import { Snapshots } from '../processing/snapshots.js';
import type { Bound } from '../time/time.js';
import { presentBound } from './present.js';

/** How many members' logs are in memory at once. */
const READ_AT_ONCE = 500;

type IsSeen = (version: MemberVersion, at: Bound | null) => boolean;

/**
 * Leaves out the members that had not been seen by a time. The table does not hold that, so loads pay nothing for it:
 * it is worked out from the log, for the versions that were stretched back to the start of time.
 */
export class Sightings {
  private constructor(
    private readonly sql: Sql,
    private readonly layout: Layout,
    private readonly rules: Rules,
    private readonly snapshots: Snapshots,
    /** What `current` means. Null where it is the open end, by which every member has been seen. */
    private readonly present: Bound | null,
  ) {}

  /** `sql` must stay on one state. */
  static async open(sql: Sql, layout: Layout, rules: Rules): Promise<Sightings> {
    const snapshots = new Snapshots(await standingSnapshots(sql, await readDimension(sql, layout.dimension.name)));
    return new Sightings(sql, layout, rules, snapshots, await presentBound(sql, rules.history));
  }

  /** Has the database leave out most of what `versions` would. */
  narrowVersions(filter: VersionFilter): VersionFilter {
    const bound = this.boundOf(filter);
    return bound === null ? filter : { ...filter, maybeSeen: mayBeFirstSeen(null, bound, this.snapshots, this.rules) };
  }

  /** The same for `differences`. */
  narrowDifferences(moments: Moments): Moments {
    const { from } = moments;
    const to = moments.to ?? this.present;
    const [first, last] = to !== null && to < from ? [to, from] : [from, to];
    return { ...moments, newcomers: mayBeFirstSeen(first, last, this.snapshots, this.rules) };
  }

  async versions<T extends { version: MemberVersion }>(found: T[], filter: VersionFilter): Promise<T[]> {
    const bound = this.boundOf(filter);
    if (bound === null) return found;
    const isSeen = await this.ask(found.map(({ version }) => version));
    return found.filter(({ version }) => isSeen(version, bound));
  }

  async differences(found: Difference[], { from, to }: Moments): Promise<Difference[]> {
    const isSeen = await this.ask(found.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
    return found.flatMap((difference) => {
      const before = difference.before && isSeen(difference.before, from) ? difference.before : null;
      const after = difference.after && isSeen(difference.after, to ?? this.present) ? difference.after : null;
      const changed = difference.changed && before !== null && after !== null;
      return changed || (before === null) !== (after === null) ? { ...difference, before, after, changed } : [];
    });
  }

  /** From when a version of this record counts. That may be after its end. */
  countsFrom(version: MemberVersion, record: MemberRecord): Bound {
    const seenFrom = this.isStretched(version) ? this.seenFrom(record) : version.from;
    return seenFrom > version.from ? seenFrom : version.from;
  }

  private boundOf({ at, current }: VersionFilter): Bound | null {
    return at ?? (current ? this.present : null);
  }

  private seenFrom(record: MemberRecord): Bound {
    return seenFromOf(record, this.snapshots, this.rules) ?? NEVER;
  }

  /** A rename may have cut a stretched version short. */
  private readonly isStretched = ({ from, number }: MemberVersion): boolean =>
    from === this.rules.history.startOfTime || (this.layout.dimension.merged && number === 1);

  private async ask(versions: MemberVersion[]): Promise<IsSeen> {
    const { sql, layout, isStretched } = this;
    const members = [...new Set(versions.filter(isStretched).map(({ member }) => member))];
    const seenFrom = new Map<MemberId, Bound>();
    for (let i = 0; i < members.length; i += READ_AT_ONCE) {
      await preferIndexes(sql);
      for (const record of await readMembers(sql, layout, members.slice(i, i + READ_AT_ONCE)))
        seenFrom.set(record.member, this.seenFrom(record));
      await allowScans(sql);
    }
    return (version, at) => at === null || !isStretched(version) || seenFrom.get(version.member)! <= at;
  }
}
