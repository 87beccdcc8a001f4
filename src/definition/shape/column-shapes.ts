import { COLUMN_TYPES, SCD_TYPES, type ColumnType, type Scd } from '../../model/definition.js';
import { AnyValue, Choice, Flag, Pattern, Text, Whole } from './property.js';

export const DIMENSION_NAME = /^[a-z][a-z0-9_]{0,39}$/;
export const DIMENSION_NAME_RULE =
  'a name of at most 40 small letters, digits and underscores that starts with a letter';

// The limits of PostgreSQL's `varchar` and `numeric`.
const MAX_VARCHAR = 10_485_760;
const MAX_PRECISION = 1000;

export class ColumnDto {
  @Text({ description: 'Its name in the table: any text of at most 63 bytes.', required: true })
  name!: string;

  @Choice(COLUMN_TYPES, { description: 'The values that it holds.', required: true })
  type!: ColumnType;

  @Whole(1, MAX_VARCHAR, { description: 'For text: the most characters that it holds.' })
  maxLength?: number;

  @Whole(1, MAX_PRECISION, { description: 'For decimal: the most digits that it holds. 38 where only scale is given.' })
  precision?: number;

  @Whole(0, MAX_PRECISION, { description: 'For decimal: how many of its digits follow the decimal mark.' })
  scale?: number;

  @Flag({ description: 'For text: keep it as sent. Otherwise it is trimmed and put in NFC, and empty is null.' })
  exact?: boolean;

  @Choice(['upper', 'lower'], { description: 'For text: the case to put it in, in loads and lookups alike.' })
  case?: 'upper' | 'lower';

  @Text({ description: "The input field that feeds it. By default, the column's name." })
  source?: string;

  @AnyValue({ description: 'The value to store in place of null.' })
  default?: unknown;

  @AnyValue({ description: 'A JSON Logic expression that computes it from input fields.' })
  derive?: unknown;

  @Pattern(
    /^(?!__)[A-Za-z_][A-Za-z0-9_]{0,62}$/,
    'up to 63 letters, digits and underscores, with no digit or __ first',
    {
      description: 'Its name in GraphQL, where GraphQL cannot hold its own.',
    },
  )
  graphqlName?: string;
}

export class KeyColumnDto extends ColumnDto {
  @Flag({ description: 'Whether null is a value of this part of the key.', default: false })
  nullable!: boolean;
}

export class AttributeDto extends ColumnDto {
  @Choice(SCD_TYPES, { description: 'What a change of its value does to history.', default: 'type2' })
  scd!: Scd;

  @Flag({ description: 'Whether a move from null to a value fills the version in place.', default: false })
  fillNulls!: boolean;

  @Flag({ description: 'Whether a row without a value is rejected.', default: false })
  required!: boolean;

  @Flag({
    description: 'No longer read or compared. It keeps its old values, and is null from now on.',
    default: false,
  })
  discontinued!: boolean;

  @Text({ description: 'A column for the value that it had before its latest change (type 3).' })
  previousColumn?: string;

  @Text({ description: "A column for the member's last value, in every version (type 6)." })
  currentColumn?: string;

  @AnyValue({ description: "Its value in the unknown member's row." })
  unknownValue?: unknown;

  @Pattern(DIMENSION_NAME, DIMENSION_NAME_RULE, { description: 'The dimension whose business key it holds.' })
  references?: string;

  @Text({ description: 'Its name before this change of the definition.' })
  renamedFrom?: string;

  @Text({ description: 'The entry of `sources` that feeds it. By default, the main source does.' })
  fedBy?: string;
}
