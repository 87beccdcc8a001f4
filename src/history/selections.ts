import type { Slice } from '../model/page.js';
import type { MemberVersion } from '../model/version.js';
import type { Sql } from '../persistence/database.js';
import { listDifferences, streamDifferences, type Difference, type Moments } from '../persistence/table/differences.js';
import { placeOf, type KeyCursor } from '../persistence/table/key-order.js';
import type { Layout } from '../persistence/table/layout.js';
import { RANKS } from '../persistence/table/search.js';
import { listVersions, streamVersions, type VersionFilter } from '../persistence/table/versions.js';
import type { Sightings } from './sightings.js';

/** The most rows that are read at once to make up for those that were left out. */
const LONGEST_REFILL = 2000;

export interface RankedVersion {
  version: MemberVersion;
  /** Its rank in a search. Without one, 0. */
  rank: number;
}

/** A place in a list of versions. */
export interface RankedPlace {
  rank: number;
  place: KeyCursor | null;
}

/** Lists and streams of a table on one state. With `sightings`, they hold only the members that had been seen. */
export class Selections {
  constructor(
    private readonly sql: Sql,
    private readonly layout: Layout,
    private readonly sightings: Sightings | null,
  ) {}

  async versions(asked: VersionFilter, after: RankedPlace, limit: number): Promise<RankedVersion[]> {
    const filter = this.sightings?.narrowVersions(asked) ?? asked;
    let found: RankedVersion[] = [];
    for (const rank of filter.search ? RANKS.slice(after.rank) : [0]) {
      if (found.length === limit) break;
      const more = await fill(
        { after: rank === after.rank ? after.place : null, limit: limit - found.length },
        async (slice) =>
          (await listVersions(this.sql, this.layout, filter, rank, slice)).map((version) => ({ version, rank })),
        ({ version }) => version,
        async (rows) => this.sightings?.versions(rows, filter) ?? rows,
      );
      found = found.concat(more);
    }
    return found;
  }

  differences(asked: Moments, wanted: Slice<KeyCursor>): Promise<Difference[]> {
    const moments = this.sightings?.narrowDifferences(asked) ?? asked;
    return fill(
      wanted,
      (slice) => listDifferences(this.sql, this.layout, moments, slice),
      ({ anchor }) => anchor,
      async (rows) => this.sightings?.differences(rows, moments) ?? rows,
    );
  }

  async *allVersions(asked: VersionFilter) {
    const filter = this.sightings?.narrowVersions(asked) ?? asked;
    for await (const rows of streamVersions(this.sql, this.layout, filter))
      yield this.sightings?.versions(rows, filter) ?? rows;
  }

  async *allDifferences(asked: Moments) {
    const moments = this.sightings?.narrowDifferences(asked) ?? asked;
    for await (const rows of streamDifferences(this.sql, this.layout, moments))
      yield this.sightings?.differences(rows, moments) ?? rows;
  }
}

/** Reads on until enough rows are kept. Each read doubles, so a page costs in proportion to the rows that it spans. */
async function fill<T>(
  wanted: Slice<KeyCursor>,
  read: (slice: Slice<KeyCursor>) => Promise<T[]>,
  anchorOf: (row: T) => MemberVersion,
  keep: (rows: T[]) => Promise<T[]>,
): Promise<T[]> {
  const kept: T[] = [];
  for (let slice = wanted; ;) {
    const rows = await read(slice);
    kept.push(...(await keep(rows)));
    if (kept.length >= wanted.limit || rows.length < slice.limit) return kept.slice(0, wanted.limit);
    slice = { after: placeOf(anchorOf(rows.at(-1)!)), limit: Math.min(2 * slice.limit, LONGEST_REFILL) };
  }
}
