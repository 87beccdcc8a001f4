import type {
  DateOrder,
  DecimalMark,
  HistorySettings,
  SourceDefaults,
  SurrogateKeySettings,
} from '../../model/definition.js';
import { parseDuration } from '../../time/duration.js';
import { ExactNumber } from '../../values/json.js';
import { PlaceDto } from './place-shape.js';
import {
  Choice,
  Declare,
  Flag,
  isName,
  isStorableText,
  listOf,
  type Options,
  Part,
  Share,
  Text,
  Texts,
  Whole,
} from './property.js';

const isNumber = (value: unknown) => typeof value === 'number' || value instanceof ExactNumber;
const isScalar = (value: unknown) => isStorableText(value) || isNumber(value) || typeof value === 'boolean';

const FLAG_KINDS = [
  (flag: unknown) => typeof flag === 'boolean',
  (flag: unknown) => typeof flag === 'number' && flag === (flag | 0),
  isStorableText,
];

function FlagPair(options: Options): PropertyDecorator {
  const oneOf = ['boolean', 'integer', 'string'].map((type) => ({ type }));
  return Declare(options, {
    expected: 'two different values of one kind, for yes and no: [true, false], ["Y", "N"] or [1, 0]',
    schema: { type: 'array', items: { oneOf }, minItems: 2, maxItems: 2, uniqueItems: true },
    fits: (pair) =>
      Array.isArray(pair) && pair.length === 2 && pair[0] !== pair[1] && FLAG_KINDS.some((kind) => pair.every(kind)),
  });
}

export class HistoryDto {
  @Choice(['startOfTime', 'observed'], {
    description: "Where a member's first version starts.",
    default: 'startOfTime',
  })
  firstVersionFrom!: HistorySettings['firstVersionFrom'];

  @Text({ description: 'The earliest time. Without an offset it is in UTC.', default: '1900-01-01' })
  startOfTime!: string;

  @Flag({ description: 'Whether a row may take effect more than a day from now.', default: false })
  allowFuture!: boolean;

  @Text({ description: 'What the table holds for an open end, such as 9999-12-31.', default: null, null: 'kept' })
  openEnd!: string | null;

  @Choice(['exclusive', 'inclusive'], {
    description: "Under inclusive the table holds a version's last day or microsecond, for BETWEEN joins.",
    default: 'exclusive',
  })
  ends!: HistorySettings['ends'];

  @FlagPair({ description: 'What the table holds for yes and no.', default: [true, false] })
  flags!: HistorySettings['flags'];

  @Choice(['timestamp', 'date'], { description: 'Whether versions start at times or on days.', default: 'timestamp' })
  grain!: HistorySettings['grain'];

  @Text({ description: 'An IANA time zone, for days and for times sent without an offset.', default: 'UTC' })
  timeZone!: string;

  @Choice(['close', 'deletedVersion', 'markDeleted', 'ignore'], {
    description: "What a deletion does to a member's history.",
    default: 'close',
  })
  onDelete!: HistorySettings['onDelete'];

  @Choice(['revive', 'newVersion'], {
    description: "Under markDeleted, whether a member's return always opens a version.",
    default: 'revive',
  })
  onReappear!: HistorySettings['onReappear'];

  @Choice(['splice', 'reject'], { description: 'What happens to late rows and corrections.', default: 'splice' })
  onLate!: HistorySettings['onLate'];
}

function Key(options: Options): PropertyDecorator {
  return Declare(options, {
    expected: 'a whole number or, under the uuid strategy, a UUID',
    schema: { oneOf: [{ type: 'string' }, { type: 'integer' }] },
    fits: (key) => typeof key === 'string' || isNumber(key),
  });
}

export class SurrogateKeysDto {
  @Choice(['sequence', 'fillGaps', 'uuid'], { description: 'Where new keys come from.', default: 'sequence' })
  strategy!: SurrogateKeySettings['strategy'];

  @Key({ description: 'The first key of the sequence strategy. By default, 1.' })
  start?: unknown;

  @Text({ description: 'An existing PostgreSQL sequence to draw keys from, named as in SQL.' })
  sequence?: string;

  @Key({ description: "The unknown member's key: by default 0 or the nil UUID. Null leaves it out.", null: 'kept' })
  unknown?: unknown;
}

export class DeletedWhenDto {
  @Text({ description: 'The input field to look at.', required: true })
  field!: string;

  @Declare(
    { description: 'Its values that mark a row, in any case or spelling.' },
    {
      expected: 'a list of one or more texts, numbers, booleans or nulls, such as ["D"]',
      schema: { type: 'array', items: {}, minItems: 1 },
      fits: listOf((item) => item === null || isScalar(item), 1),
    },
  )
  in?: unknown[];

  @Declare(
    { description: 'In place of `in`: any value but null marks a row.' },
    { expected: 'true, or leave it out', schema: { type: 'boolean', enum: [true] }, fits: (value) => value === true },
  )
  filled?: true;
}

export class SourceDefaultsDto implements SourceDefaults {
  @Choice(['incremental', 'snapshot'], { description: 'A snapshot also deletes the members that it leaves out.' })
  mode?: SourceDefaults['mode'];

  @Choice(['reject', 'first', 'last'], { description: 'For rows of one key and time that differ.' })
  onDuplicate?: SourceDefaults['onDuplicate'];

  @Choice(['fail', 'null', 'keep'], { description: 'For a field that rows omit.' })
  missingFields?: SourceDefaults['missingFields'];

  @Whole(0, undefined, { description: 'More rejected rows than this fail a batch.' })
  maxRejects?: number;

  @Share({ description: 'The share of live members that a snapshot may leave out.' })
  maxDeleteRatio?: number;

  @Share({ description: 'The share of live members that a batch may change.' })
  maxChangeRatio?: number;

  @Text({ description: 'For CSV: one character, or `tab`.' })
  delimiter?: string;

  @Text({ description: "For workbooks: a sheet's name, or its number from 1." })
  sheet?: string;

  @Text({ description: 'For CSV and TSV whose Content-Type names no charset.' })
  charset?: string;
}

export class CursorDto {
  @Text({ description: 'A date, time or integer column that grows whenever a row changes.', required: true })
  field!: string;

  @Declare(
    { description: 'How far before the mark to start, for slow commits. By default, not at all.' },
    {
      expected: 'an ISO 8601 duration such as "PT10M" or, for an integer field, a whole number of at least 0',
      schema: { oneOf: [{ type: 'string' }, { type: 'integer', minimum: 0 }] },
      fits: (lag) =>
        typeof lag === 'string' ? parseDuration(lag) !== null : Number.isSafeInteger(lag) && Number(lag) >= 0,
    },
  )
  lag?: string | number;
}

export class SourceTableDto extends PlaceDto {
  @Text({ description: "The name in a DIMKEEPER_CONNECTION_<NAME>. By default, the service's own database." })
  connection?: string;

  @Part(CursorDto, { description: 'Read only the rows that have changed since the last pull.' })
  cursor?: CursorDto;

  @Text({ description: 'For a table of dated copies: the column with the date of each.' })
  snapshotsBy?: string;
}

class AnySourceDto {
  @Text({ description: "The input field with each row's own time." })
  effectiveAt?: string;

  @Text({ description: 'An input field that orders rows of one time: an integer, or a log position such as 0x2A01.' })
  sequence?: string;

  @Part(DeletedWhenDto, { description: "Which rows to leave out, such as a change feed's before images." })
  ignoredWhen?: DeletedWhenDto;

  @Choice(['dmy', 'mdy'], { description: 'How to read a date such as 01/03/2024.' })
  dateOrder?: DateOrder;

  @Choice(['.', ','], { description: 'How to read a number such as 1,234.' })
  decimalMark?: DecimalMark;

  @Texts(
    { description: 'Texts that mean null.' },
    'a list of texts, each in quotes, such as ["NULL", "-999"]',
    listOf(isStorableText),
  )
  nullValues?: string[];

  @Texts(
    { description: 'Input fields that are left out on purpose, so that no load warns of them.' },
    'a list of field names, each in quotes, such as ["Notes"]',
    listOf(isName),
  )
  ignoredFields?: string[];

  @Text({ description: 'An ISO 8601 duration, such as PT26H. After so long without a load, the dimension is overdue.' })
  expectEvery?: string;

  @Part(SourceDefaultsDto, { description: "Defaults for its batches' parameters. A request's own win." })
  defaults?: SourceDefaultsDto;

  @Part(SourceTableDto, { description: 'The table or view that a pull reads.' })
  table?: SourceTableDto;
}

export class SourceDto extends AnySourceDto {
  @Part(DeletedWhenDto, { description: 'Which rows are deletions.' })
  deletedWhen?: DeletedWhenDto;
}

export class FurtherSourceDto extends AnySourceDto {
  @Texts(
    { description: "The input fields of the business key's parts, in order. By default, the main source's." },
    'a list with one field for each part of the business key, such as ["EMPNO"]',
    listOf(isName, 1),
  )
  key?: string[];
}
