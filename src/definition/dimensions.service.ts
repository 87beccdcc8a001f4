import { Injectable } from '@nestjs/common';
import { DataSource, MoreThan } from 'typeorm';
import type { Dimension } from '../domain/definition.js';
import { DimkeeperError } from '../domain/errors.js';
import { showTime } from '../domain/time.js';
import { lockDimension, noSuchDimension } from '../persistence/catalogue/dimension-rows.js';
import { DimensionEntity } from '../persistence/catalogue/dimension.entity.js';
import { RevisionEntity } from '../persistence/catalogue/revision.entity.js';
import { Database } from '../persistence/database.js';
import { unregister } from './registration.js';

/** A dimension as one `PUT` left it. */
export interface Revision {
  revision: number;
  /** Whether the history was sealed to make it. */
  sealed: boolean;
  createdAt: string;
  dimension: Dimension;
}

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
    return found;
  }

  /** In the order of their names. */
  list({ after = '', limit }: { after?: string; limit?: number } = {}): Promise<Dimension[]> {
    return this.catalogue.manager.find(DimensionEntity, {
      where: { name: MoreThan(after) },
      order: { name: 'ASC' },
      take: limit,
    });
  }

  /** Oldest first. */
  async revisions(name: string, { after = 0, limit }: { after?: number; limit?: number } = {}): Promise<Revision[]> {
    const { id, salt } = await this.get(name);
    const found = await this.catalogue.manager.find(RevisionEntity, {
      where: { dimensionId: id, revision: MoreThan(after) },
      order: { revision: 'ASC' },
      take: limit,
    });
    return found.map(({ revision, definition, sealed, createdAt }) => ({
      revision,
      sealed,
      createdAt: showTime(createdAt.toISOString().replace('Z', '000Z')),
      dimension: { id, name, salt, revision, definition },
    }));
  }

  /** Drops the table, its views and all that is stored for it. */
  async remove(name: string, confirm: string | undefined): Promise<void> {
    if (confirm !== name) {
      throw new DimkeeperError('invalid_request', {
        detail: 'Deleting a dimension drops its table and its whole history, and cannot be undone.',
        hint: `To go ahead, repeat its name: confirm=${name}.`,
      });
    }
    await this.database.write(async (transaction) => unregister(transaction, await lockDimension(transaction, name)));
  }
}
