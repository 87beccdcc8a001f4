import { Injectable } from '@nestjs/common';
import { DataSource, MoreThan, Raw } from 'typeorm';
import type { Dimension } from '../model/definition.js';
import {
  decodeCursor,
  encodeCursor,
  pageOf,
  pageSize,
  type CursorPage,
  type CursorParts,
  type PageRequest,
} from '../model/page.js';
import type { Reach } from '../model/reach.js';
import { noSuchDimension } from '../persistence/catalogue/dimension-rows.js';
import { DimensionEntity } from '../persistence/catalogue/dimension.entity.js';
import { readFreshness } from '../persistence/catalogue/freshness.js';
import { RevisionEntity } from '../persistence/catalogue/revision.entity.js';
import { Database } from '../persistence/database.js';
import { refuseNewerFormat } from '../persistence/formats/upgrades.js';
import { showTime } from '../time/time.js';
import type { DefinitionDto } from './shape/definition-shape.js';
import { showDimension } from './show-definition.js';

/** A dimension as one `PUT` left it. */
export interface DefinitionRevision {
  revision: number;
  /** Whether the history was sealed to make it. */
  sealed: boolean;
  createdAt: string;
  definition: DefinitionDto;
}

export type ListedDimension = Dimension & { overdue: boolean };

const isName = (parts: CursorParts) => parts.length === 1 && /^\w+$/.test(parts[0] ?? '');
const isRevision = (parts: CursorParts) => parts.length === 1 && /^\d{1,9}$/.test(parts[0] ?? '');

/** The catalogue of registered dimensions. `DefinitionChanges` adds to it and changes it. */
@Injectable()
export class DimensionsService {
  constructor(
    private readonly catalogue: DataSource,
    private readonly database: Database,
  ) {}

  async get(name: string): Promise<Dimension> {
    const found = await this.catalogue.manager.findOneBy(DimensionEntity, { name });
    if (!found) throw noSuchDimension(name);
    refuseNewerFormat(name, found.format);
    return found;
  }

  /** In the order of their names. */
  list(reach: Reach, { after = '', limit }: { after?: string | undefined; limit: number }): Promise<Dimension[]> {
    return this.catalogue.manager.find(DimensionEntity, {
      where: { name: Raw((name) => `${name} > :after AND ${name} ~ :reached`, { after, reached: reach.expression }) },
      order: { name: 'ASC' },
      take: limit,
    });
  }

  /** A text that changes whenever a dimension within reach is registered, changed or deleted. */
  async edition(reach: Reach): Promise<string> {
    const [row] = await this.database.query(
      `SELECT md5(string_agg(salt || revision, ' ' ORDER BY id)) FROM dimkeeper.dimensions WHERE name ~ $1`,
      [reach.expression],
    );
    return row?.[0] ?? '';
  }

  async page({ limit, after }: PageRequest, reach: Reach): Promise<CursorPage<ListedDimension>> {
    const size = pageSize(limit);
    const [last] = after === undefined ? [] : decodeCursor<[string]>('dimensions', after, isName);
    const found = await this.list(reach, { after: last, limit: size + 1 });
    return pageOf(await this.withFreshness(found), size, ({ name }) => encodeCursor('dimensions', [name]));
  }

  async withFreshness(dimensions: Dimension[]): Promise<ListedDimension[]> {
    const freshness = await readFreshness(
      this.database,
      dimensions.map(({ name }) => name),
    );
    return dimensions.map((dimension) => ({ ...dimension, overdue: freshness.get(dimension.name)?.overdue ?? false }));
  }

  /** Oldest first. */
  async revisions(name: string, { limit, after }: PageRequest = {}): Promise<CursorPage<DefinitionRevision>> {
    const size = pageSize(limit);
    const [last] = after === undefined ? ['0'] : decodeCursor<[string]>('revisions', after, isRevision);
    const { id } = await this.get(name);
    const found = await this.catalogue.manager.find(RevisionEntity, {
      where: { dimensionId: id, revision: MoreThan(Number(last)) },
      order: { revision: 'ASC' },
      take: size + 1,
    });
    const revisions = found.map(({ revision, definition, sealed, createdAt }) => ({
      revision,
      sealed,
      createdAt: showTime(createdAt.toISOString().replace('Z', '000Z')),
      definition: showDimension({ name, revision, definition }),
    }));
    return pageOf(revisions, size, ({ revision }) => encodeCursor('revisions', [String(revision)]));
  }
}
