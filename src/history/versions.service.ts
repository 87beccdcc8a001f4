import { Injectable } from '@nestjs/common';
import type { OutputFile } from '../files/output/table-writer.js';
import { type Definition, surrogateKeyType } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import type { Known } from '../model/known.js';
import { type CursorPage, mapPage, pageOf, type PageRequest, pageSize } from '../model/page.js';
import type { MemberId, SurrogateKey } from '../model/version.js';
import { readFreshness } from '../persistence/catalogue/freshness.js';
import type { Sql } from '../persistence/database.js';
import type { Moments } from '../persistence/table/differences.js';
import type { Layout } from '../persistence/table/layout.js';
import { countChanges, countRows } from '../persistence/table/statistics.js';
import { historiesOf, linkedHistories, type VersionFilter, versionsByKey } from '../persistence/table/versions.js';
import { Engine } from '../processing/engine.js';
import { boundOf, type Instant } from '../time/time.js';
import { quoted } from '../values/cells.js';
import { readTimeParameter } from '../values/request-values.js';
import { refuseAsKnown } from './as-known.js';
import { exportDifferences, type ExportFormat, exportVersions, type VersionFormat } from './export-versions.js';
import { omittedColumns } from './included-columns.js';
import { Layouts } from './layouts.js';
import { LookupPlan } from './lookup-plan.js';
import { markMeansDeleted } from './lookup-rules.js';
import { type Provenance, provenanceOf } from './provenance.js';
import { Selections } from './selections.js';
import { differenceShower, type ShownDifference } from './show-difference.js';
import { type ShownVersion, versionShower } from './show-version.js';
import { Sightings } from './sightings.js';
import { isCanonical, RankedCursors, VersionCursors } from './version-cursors.js';

interface Omitting {
  /** The value columns to leave out. */
  omit?: readonly string[] | undefined;
}

/** As a caller sent it. */
export type VersionQuery = Omit<VersionFilter, 'at'> & Known & Omitting & { at?: string | undefined };

export interface HistoryQuery extends PageRequest, Known {
  retired?: boolean | undefined;
  /** Adds the batches that wrote each version. */
  batches?: boolean | undefined;
  /** Adds the members that merges join with it. */
  linked?: boolean | undefined;
}

export interface DifferenceQuery extends Known, Omitting {
  from: string;
  to?: string | undefined;
  seen?: boolean | undefined;
}

export type HistoryPage = CursorPage<ShownVersion & { batches?: Provenance }>;

@Injectable()
export class VersionsService {
  constructor(
    private readonly layouts: Layouts,
    private readonly engine: Engine,
  ) {}

  async history(name: string, key: unknown, query: HistoryQuery): Promise<HistoryPage> {
    return (await this.histories(name, [key], query))[0]!;
  }

  /** The same page of several members' histories, in one statement. */
  histories(name: string, keys: readonly unknown[], query: HistoryQuery): Promise<HistoryPage[]> {
    const size = pageSize(query.limit);
    return this.layouts.glance(
      name,
      async (sql, layout) => {
        const { definition } = layout.dimension;
        const cursors = new VersionCursors('history', definition, false);
        const members = membersOf(layout, keys);
        const window = { retired: query.retired ?? false, after: cursors.read(query.after), limit: size + 1 };
        const distinct = [...new Set(members)].filter((id) => id !== null);
        const histories = await (query.linked ? linkedHistories : historiesOf)(sql, layout, distinct, window);
        const show = versionShower(definition);
        const pages: HistoryPage[] = [];
        for (const member of members) {
          const page = pageOf(histories.get(member ?? '') ?? [], size, cursors.of);
          const batches = query.batches ? await provenanceOf(sql, layout, page.items) : undefined;
          pages.push(mapPage(page, (version) => ({ ...show(version), batches: batches?.get(version.surrogateKey) })));
        }
        return pages;
      },
      query,
    );
  }

  list(name: string, query: VersionQuery & PageRequest): Promise<CursorPage<ShownVersion>> {
    const size = pageSize(query.limit);
    return this.layouts.scan(
      name,
      async (sql, layout) => {
        const { definition } = layout.dimension;
        const cursors = new RankedCursors(definition, Boolean(query.search));
        const show = versionShower(definition, omittedColumns(definition, query.omit));
        const selections = await this.select(sql, layout, query);
        const found = await selections.versions(filterOf(definition, query), cursors.read(query.after), size + 1);
        return mapPage(pageOf(found, size, cursors.of), ({ version }) => show(version));
      },
      query,
    );
  }

  /** A raw export is one to import again, so unless it is told otherwise it has the retired versions too. */
  export(name: string, query: VersionQuery & { raw?: boolean }, format: VersionFormat): Promise<OutputFile> {
    const { raw = false, retired = raw } = query;
    return this.layouts.scanPrimary(
      name,
      async (sql, layout) => {
        const { definition } = layout.dimension;
        const filter = filterOf(definition, { ...query, retired });
        const options = { raw, omitted: omittedColumns(definition, query.omit) };
        return exportVersions(layout, (await this.select(sql, layout, query)).allVersions(filter), format, options);
      },
      query,
    );
  }

  get(name: string, surrogateKey: string, known?: Known): Promise<ShownVersion> {
    return this.layouts.glance(
      name,
      async (sql, layout) => {
        const { definition } = layout.dimension;
        const keys = [surrogateKey.toLowerCase()].filter((key) => isCanonical(surrogateKeyType(definition), key));
        const [version] = await versionsByKey(sql, layout, keys);
        if (version) return versionShower(definition)(version);
        throw new DimkeeperError('not_found', {
          detail: `No version of ${name} has the surrogate key ${quoted(surrogateKey)}.`,
          hint: `To find a member by its business key, use GET /v1/dimensions/${name}/history?key=.`,
        });
      },
      known,
    );
  }

  /** By surrogate key, as they were just after a batch. There are none where an earlier release recorded too little. */
  async asLeftBy(name: string, batch: string, keys: readonly SurrogateKey[]): Promise<Map<SurrogateKey, ShownVersion>> {
    const read = async (sql: Sql, layout: Layout) =>
      (await versionsByKey(sql, layout, keys)).map(versionShower(layout.dimension.definition));
    const versions = await this.layouts.scan(name, read, { knownAfter: batch }).catch((error: unknown) => {
      if (error instanceof DimkeeperError && error.code === 'not_recorded') return [];
      throw error;
    });
    return new Map(versions.map((version) => [version.surrogateKey, version]));
  }

  diff(name: string, query: DifferenceQuery & PageRequest): Promise<CursorPage<ShownDifference>> {
    const size = pageSize(query.limit);
    return this.layouts.scan(
      name,
      async (sql, layout) => {
        const { definition } = layout.dimension;
        const cursors = new VersionCursors('diff', definition, true);
        const show = differenceShower(definition, omittedColumns(definition, query.omit));
        const slice = { after: cursors.read(query.after), limit: size + 1 };
        const found = await (await this.select(sql, layout, query)).differences(momentsOf(definition, query), slice);
        return mapPage(
          pageOf(found, size, ({ anchor }) => cursors.of(anchor)),
          show,
        );
      },
      query,
    );
  }

  exportDiff(name: string, query: DifferenceQuery & { raw?: boolean }, format: ExportFormat): Promise<OutputFile> {
    return this.layouts.scanPrimary(
      name,
      async (sql, layout) => {
        const { definition } = layout.dimension;
        const options = { raw: query.raw ?? false, omitted: omittedColumns(definition, query.omit) };
        const pages = (await this.select(sql, layout, query)).allDifferences(momentsOf(definition, query));
        return exportDifferences(layout, pages, format, options);
      },
      query,
    );
  }

  /** Reads a date or a time in the zone that the dimension then had. */
  instantAsKnown(name: string, at: string, known: Known): Promise<Instant> {
    return this.layouts.use(
      name,
      ({ dimension }) => Promise.resolve(readTimeParameter(dimension.definition, 'at', at)),
      known,
    );
  }

  statistics(name: string) {
    return this.layouts.scan(name, async (sql, layout) => ({
      ...(await countRows(sql, layout)),
      ...(await countChanges(sql, layout.dimension)),
      overdue: (await readFreshness(sql, [name])).get(name)?.overdue ?? false,
    }));
  }

  private async select(sql: Sql, layout: Layout, query: Known & { seen?: boolean | undefined }): Promise<Selections> {
    if (!query.seen) return new Selections(sql, layout, null);
    refuseAsKnown(query, '`seen`', 'When a member was first seen is known only as of now. Leave out one of the two.');
    const rules = this.engine.rulesFor(layout.dimension.definition);
    return new Selections(sql, layout, await Sightings.open(sql, layout, rules));
  }
}

function membersOf(layout: Layout, keys: readonly unknown[]): (MemberId | null)[] {
  const lookups = keys.map((key) => ({ key }));
  return new LookupPlan(layout, lookups, {}).probes.map(({ member }) => member);
}

function readBound(definition: Definition, parameter: string, text: string) {
  return boundOf(readTimeParameter(definition, parameter, text), definition.history);
}

function filterOf(definition: Definition, query: VersionQuery): VersionFilter {
  return { ...query, at: query.at === undefined ? undefined : readBound(definition, 'at', query.at) };
}

function momentsOf(definition: Definition, { from, to, seen = false }: DifferenceQuery): Moments {
  return {
    from: readBound(definition, 'from', from),
    to: to === undefined ? null : readBound(definition, 'to', to),
    skipsDeleted: markMeansDeleted(definition.history),
    seen,
  };
}
