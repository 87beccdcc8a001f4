import { DIMENSION_NAME, DIMENSION_NAME_RULE } from '../definition/shape/column-shapes.js';
import { PlaceDto } from '../definition/shape/place-shape.js';
import {
  Choice,
  Declare,
  Flag,
  isName,
  listOf,
  type Options,
  Part,
  Parts,
  Pattern,
  Text,
  Texts,
} from '../definition/shape/property.js';
import { type Fallback, FALLBACKS } from '../history/lookup-rules.js';
import { isJsonObject } from '../values/json.js';

export const BEHIND = 'true until its first sync, and once its definition or a dimension has changed since the last.';

const FieldNames = (options: Options) =>
  Texts(options, 'a list of the names of fields, such as ["customer_id"]', listOf(isName));

export class FactLookupDto {
  @Pattern(DIMENSION_NAME, DIMENSION_NAME_RULE, { description: 'The dimension to look in.', required: true })
  dimension!: string;

  @FieldNames({ description: 'The fields that hold the parts of its business key, in order.', required: true })
  key!: string[];

  @Text({ description: "The field with the fact's time. Without it, the current version is found." })
  at?: string;

  @Text({ description: "The new field for the surrogate key. By default, the name of the table's column." })
  as?: string;

  @Declare(
    {
      description: 'More new fields, each with the attribute that fills it. A later lookup may use them.',
      default: {},
    },
    {
      expected: 'an object from new fields to attributes, such as { "region_code": "region" }',
      schema: { type: 'object', additionalProperties: { type: 'string' } },
      fits: (fields) => isJsonObject(fields) && Object.entries(fields).flat().every(isName),
    },
  )
  include!: Record<string, string>;

  @Flag({ description: 'Whether a missing member gets a placeholder.', default: false })
  infer!: boolean;

  @Choice(FALLBACKS, { description: 'The key where no version covers the time.', default: 'unknown' })
  fallback!: Fallback;

  @Text({ description: "A new field for the lookup's status." })
  statusAs?: string;

  @Text({ description: "A new field for the member's durable key." })
  durableKeyAs?: string;
}

/** How a fact row finds its dimensions. Whatever an answer holds can be sent again. */
export class FactDto {
  @Parts(FactLookupDto, { description: 'In the order in which they run.', required: true }, 'lookups')
  lookups!: FactLookupDto[];

  @FieldNames({ description: 'Fields to leave out of the answer, old or new.', default: [] })
  drop!: string[];

  @Part(PlaceDto, { description: "The fact table that a sync keeps keyed, in the service's own database." })
  table?: PlaceDto;

  @Text({ description: 'In answers: when the table was last synced.', readOnly: true })
  syncedAt?: string;

  @Flag({ description: `In answers, where it has a table: ${BEHIND}`, readOnly: true })
  behind?: boolean;

  @Text({ description: "In answers: the fact file's name. A request takes it from the URL.", readOnly: true })
  name?: string;
}
