import { Injectable } from '@nestjs/common';
import type { OutputFile } from '../files/output/table-writer.js';
import { surrogateKeyType, type Definition } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import { mapPage, pageOf, pageSize, type CursorPage, type PageRequest } from '../model/page.js';
import type { MemberId } from '../model/version.js';
import type { Layout } from '../persistence/table/layout.js';
import { countChanges, countRows } from '../persistence/table/statistics.js';
import {
  historiesOf,
  listDifferences,
  listVersions,
  versionsByKey,
  type VersionFilter,
} from '../persistence/table/versions.js';
import { boundOf } from '../time/time.js';
import { quoted } from '../values/cells.js';
import type { JsonObject } from '../values/json.js';
import { readTimeParameter } from '../values/request-values.js';
import { showKey } from '../values/show-value.js';
import { exportVersions, type ExportFormat } from './export-versions.js';
import { Layouts } from './layouts.js';
import { LookupPlan } from './lookup-plan.js';
import { markMeansDeleted } from './lookup-rules.js';
import { provenanceOf, type Provenance } from './provenance.js';
import { versionShower, type ShownVersion } from './show-version.js';
import { isCanonical, VersionCursors } from './version-cursors.js';

/** As a caller sent it. */
export type VersionQuery = Omit<VersionFilter, 'at'> & { at?: string | undefined };

export interface HistoryQuery extends PageRequest {
  retired?: boolean | undefined;
  /** Adds the batches that wrote each version. */
  batches?: boolean | undefined;
}

export type HistoryPage = CursorPage<ShownVersion & { batches?: Provenance }>;

export const DIFFERENCE_KINDS = ['added', 'removed', 'changed'] as const;

export interface ShownDifference {
  key: JsonObject;
  change: (typeof DIFFERENCE_KINDS)[number];
  before: ShownVersion | null;
  after: ShownVersion | null;
}

@Injectable()
export class VersionsService {
  constructor(private readonly layouts: Layouts) {}

  async history(name: string, key: unknown, query: HistoryQuery): Promise<HistoryPage> {
    return (await this.histories(name, [key], query))[0]!;
  }

  /** The same page of several members' histories, in one statement. */
  histories(name: string, keys: readonly unknown[], query: HistoryQuery): Promise<HistoryPage[]> {
    const size = pageSize(query.limit);
    return this.layouts.glance(name, async (sql, layout) => {
      const { definition } = layout.dimension;
      const cursors = new VersionCursors('history', definition, false);
      const members = membersOf(layout, keys);
      const window = { retired: query.retired ?? false, after: cursors.read(query.after), limit: size + 1 };
      const histories = await historiesOf(
        sql,
        layout,
        [...new Set(members)].filter((id) => id !== null),
        window,
      );
      const show = versionShower(definition);
      const pages: HistoryPage[] = [];
      for (const member of members) {
        const page = pageOf(histories.get(member ?? '') ?? [], size, cursors.of);
        const batches = query.batches ? await provenanceOf(sql, layout, page.items) : undefined;
        pages.push(mapPage(page, (version) => ({ ...show(version), batches: batches?.get(version.surrogateKey) })));
      }
      return pages;
    });
  }

  list(name: string, query: VersionQuery & PageRequest): Promise<CursorPage<ShownVersion>> {
    const size = pageSize(query.limit);
    return this.layouts.scan(name, async (sql, layout) => {
      const { definition } = layout.dimension;
      const cursors = new VersionCursors('versions', definition, true);
      const filter = filterOf(definition, query);
      const found = await listVersions(sql, layout, filter, { after: cursors.read(query.after), limit: size + 1 });
      return mapPage(pageOf(found, size, cursors.of), versionShower(definition));
    });
  }

  /** A raw export is one to import again, so unless it is told otherwise it has the retired versions too. */
  export(name: string, query: VersionQuery & { raw?: boolean }, format: ExportFormat): Promise<OutputFile> {
    const { raw = false, retired = raw } = query;
    return this.layouts.scanPrimary(name, (sql, layout) =>
      exportVersions(sql, layout, filterOf(layout.dimension.definition, { ...query, retired }), format, raw),
    );
  }

  get(name: string, surrogateKey: string): Promise<ShownVersion> {
    return this.layouts.glance(name, async (sql, layout) => {
      const { definition } = layout.dimension;
      const keys = [surrogateKey.toLowerCase()].filter((key) => isCanonical(surrogateKeyType(definition), key));
      const [version] = await versionsByKey(sql, layout, keys);
      if (version) return versionShower(definition)(version);
      throw new DimkeeperError('not_found', {
        detail: `No version of ${name} has the surrogate key ${quoted(surrogateKey)}.`,
        hint: `To find a member by its business key, use GET /v1/dimensions/${name}/history?key=.`,
      });
    });
  }

  diff(
    name: string,
    query: { from: string; to?: string | undefined } & PageRequest,
  ): Promise<CursorPage<ShownDifference>> {
    const size = pageSize(query.limit);
    return this.layouts.scan(name, async (sql, layout) => {
      const { definition } = layout.dimension;
      const cursors = new VersionCursors('diff', definition, true);
      const moments = {
        from: readBound(definition, 'from', query.from),
        to: query.to === undefined ? null : readBound(definition, 'to', query.to),
        skipsDeleted: markMeansDeleted(definition.history),
      };
      const found = await listDifferences(sql, layout, moments, { after: cursors.read(query.after), limit: size + 1 });
      const show = versionShower(definition);
      return mapPage(
        pageOf(found, size, ({ anchor }) => cursors.of(anchor)),
        ({ anchor, before, after }): ShownDifference => ({
          key: showKey(definition, anchor.key),
          change: before && after ? 'changed' : after ? 'added' : 'removed',
          before: before && show(before),
          after: after && show(after),
        }),
      );
    });
  }

  statistics(name: string) {
    return this.layouts.scan(name, async (sql, layout) => ({
      ...(await countRows(sql, layout)),
      ...(await countChanges(sql, layout.dimension)),
    }));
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
