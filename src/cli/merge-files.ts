// Reads a file of pairs. It needs the service's readers, so it is loaded only when there is one.
import { Readable } from 'node:stream';
import { FileQuery } from '../api/dto/shared.dto.js';
import { readQuery } from '../api/http/read-request.js';
import { Limits } from '../config/limits.js';
import { discard } from '../files/body-store.js';
import { FileReader } from '../files/file-reader.js';
import { openRecords } from '../files/open-records.js';
import { type SourceRecord, withFile } from '../files/records.js';
import { spool } from '../files/spool.js';
import type { Definition, ValueType } from '../model/definition.js';
import { DimkeeperError, LISTED_ERRORS, type Reject, type Warning } from '../model/errors.js';
import { ValueFault } from '../values/cells.js';
import { isJsonObject, type Json } from '../values/json.js';
import { showValue } from '../values/show-value.js';
import { Failure } from './failure.js';
import type { Upload } from './upload.js';

const SIDES = ['key', 'into'] as const;
type Side = (typeof SIDES)[number];

export interface FiledMerge extends Record<Side, Json[]> {
  row: number;
  at: Json;
  rename: Json;
}

export interface MergeFile {
  merges: FiledMerge[];
  warnings: Warning[];
}

/** `options` are the flags that say how the file is spelled. */
export async function readMergeFile(upload: Upload, definition: Definition, options: object): Promise<MergeFile> {
  const limits = new Limits();
  const { 'content-type': contentType, 'content-encoding': contentEncoding } = upload.headers;
  try {
    const spelling = readQuery(FileQuery, options);
    const body = await spool(Readable.from(upload.read()), { contentType, contentEncoding }, limits);
    try {
      const keyFields = SIDES.flatMap((side) => fieldsOf(side, definition));
      const records = await openRecords(body, keyFields, { ...spelling, flatten: flattener(definition) }, limits);
      return await readRows(
        new FileReader(records, [...keyFields, ...SIDES, 'at', 'rename'], spelling, limits),
        definition,
      );
    } finally {
      await discard(body);
    }
  } catch (error) {
    if (!(error instanceof DimkeeperError)) throw error;
    const problem = { ...error.details, code: error.code };
    throw new Failure(error.code === 'missing_column' ? { ...problem, hint: headerHint(definition) } : problem);
  }
}

function fieldsOf(side: Side, { businessKey }: Definition): string[] {
  return businessKey.length === 1 ? [side] : businessKey.map(({ name }) => `${side}_${name}`);
}

function headerHint(definition: Definition): string {
  const fields = SIDES.flatMap((side) => fieldsOf(side, definition)).join(', ');
  return `Each row needs the fields ${fields}, and may have at and rename. Name the fields of a file with no header in --fields.`;
}

/** Spreads a JSON key that is a list or an object of the right parts over their fields. */
function flattener(definition: Definition): (row: Json) => Json {
  const names = definition.businessKey.map(({ name }) => name);
  const partsOf = (key: Json) =>
    isJsonObject(key) && names.every((name) => Object.hasOwn(key, name)) ? names.map((name) => key[name]!) : key;
  const spread = ([name, value]: [string, Json]): [string, Json][] => {
    const side = SIDES.find((each) => each === name);
    const parts = partsOf(value);
    if (!side || !Array.isArray(parts) || parts.length !== names.length) return [[name, value]];
    return fieldsOf(side, definition).map((field, i) => [field, parts[i]!]);
  };
  return (row) => (isJsonObject(row) ? Object.fromEntries(Object.entries(row).flatMap(spread)) : row);
}

async function readRows(file: FileReader, definition: Definition): Promise<MergeFile> {
  const read = rowReader(file, definition);
  const merges: FiledMerge[] = [];
  const errors: Reject[] = [];
  for await (const chunk of file.chunks()) {
    for (const result of await file.settled(() => chunk.map(read))) {
      if ('code' in result) errors.push(withFile(result, file.records));
      else merges.push(result);
    }
    if (errors.length > LISTED_ERRORS) break;
  }
  if (errors.length > 0) {
    const hint = `Correct these rows, and any like them further down. ${headerHint(definition)}`;
    throw new Failure({ code: 'rows_rejected', detail: 'Nothing is merged: the file has bad rows.', hint, errors });
  }
  if (merges.length === 0) throw new Failure({ detail: 'The file has no pairs.', hint: headerHint(definition) });
  return { merges, warnings: [...file.warnings(), ...file.ignoredFields()] };
}

function rowReader(file: FileReader, definition: Definition): (record: SourceRecord) => FiledMerge | Reject {
  const { businessKey } = definition;
  let faults: Pick<Reject, 'column' | 'code' | 'message'>[] = [];

  const reader = (column: string, type: ValueType, isNeeded = false) => {
    const field = file.field(column);
    const read = file.reader(field, type, definition);
    return (record: SourceRecord): Json => {
      const value = read(field.cellOf(record) ?? null, record.row);
      if (value instanceof ValueFault) faults.push({ column, code: value.code, message: value.message });
      else if (isNeeded && !value) faults.push({ column, code: 'missing_key', message: 'The key is empty.' });
      else return showValue(type, value);
      return null;
    };
  };
  const keyReader = (side: Side) => {
    const parts = businessKey.map((part, i) =>
      reader(fieldsOf(side, definition)[i]!, part, !part.nullable && part.default === undefined),
    );
    const message = `Give the key's parts: ${businessKey.map(({ name }) => name).join(', ')}.`;
    return (record: SourceRecord) => {
      // A key of the right parts has been spread, so this one has others.
      const whole = file.field(side).cellOf(record);
      if (whole && (parts.length > 1 ? file.records.namedByRow : typeof whole === 'object' && whole.kind === 'json'))
        faults.push({ column: side, code: 'invalid_value', message });
      return parts.map((read) => read(record));
    };
  };
  const [key, into] = [keyReader('key'), keyReader('into')];
  const [at, rename] = [reader('at', { type: 'timestamp' }), reader('rename', { type: 'boolean' })];

  return (record) => {
    const { row, line, fault } = record;
    if (fault) return { row, line, column: null, code: 'malformed_row', message: fault };
    faults = [];
    const merge = { row, key: key(record), into: into(record), at: at(record), rename: rename(record) };
    return faults[0] ? { row, line, ...faults[0] } : merge;
  };
}
