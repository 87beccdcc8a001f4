import type { Column, Definition, FurtherSource, ValueType } from '../model/definition.js';
import { DimkeeperError, invalidRequest } from '../model/errors.js';
import type { Scope } from '../model/log.js';
import { FOR_GOOD } from '../model/rows.js';
import type { BusinessKey, Value } from '../model/value.js';
import type { Instant } from '../time/time.js';
import { emptyPartOf, keyLengthFault } from './business-key.js';
import { invalidValue, numberCell, plainSpelling, quoted, ValueFault, type Cell } from './cells.js';
import { isNullWord } from './export-habits.js';
import { isJsonObject, JsonError, parseJson, toCell, type JsonObject } from './json.js';
import { valueReader } from './read-value.js';
import type { TimeRange } from './time-range.js';

const PLAIN_DECIMAL = /^-?\d+\.\d+$/;

/** Reads a URL's text or a JSON value as a load would. A value as the API shows it always means itself. */
export function requestValueReader(
  { history, source }: Pick<Definition, 'history' | 'source'>,
  type: ValueType,
): (raw: unknown) => Value | ValueFault {
  const read = valueReader(type, plainSpelling(history.timeZone, source));
  if (type.type !== 'decimal' && type.type !== 'float') return (raw) => read(toCell(raw));
  return (raw) => read(typeof raw === 'string' && PLAIN_DECIMAL.test(raw) ? numberCell(raw) : toCell(raw));
}

function columnReader(definition: Definition, column: Column): (raw: unknown) => Value | ValueFault {
  const read = requestValueReader(definition, column);
  const nulls = new Set<Cell>(definition.source.nullValues);
  return (raw) => (typeof raw === 'string' && nulls.has(raw.trim()) ? null : read(raw)) ?? column.default ?? null;
}

/** A key's parts as a URL has them. It has no null, and in an `exact` part the empty text is a value. */
export class UrlKey extends Array<string> {}

/** No value holds a NUL, so in a URL that spells null. */
const NULL_PART = '\0';

/** Reads a business key: one value, or an array of parts. An empty key, which no member has, is null. */
export function keyReader(definition: Definition): (raw: unknown) => BusinessKey | null | ValueFault {
  const parts = definition.businessKey.map((part) => ({ ...part, read: columnReader(definition, part) }));
  return (raw) => {
    const sent: unknown[] = Array.isArray(raw) ? raw : [raw];
    if (sent.length !== parts.length) {
      if (raw === null || raw === undefined || raw === '' || sent.length === 0) return null;
      const names = parts.map(({ name }) => name).join(', ');
      const wanted = parts.length === 1 ? 'one part' : `${parts.length} parts`;
      return new ValueFault('invalid_value', `The key has ${wanted}, not ${sent.length}. Send ${names}, in order.`);
    }
    const key: Value[] = [];
    for (const { name, nullable, read } of parts) {
      const part = sent[key.length];
      const value = read(nullable && part === NULL_PART && raw instanceof UrlKey ? null : part);
      if (value instanceof ValueFault) return new ValueFault(value.code, `${name}: ${value.message}`);
      key.push(value);
    }
    return emptyPartOf(parts, key) ? null : (keyLengthFault(key) ?? key);
  };
}

/** Reads a date or a time. An empty one is null. */
export function timeReader(definition: Definition): (raw: unknown) => Instant | null | ValueFault {
  const read = requestValueReader(definition, { type: 'timestamp' });
  // In a request, `at=null` is a program's mistake, and no exporter's habit.
  return (raw) =>
    typeof raw === 'string' && isNullWord(raw.trim()) ? invalidValue(raw, 'is not a date or time.') : read(raw);
}

/** An offset whose plus sign was not escaped in a URL. */
const LOST_PLUS = /:\d\d(?:\.\d+)? \d\d(?::?\d\d)?$/;

/** Reads a parameter such as `asOf` or `at`, or throws `invalid_request`. */
export function readTimeParameter(definition: Definition, name: string, text: string): Instant {
  const time = timeReader(definition)(text);
  if (typeof time === 'string') return time;
  throw new DimkeeperError('invalid_request', {
    detail: time === null ? `${name} is empty.` : `${name}: ${time.message}`,
    hint: LOST_PLUS.test(text)
      ? 'In a URL, write the plus sign of an offset as %2B.'
      : `Give ${name} as 2024-03-01 or 2024-03-01T12:30:00Z.`,
  });
}

/** Reads a batch's `asOf`, or throws `invalid_request`. */
export function readAsOf(definition: Definition, text: string | undefined, times: TimeRange): Instant {
  const asOf = text === undefined ? times.now : readTimeParameter(definition, 'asOf', text);
  const fault = times.faultOf(asOf);
  if (fault) throw invalidRequest(`asOf: ${fault.message}`, 'Give asOf the time at which the rows took effect.');
  return asOf;
}

export const meansForGood = (text: string): boolean => /^\+?infinity$/i.test(text.trim());

/** Reads the `until` of a batch of corrections, or throws `invalid_request`. */
export function readUntil(definition: Definition, text: string | undefined, times: TimeRange): Instant | null {
  if (text === undefined) return null;
  if (meansForGood(text)) return FOR_GOOD;
  const until = readTimeParameter(definition, 'until', text);
  const fault = times.faultOf(until);
  if (!fault) return until;
  throw invalidRequest(
    `until: ${fault.message}`,
    'Give the time at which the corrections end, or until=infinity for good.',
  );
}

/** The further source that a batch names, or `invalid_request`. */
export function readSource({ sources = {} }: Definition, name: string): FurtherSource {
  if (Object.hasOwn(sources, name)) return sources[name]!;
  const known = Object.keys(sources).join(', ');
  throw invalidRequest(
    `source is ${quoted(name)}, and the dimension has ${known ? `only these further sources: ${known}` : 'no further sources'}.`,
    "Leave it out for the main source, or name an entry of the definition's `sources`.",
  );
}

/** Reads a snapshot's `scope`, or throws `invalid_request`. Equal scopes have their columns in the same order. */
export function readScope(definition: Definition, text: string): Scope {
  const columns: Column[] = [
    ...definition.businessKey,
    ...definition.attributes.filter(
      ({ scd, discontinued, fedBy }) => !discontinued && fedBy === undefined && (scd === 'type1' || scd === 'type2'),
    ),
  ];
  const sent = scopeObject(text);
  const stranger = Object.keys(sent).find((name) => !columns.some((column) => column.name === name));
  if (stranger !== undefined)
    throw invalidRequest(
      `scope names ${quoted(stranger)}, which ${definition.attributes.some(({ name, fedBy }) => name === stranger && fedBy) ? 'a further source feeds (fedBy)' : 'is not a key, type1 or type2 column'}.`,
      `Use one or more of: ${columns.map(({ name }) => name).join(', ')}.`,
    );
  const entries = columns
    .filter(({ name }) => Object.hasOwn(sent, name))
    .map((column): [string, Value] => {
      const value = columnReader(definition, column)(sent[column.name]);
      if (!(value instanceof ValueFault)) return [column.name, value];
      throw invalidRequest(
        `scope.${column.name}: ${value.message}`,
        'Give each column of the scope one value of its type.',
      );
    });
  return Object.fromEntries(entries);
}

function scopeObject(text: string): JsonObject {
  const hint = 'Send a JSON object such as {"region":"EU"}, or leave scope out for a snapshot of all members.';
  try {
    const sent = parseJson(text);
    if (isJsonObject(sent) && Object.keys(sent).length > 0) return sent;
  } catch (error) {
    throw error instanceof JsonError ? invalidRequest(`scope is not valid JSON. ${error.message}.`, hint) : error;
  }
  throw invalidRequest('scope is not an object that names a column.', hint);
}
