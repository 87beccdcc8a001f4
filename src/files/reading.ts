// Each kind of batch reads its file by a definition of its own, so that one reader serves them all.
import type { Limits } from '../config/limits.js';
import type { LoadParameters } from '../model/batch.js';
import type { Column, Definition } from '../model/definition.js';
import type { RowOptions, SpooledBody } from '../model/rows.js';
import { defused } from '../values/export-habits.js';
import { readSource } from '../values/request-values.js';
import { sourcesOf } from './column-reader.js';
import { versionFlattener } from './corrections/table-fields.js';
import { openRecords } from './open-records.js';
import type { Records } from './records.js';

export type BatchOptions = RowOptions & Pick<LoadParameters, 'mode' | 'source' | 'asOf' | 'until' | 'raw'>;

export interface Reading {
  records: Records;
  /** Its columns and `source` say which fields this batch has. What the batch does not speak of is `discontinued`. */
  definition: Definition;
}

/** The fields by which a batch's header is found. */
export function keyFieldsOf({ businessKey }: Definition): string[] {
  const needed = businessKey.filter((part) => !part.nullable && part.default === undefined);
  return (needed.length > 0 ? needed : businessKey).flatMap(sourcesOf);
}

export async function openReading(
  body: SpooledBody,
  dimension: Definition,
  options: LoadParameters,
  limits: Limits,
): Promise<Reading> {
  if (options.mode !== 'correction') {
    const definition = asSentBy(dimension, options.source);
    return { records: await openRecords(body, keyFieldsOf(definition), options, limits), definition };
  }
  // An export in CSV defuses its headings too.
  const plainKeys = keyFieldsOf(asTable(dimension, [])).filter((name) => defused(name) === name);
  const records = await openRecords(body, plainKeys, { ...options, flatten: versionFlattener(dimension) }, limits);
  return { records, definition: asTable(dimension, options.raw ? [] : records.names) };
}

/** The definition by which the rows of the main source, or of a further one, are read. */
export function asSentBy(definition: Definition, name: string | undefined): Definition {
  const attributes = definition.attributes.map((attribute) =>
    attribute.fedBy === name ? attribute : { ...attribute, discontinued: true },
  );
  if (name === undefined) return { ...definition, attributes };
  const { key, ...source } = readSource(definition, name);
  const businessKey = definition.businessKey.map((part, i) =>
    key ? { ...part, source: key[i]!, derive: undefined } : part,
  );
  return { ...definition, businessKey, attributes, source };
}

/** Under the table's own names, and with none of any source's ways to write its rows. */
function asTable(definition: Definition, headings: readonly string[]): Definition {
  const heading = (name: string) => (headings.includes(defused(name)) ? defused(name) : name);
  const plain = <T extends Column>(column: T): T => ({
    ...column,
    source: heading(column.name),
    default: undefined,
    derive: undefined,
  });
  return {
    ...definition,
    businessKey: definition.businessKey.map(plain),
    // Until a further source has spoken, the table has null even for what it requires.
    attributes: definition.attributes.map((attribute) => ({
      ...plain(attribute),
      required: attribute.required && attribute.fedBy === undefined,
    })),
    source: { ignoredFields: definition.source.ignoredFields },
  };
}
