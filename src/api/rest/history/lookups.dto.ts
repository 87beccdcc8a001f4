import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsArray, IsBoolean, IsIn, IsOptional, IsString } from 'class-validator';
import type { Lookup as LookupShape } from '../../../history/lookup-plan.js';
import { FALLBACKS, LOOKUP_STATUSES, type Fallback, type LookupStatus } from '../../../history/lookup-rules.js';
import { isJsonObject } from '../../../values/json.js';
import { invalidRequest, unknownName } from '../../http/invalid-request.js';
import { readBody } from '../../http/json-body.js';
import { QueryChoice, QueryText, QueryTexts } from '../../http/query-parameters.js';
import type { BodyText } from '../../http/read-text.js';
import { SentKey, TextOrNull } from '../shared.dto.js';

const FALLBACK = 'The key where no version covers the time.';

export const Key = () =>
  QueryTexts({ description: 'The business key, repeated for each part in order.', required: true });

export class LookupQuery {
  @Key()
  key!: string[];

  @QueryText({ description: 'A date or a time. Without it, the current version is found.' })
  at?: string;

  @QueryText({ description: 'Attributes to add, separated by commas.' })
  include?: string;

  @QueryChoice(FALLBACKS, { description: FALLBACK, default: 'unknown' })
  fallback!: Fallback;
}

class Lookup implements LookupShape {
  @SentKey()
  key!: unknown;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'Without it, the current version is found.' })
  at?: unknown;
}

export class BulkLookup {
  @ApiProperty({ type: [Lookup] })
  @IsArray()
  lookups!: Lookup[];

  @ApiPropertyOptional({ enum: FALLBACKS, default: 'unknown', description: FALLBACK })
  @IsOptional()
  @IsIn(FALLBACKS)
  fallback?: Fallback;

  @ApiPropertyOptional({
    default: false,
    description: 'Make a placeholder for a missing member. Needs the role `write`.',
  })
  @IsOptional()
  @IsBoolean()
  infer?: boolean;

  @ApiPropertyOptional({ type: [String], description: 'Attributes to add.' })
  @IsOptional()
  @IsString({ each: true })
  include?: string[] | string;
}

/** The items are checked by hand, since decorators would cost more than the lookups. */
export function readBulkLookup(body: BodyText): BulkLookup {
  const bulk = readBody(BulkLookup, ['lookups', 'fallback', 'infer', 'include'], body);
  bulk.lookups.forEach((lookup: unknown, i) => {
    if (isJsonObject(lookup)) {
      for (const name in lookup)
        if (name !== 'key' && name !== 'at') throw unknownName(`property of lookups[${i}]`, name, ['key', 'at']);
    } else throw invalidRequest(`lookups[${i}] is not an object.`, 'Send each as { "key": "C1", "at": "2024-03-01" }.');
  });
  return bulk;
}

export class LookupResult {
  @ApiProperty({ enum: LOOKUP_STATUSES })
  status!: LookupStatus;

  @TextOrNull('Null where no version is found and there is no unknown member.')
  surrogateKey!: string | null;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'Where the table has a durable key.' })
  durableKey?: string | null;

  @ApiPropertyOptional({ type: 'object', additionalProperties: true, description: 'Those that `include` names.' })
  attributes?: object;
}

export class LookupResults {
  @ApiProperty({ type: [LookupResult], description: 'In the order of the lookups.' })
  results!: LookupResult[];
}
