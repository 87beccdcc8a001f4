import { ObjectType } from '@nestjs/graphql';
import {
  AnyValue,
  Choice,
  Flag,
  FreeText,
  isStorableText,
  listOf,
  Pattern,
  Texts,
  Whole,
} from '../../definition/shape/property.js';
import type { DateOrder, DecimalMark } from '../../model/definition.js';
import type { Warning as WarningShape } from '../../model/errors.js';
import type { FileOptions } from '../../model/rows.js';
import { Shown } from '../http/shown.js';

const VALUE = ['string', 'number', 'boolean'].map((type) => ({ type }));

/** A business key as a request sends it. */
export const SentKey = () =>
  AnyValue(
    { description: 'A value, or an array of the parts in order.', required: true },
    { oneOf: [...VALUE, { type: 'array', items: { oneOf: VALUE, nullable: true } }], nullable: true },
  );

export const DryRun = () => Flag({ description: 'Do all the work, answer with 200 and keep nothing.', default: false });

export const IF_LAST_BATCH =
  "Refuse with `stale` unless this is the id of the dimension's last applied batch, or `0` for none.";

export const IfLastBatch = () =>
  Pattern(/^(0|[1-9]\d{0,14})$/, "a batch's id, or 0 for none", { description: IF_LAST_BATCH });

export const LAST_BATCH = 'In a dry run, the last batch applied, or `0`: what to pass as `ifLastBatch`.';

export const Label = () => FreeText({ description: 'Free text to find the batch by.', maxLength: 1000 });

export const CURSOR_HEADER = {
  'Restatement-Cursor': {
    description: 'Where in the restatement feed to repair these keys from.',
    schema: { type: 'string' },
  },
};

@ObjectType()
export class Warning implements WarningShape {
  @Shown() code!: string;
  @Shown() message!: string;
  @Shown({
    optional: true,
    type: [String],
    description: "In a dry run's `ignored_fields`, those that no column reads.",
  })
  fields?: string[];
}

export class DryRunQuery {
  @DryRun()
  dryRun!: boolean;
}

/** The options that say how a file is laid out, and so mean nothing for a table. */
export const LAYOUT_OPTIONS = ['delimiter', 'quote', 'escape', 'fields', 'sheet'] as const;

export class FileQuery implements FileOptions {
  @Choice(['dmy', 'mdy'], { description: 'How to read a date such as 01/03/2024.' })
  dateOrder?: DateOrder;

  @Choice(['.', ','], { description: 'How to read a number such as 1,234.' })
  decimalMark?: DecimalMark;

  @Whole(1, 9900, { description: 'With 1950, a year of two digits is one of 1950 to 2049.' })
  yearsFrom?: number;

  @Texts(
    { description: "Texts that mean null, besides the definition's." },
    'texts without NUL',
    listOf(isStorableText),
  )
  nullValues?: string[];

  @FreeText({ description: 'One character, or `tab`. By default, the one under which the header is found.' })
  delimiter?: string;

  @Choice(['"', 'none'], { description: 'What encloses a value in delimited text. By default, the double quote.' })
  quote?: FileOptions['quote'];

  @Choice(['none', 'backslash'], {
    description: '`backslash` reads escapes as COPY, MySQL and Spark write them, and `\\N` as null.',
  })
  escape?: FileOptions['escape'];

  @FreeText({ description: 'For a file with no header: the names of its fields, separated by commas.' })
  fields?: string;

  @FreeText({ description: "A sheet's name, or its number from 1. By default, the first that has the header." })
  sheet?: string;
}
