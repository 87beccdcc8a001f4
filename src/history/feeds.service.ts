import { Injectable } from '@nestjs/common';
import type { Change } from '../model/batch.js';
import { surrogateKeyType } from '../model/definition.js';
import { DimkeeperError, invalidRequest } from '../model/errors.js';
import {
  decodeCursor,
  encodeCursor,
  mapPage,
  pageOf,
  pageSize,
  type CursorPage,
  type PageRequest,
} from '../model/page.js';
import type { Restatement } from '../model/version.js';
import { batchNamed } from '../persistence/catalogue/batch-rows.js';
import { whileDefined, type DimensionState } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { readChanges, readFirstBatchChanges } from '../persistence/feeds/changes.js';
import { lastPosition, readRestatements, type FeedCursor } from '../persistence/feeds/restatements.js';
import { Shares } from '../persistence/shares.js';
import { Layout } from '../persistence/table/layout.js';
import { showTime } from '../time/time.js';
import type { JsonObject } from '../values/json.js';
import { showKey } from '../values/show-value.js';
import { changeShower } from '../writing/show-change.js';
import type { ShownVersion } from './show-version.js';
import { isCanonical } from './version-cursors.js';
import { VersionsService } from './versions.service.js';

export interface ChangesQuery extends PageRequest {
  /** Adds each row as the batch left it. */
  versions?: boolean | undefined;
}

export interface ChangeWithVersion extends Change {
  version?: ShownVersion | null;
}

/** A restatement as the API shows it. */
export interface ShownRestatement extends Restatement {
  batch: string;
  key: JsonObject;
}

export interface FeedPage extends CursorPage<ShownRestatement> {
  /** Where to go on from, now or later. Unlike `next`, it is there on the last page too. */
  cursor: string;
}

const CURSOR = /^(\d{1,15})(?:\.(\d{1,15}))?$/;

/** What batches did to a table's rows, and to the keys that facts hold. */
@Injectable()
export class FeedsService {
  constructor(
    private readonly database: Database,
    private readonly shares: Shares,
    private readonly versions: VersionsService,
  ) {}

  async changes(batch: string, { versions, ...request }: ChangesQuery = {}): Promise<CursorPage<ChangeWithVersion>> {
    const { dimension } = await batchNamed(this.database, batch);
    const page = await this.changesIn(dimension, batch, request);
    if (!versions || page.items.length === 0) return page;
    const keys = page.items.map(({ surrogateKey }) => surrogateKey!);
    const left = await this.versions.asLeftBy(dimension, batch, keys);
    return mapPage(page, (change) => ({ ...change, version: left.get(change.surrogateKey!) ?? null }));
  }

  private changesIn(name: string, batch: string, { limit, after }: PageRequest): Promise<CursorPage<Change>> {
    const size = pageSize(limit);
    return this.ofDimension(name, async (dimension) => {
      const layout = new Layout(dimension);
      const isFirstBatch = dimension.firstBatch === Number(batch);
      const list = `changes ${batch}`;
      const type = isFirstBatch ? surrogateKeyType(dimension.definition) : ({ type: 'bigint' } as const);
      const [place = null] =
        after === undefined ? [] : decodeCursor(list, after, ([part]) => isCanonical(type, part ?? ''));
      const found = isFirstBatch
        ? await readFirstBatchChanges(this.database, layout, place, size + 1)
        : await readChanges(this.database, layout, batch, place, size + 1);
      const page = pageOf(found, size, (change) => encodeCursor(list, [change.sortKey]));
      return mapPage(page, changeShower(layout));
    });
  }

  async batchRestatements(batch: string, { limit, after }: PageRequest = {}): Promise<CursorPage<ShownRestatement>> {
    const size = pageSize(limit);
    const { dimension: name, position } = await batchNamed(this.database, batch);
    return this.ofDimension(name, async (dimension) => {
      const place = after === undefined ? undefined : readCursor(after);
      if (place && place.position !== position) throw badCursor('belongs to another batch');
      if (position === null) return pageOf<ShownRestatement>([], size, String);
      return this.page(new Layout(dimension), place ?? { position: position - 1 }, position, size);
    });
  }

  /** A dimension's restatements in commit order, so that a reader who resumes from a cursor misses none. */
  restatements(name: string, { limit, after = '0' }: PageRequest = {}): Promise<FeedPage> {
    const size = pageSize(limit);
    const place = readCursor(after);
    return this.ofDimension(name, async (dimension) => {
      // A fact file's cursor may be that of another of its dimensions.
      if (place.position > dimension.position && place.position > (await lastPosition(this.database)))
        throw badCursor('is ahead of the feed, so it comes from another database or from before a restore');
      const page = await this.page(new Layout(dimension), place, dimension.position, size);
      return { ...page, cursor: page.next ?? String(Math.max(dimension.position, place.position)) };
    });
  }

  private async page(layout: Layout, after: FeedCursor, through: number, size: number) {
    const found = await readRestatements(this.database, layout, { after, through, limit: size + 1 });
    const page = pageOf(found, size, ({ position, n }) => `${position}.${n}`);
    return mapPage(page, ({ batch, key, from, to, oldSurrogateKey, newSurrogateKey }): ShownRestatement => ({
      batch,
      key: showKey(layout.dimension.definition, key),
      from: showTime(from),
      to: showTime(to),
      oldSurrogateKey,
      newSurrogateKey,
    }));
  }

  private ofDimension<T>(name: string, work: (dimension: DimensionState) => Promise<T>): Promise<T> {
    return this.shares.short(name, () => whileDefined(this.database, name, work));
  }
}

/** A cursor is a batch's position, as in `42`, or a place within that batch, as in `42.1000`. */
function readCursor(cursor: string): FeedCursor {
  const [, position, n] = CURSOR.exec(cursor) ?? [];
  if (position === undefined) throw badCursor('is not a cursor of restatements');
  return { position: Number(position), n: n === undefined ? undefined : Number(n) };
}

function badCursor(complaint: string): DimkeeperError {
  return invalidRequest(
    `\`after\` ${complaint}.`,
    'Pass the cursor of the page before or a Restatement-Cursor header, or leave out `after` to start at the top.',
  );
}
