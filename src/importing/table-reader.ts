import { FileReader } from '../files/file-reader.js';
import { openRecords } from '../files/open-records.js';
import type { SourceRecord } from '../files/records.js';
import {
  surrogateKeyType,
  valueColumns,
  type Dimension,
  type SystemColumns,
  type ValueType,
} from '../model/definition.js';
import type { Reject, RowCode } from '../model/errors.js';
import { memberId, UNKNOWN_MEMBER } from '../model/member-id.js';
import type { Value } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import type { Instant } from '../time/time.js';
import { emptyPartOf, keyLengthFault } from '../values/business-key.js';
import { cellText, ValueFault } from '../values/cells.js';
import { hasClock } from '../values/time-spellings.js';
import { FileTimes } from './file-times.js';
import { rejectAt, type ImportedRow, type ImportParameters, type ImportTask } from './imported-row.js';
import type { Remarks } from './remarks.js';

/** Ends the reading of one row. It is no `Error`, as a file may have millions and needs no stack for any. */
class Refused {
  constructor(readonly reject: Reject) {}
}

/** The member is null where the row's key cannot be read. */
export interface RejectedRow {
  reject: Reject;
  member: MemberId | null;
}

const AUDIT = ['insertedAt', 'updatedAt', 'changedAt'] as const;

/** Reads a file that has the table's own column names. */
export class TableReader {
  /** Whether the file has starts and ends. */
  readonly dated: boolean;
  readonly hasDurableKeys: boolean;
  private readonly readers = new Map<string, (record: SourceRecord) => Value | ValueFault>();
  private readonly times: FileTimes;
  /** The table's spellings of true and false, in lower case. */
  private readonly flags: string[];
  private readonly columns: ReturnType<typeof valueColumns>;

  static async open({ body, parameters, limits }: ImportTask, dimension: Dimension, now: Instant, remarks: Remarks) {
    const { businessKey, columns } = dimension.definition;
    const keyNames = businessKey.map(({ name }) => name);
    const records = await openRecords(body, keyNames, parameters, limits);
    await records.allNames();
    const names = [
      ...keyNames,
      ...valueColumns(dimension.definition).map(({ name }) => name),
      ...(Object.values(columns) as (string | null)[]),
    ].filter((name) => name !== null);
    const file = new FileReader(records, names, parameters, limits);
    return new TableReader(file, dimension, parameters, now, remarks);
  }

  private constructor(
    readonly file: FileReader,
    private readonly dimension: Dimension,
    private readonly parameters: ImportParameters,
    now: Instant,
    private readonly remarks: Remarks,
  ) {
    const { definition } = dimension;
    const { businessKey, attributes, columns } = definition;
    this.columns = valueColumns(definition);
    this.flags = definition.history.flags.map((flag) => String(flag).toLowerCase());
    this.times = new FileTimes(definition, parameters, now, remarks);
    this.dated = this.has(columns.validFrom) || this.has(columns.validTo);
    this.hasDurableKeys = !parameters.generateKeys && this.has(columns.durableKey);
    if (file.records.names.length === 0) return;
    const needed = [...businessKey, ...attributes.filter(({ discontinued }) => !discontinued)].map(({ name }) => name);
    if (this.dated) needed.push(columns.validFrom, columns.validTo);
    file.require(needed, "Give the file the table's column names, or name the file's in the definition's `columns`.");
    if (parameters.generateKeys) return;
    const hint = "Name the file's key in the definition's columns.surrogateKey, or set generateKeys=true.";
    file.require([columns.surrogateKey], hint);
  }

  /** Under `generateKeys` a row has no surrogate key yet. */
  read(record: SourceRecord): ImportedRow | RejectedRow {
    if (record.fault) return { reject: rejectAt(record, null, 'malformed_row', record.fault), member: null };
    try {
      return this.readRow(record);
    } catch (error) {
      if (error instanceof Refused) return { reject: error.reject, member: this.memberOf(record) };
      throw error;
    }
  }

  /** Whose row it is, whatever else is wrong with it, so that an erasure finds its reject. */
  private memberOf(record: SourceRecord): MemberId | null {
    const { definition, salt } = this.dimension;
    const key = definition.businessKey.map((part) => this.cell(record, part.name, part) ?? part.default ?? null);
    if (!key.every((part): part is Value => !(part instanceof ValueFault))) return null;
    return emptyPartOf(definition.businessKey, key) ? null : memberId(salt, key);
  }

  private readRow(record: SourceRecord): ImportedRow {
    const { definition } = this.dimension;
    const { columns, surrogateKeys, history } = definition;
    const keyOf = (role: 'surrogateKey' | 'durableKey') =>
      this.parameters.generateKeys ? null : this.value(record, columns[role], surrogateKeyType(definition));
    const surrogateKey = keyOf('surrogateKey');
    if (surrogateKey === null && !this.parameters.generateKeys) {
      const message = 'The surrogate key is empty. Fill it, or set generateKeys=true.';
      this.refuse(record, columns.surrogateKey, 'missing_value', message);
    }
    const row: ImportedRow = {
      row: record.row,
      line: record.line,
      member: UNKNOWN_MEMBER,
      surrogateKey: surrogateKey ?? '',
      durableKey: null,
      key: [],
      values: [],
      start: this.times.first,
      end: null,
      bareEnd: false,
      current: null,
      number: null,
      deleted: false,
      inferred: false,
      retired: false,
      audit: {},
    };
    // The unknown member is as the definition gives it, whatever its row holds for a key or for dates.
    if (surrogateKey !== null && surrogateKey === surrogateKeys.unknown) return this.unknownRow(record, row);

    this.readKey(record, row);
    row.durableKey = keyOf('durableKey');
    if (!row.retired && row.durableKey !== null && row.durableKey === surrogateKeys.unknown) {
      const message = "The durable key is the unknown member's. Correct it, or leave it empty.";
      this.refuse(record, columns.durableKey, 'conflicting_rows', message);
    }
    row.current = this.flag(record, 'current');
    row.number = this.dated ? null : this.value(record, columns.version, { type: 'bigint' });
    for (const mark of ['deleted', 'inferred', 'retired'] as const) row[mark] ||= this.flag(record, mark) ?? false;
    row.values = this.columns.map(({ name, role, attribute }) => {
      const otherwise = role === 'own' && !attribute.discontinued && !row.inferred ? attribute.default : undefined;
      return this.value(record, name, attribute) ?? otherwise ?? null;
    });
    for (const role of AUDIT) {
      if (this.has(columns[role])) row.audit[role] = this.value(record, columns[role], { type: 'timestamp' });
    }
    if (!this.dated) return row;
    const text = (name: string) => cellText(this.file.field(name).cellOf(record) ?? '');
    const [start, end] = [text(columns.validFrom), text(columns.validTo)];
    const time = (name: string) => this.cell(record, name, { type: 'timestamp' });
    row.start = this.sure(record, columns.validFrom, this.times.start(time(columns.validFrom), start, record.row));
    row.end = this.sure(record, columns.validTo, this.times.end(time(columns.validTo), end));
    row.bareEnd = history.grain === 'date' || !hasClock(end);
    return row;
  }

  private unknownRow(record: SourceRecord, row: ImportedRow): ImportedRow {
    const differs = this.columns.some(({ name, attribute }) => {
      const value = this.cell(record, name, attribute);
      return value !== null && value !== attribute.unknownValue;
    });
    if (differs) this.remarks.note('unknown_values', record.row);
    return row;
  }

  private readKey(record: SourceRecord, row: ImportedRow): void {
    const { businessKey } = this.dimension.definition;
    const key = businessKey.map((part) => this.value(record, part.name, part) ?? part.default ?? null);
    const empty = emptyPartOf(businessKey, key);
    if (empty && (!this.parameters.repair || this.parameters.generateKeys)) {
      const remedy =
        'Fill it, give its key to surrogateKeys.unknown if it is the unknown member, or retire it with repair=true.';
      this.refuse(record, empty.name, 'missing_key', `The business key is empty. ${remedy}`);
    }
    this.sure(record, businessKey[0]!.name, keyLengthFault(key));
    if (empty) this.remarks.note('keyless_retired', record.row);
    row.retired = empty !== undefined;
    row.key = empty ? key.map(() => null) : key;
    // No business key has a part too many, so a row without one cannot meet a real member.
    row.member = memberId(this.dimension.salt, empty ? [...row.key, row.surrogateKey] : key);
  }

  private flag(record: SourceRecord, role: keyof SystemColumns): boolean | null {
    const name = this.dimension.definition.columns[role];
    if (name === null) return null;
    const text = cellText(this.file.field(name).cellOf(record) ?? '')
      .trim()
      .toLowerCase();
    const place = this.flags.indexOf(text);
    if (place >= 0 && text !== '') return place === 0;
    const value = this.value(record, name, { type: 'boolean' });
    return value === null ? null : value === 'true';
  }

  private has(name: string | null): boolean {
    return name !== null && this.file.field(name).positions.length > 0;
  }

  private value(record: SourceRecord, name: string | null, type: ValueType): Value {
    return name === null ? null : this.sure(record, name, this.cell(record, name, type));
  }

  private cell(record: SourceRecord, name: string, type: ValueType) {
    return (this.readers.get(name) ?? this.addReader(name, type))(record);
  }

  private addReader(name: string, type: ValueType) {
    const field = this.file.field(name);
    const read = this.file.reader(field, type, this.dimension.definition);
    const reader = (record: SourceRecord) => read(field.cellOf(record) ?? null, record.row);
    this.readers.set(name, reader);
    return reader;
  }

  private sure<T>(record: SourceRecord, column: string | null, value: T | ValueFault): T {
    return value instanceof ValueFault ? this.refuse(record, column, value.code, value.message) : value;
  }

  private refuse(record: SourceRecord, column: string | null, code: RowCode, message: string): never {
    // eslint-disable-next-line @typescript-eslint/only-throw-error
    throw new Refused(rejectAt(record, column, code, message));
  }
}
