import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { AnyValue, Choice, Declare, Flag, FreeText, Texts } from '../../definition/shape/property.js';
import { readShape } from '../../definition/shape/read-shape.js';
import type { Lookup as LookupShape } from '../../history/lookup-plan.js';
import { type Fallback, FALLBACKS, LOOKUP_STATUSES, type LookupStatus } from '../../history/lookup-rules.js';
import { isJsonObject } from '../../values/json.js';
import { UrlKey } from '../../values/request-values.js';
import { IN_BODY } from '../http/read-request.js';
import { TextOrNull } from '../http/shown.js';
import { KnownQuery } from './known.dto.js';
import { SentKey } from './shared.dto.js';

export const FallbackChoice = () =>
  Choice(FALLBACKS, { description: 'The key where no version covers the time.', default: 'unknown' });

export const Key = (description = 'The business key, repeated for each part in order.', required = true) =>
  Declare(
    { description: `${description} In a nullable part, \`%00\` is null.`, required },
    {
      expected: 'one or more texts',
      schema: { type: 'array', items: { type: 'string' } },
      fits: (key) => key instanceof UrlKey,
      fromTexts: (texts) => UrlKey.from(texts),
    },
  );

export const RESOLVED_TO = 'The business key that answered, where a merge led to another.';

export class LookupQuery extends KnownQuery {
  @Key()
  key!: string[];

  @FreeText({ description: 'A date or a time. Without it, the current version is found.' })
  at?: string;

  @FreeText({ description: 'Attributes to add, separated by commas.' })
  include?: string;

  @FallbackChoice()
  fallback!: Fallback;
}

class Lookup implements LookupShape {
  @SentKey()
  key!: unknown;

  @AnyValue({ description: 'Without it, the current version is found.' }, { type: 'string', nullable: true })
  at?: unknown;
}

export class BulkLookup extends KnownQuery {
  @Declare(
    { description: 'The keys and times to look up.', required: true },
    {
      expected: 'a list such as [{ "key": "C1", "at": "2024-03-01" }]',
      schema: { type: [Lookup] },
      fits: Array.isArray,
    },
  )
  lookups!: Lookup[];

  @FallbackChoice()
  fallback!: Fallback;

  @Flag({ description: 'Make a placeholder for a missing member. Needs the role `write`.', default: false })
  infer!: boolean;

  @Texts({ description: 'Attributes to add.' }, 'a list of names', (names) =>
    [names].flat().every((name) => typeof name === 'string'),
  )
  include?: string[] | string;
}

/** Only an item that is wrong goes through `readShape`, to be refused: copying 100,000 of them would take time. */
export function checkLookups(lookups: Lookup[]): void {
  const wrong = lookups.findIndex((lookup: unknown) => {
    if (!isJsonObject(lookup)) return true;
    for (const name in lookup) if (name !== 'key' && name !== 'at') return true;
    return false;
  });
  if (wrong >= 0) readShape(Lookup, lookups[wrong], IN_BODY, `lookups[${wrong}]`);
}

export class LookupResult {
  @ApiProperty({ enum: LOOKUP_STATUSES })
  status!: LookupStatus;

  @TextOrNull('Null where no version is found and there is no unknown member.')
  surrogateKey!: string | null;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'Where the table has a durable key.' })
  durableKey?: string | null;

  @ApiPropertyOptional({ type: 'object', additionalProperties: true, description: RESOLVED_TO })
  resolvedTo?: object;

  @ApiPropertyOptional({ type: 'object', additionalProperties: true, description: 'Those that `include` names.' })
  attributes?: object;
}

export class LookupResults {
  @ApiProperty({ type: [LookupResult], description: 'In the order of the lookups.' })
  results!: LookupResult[];
}
