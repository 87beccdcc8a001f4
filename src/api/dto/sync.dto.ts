import { ObjectType } from '@nestjs/graphql';
import { Flag } from '../../definition/shape/property.js';
import type { SyncSummary } from '../../facts/syncing/sync-table.js';
import type { SyncCounts } from '../../persistence/user-tables/fact-table.js';
import { Count, Shown } from '../http/shown.js';
import { DryRunQuery } from './shared.dto.js';

export const FULL_SYNC = 'Check every row, and not only those that a change since the last sync can reach.';

export class SyncQuery extends DryRunQuery {
  @Flag({ description: FULL_SYNC, default: false })
  full!: boolean;
}

@ObjectType()
class SyncedRows implements SyncCounts {
  @Count('Rows in which a null key was filled.') keyed!: number;
  @Count('The other rows that were changed.') rekeyed!: number;
  @Count('Those of both that have no version in some dimension.') unmatched!: number;
}

@ObjectType()
export class Sync implements SyncSummary {
  @Shown() rows!: SyncedRows;
  @Shown({ format: 'date-time' }) syncedAt!: string;
}
