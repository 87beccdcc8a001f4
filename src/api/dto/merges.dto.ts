import { ObjectType } from '@nestjs/graphql';
import { Flag, FreeText, Parts } from '../../definition/shape/property.js';
import type { ShownMerge } from '../../repair/merges.service.js';
import type { SentMerge } from '../../repair/read-merges.js';
import type { JsonObject } from '../../values/json.js';
import { PageOf } from '../http/paging.js';
import { BusinessKey, Shown } from '../http/shown.js';
import { SentKey } from './shared.dto.js';

export class SentMergeDto implements SentMerge {
  @SentKey()
  key!: unknown;

  @SentKey()
  into!: unknown;

  @FreeText({ description: 'From this date or time on, `key` has no versions. By default, `history.startOfTime`.' })
  at?: string;

  @Flag({ description: 'Before `at`, `into` has no versions, and its lookups give those of `key`.', default: false })
  rename!: boolean;
}

export class MergesBody {
  @Parts(SentMergeDto, { description: 'They are applied together, or not at all.', required: true }, 'merges')
  merges!: SentMergeDto[];
}

@ObjectType({ description: 'From its time on, lookups of one key are answered by another.' })
export class StandingMerge implements ShownMerge {
  @Shown() batch!: string;
  @BusinessKey() key!: JsonObject;
  @BusinessKey() into!: JsonObject;
  @Shown() at!: string;
  @Shown() rename!: boolean;
}

export class MergePage extends PageOf(StandingMerge) {}
