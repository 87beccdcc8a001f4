import { surrogateKeyType, type Definition, type ValueType } from '../../model/definition.js';
import { FOR_GOOD, type Correcting, type SpooledBody } from '../../model/rows.js';
import type { Value } from '../../model/value.js';
import { boundOf, showTime, startOf, type Instant } from '../../time/time.js';
import { cellText, invalidValue, ValueFault } from '../../values/cells.js';
import { undefused } from '../../values/export-habits.js';
import { meansForGood, readAsOf, readUntil } from '../../values/request-values.js';
import type { TimeRange } from '../../values/time-range.js';
import type { FileReader } from '../file-reader.js';
import { MEDIA_TYPES } from '../media-types.js';
import type { BatchOptions } from '../reading.js';
import type { SourceRecord } from '../records.js';
import { existenceField, markField } from './table-fields.js';

export interface FieldFault {
  column: string | null;
  fault: ValueFault;
}

type FieldReader = (record: SourceRecord) => Value | ValueFault;

const NOTHING = new ValueFault(
  'missing_value',
  'The row corrects nothing. Give it an attribute, under its name in the table, or member_exists.',
);

/** Reads what a correction has besides its key and values. */
export class CorrectionReader {
  private readonly asOf: Instant;
  private readonly until: Instant | null;
  private readonly openEnd: Instant | null;
  /** The parts that an export may have defused, by name. A file that is no part has none. */
  private readonly defusedParts: Set<string | undefined>;
  private readonly read: Record<'start' | 'end' | 'exists' | 'retired' | 'inferred' | 'surrogateKey', FieldReader>;

  /** The parameters are spelled as `dimension` says, and the rows as `definition` does. */
  constructor(
    private readonly file: FileReader,
    body: SpooledBody,
    dimension: Definition,
    private readonly definition: Definition,
    options: BatchOptions,
    private readonly times: TimeRange,
  ) {
    const { columns, history } = definition;
    this.asOf = readAsOf(dimension, options.asOf, times);
    this.until = readUntil(dimension, options.until, times);
    this.openEnd = history.openEnd && startOf(history.openEnd, history);
    const parts = options.raw ? [] : (body.parts ?? [{ name: undefined, mediaType: body.mediaType }]);
    this.defusedParts = new Set(parts.filter(({ mediaType }) => mediaType === MEDIA_TYPES.csv).map(({ name }) => name));
    const exists = existenceField(definition);
    this.read = {
      start: this.reader(columns.validFrom, { type: 'timestamp' }),
      end: this.reader(columns.validTo, { type: 'timestamp' }),
      exists: exists === undefined ? () => null : this.reader(exists, { type: 'boolean' }),
      retired: this.markReader('retired'),
      inferred: this.markReader('inferred'),
      surrogateKey: this.reader(columns.surrogateKey, surrogateKeyType(definition)),
    };
  }

  /** Takes off what an export put before text that a spreadsheet would run. */
  undefuse(records: readonly SourceRecord[]): void {
    const { part } = this.file;
    if (part?.namedByRow || !this.defusedParts.has(part?.name)) return;
    for (const record of records)
      record.cells = record.cells.map((cell) => (typeof cell === 'string' ? undefused(cell) : cell));
  }

  /** Whether it is a row of an export that is no version of a member. */
  skips(record: SourceRecord): boolean {
    const { businessKey, attributes, surrogateKeys } = this.definition;
    const isEmpty = ({ source }: { source: string }) => this.text(record, source) === '';
    if (this.read.retired(record) === 'true') return true;
    // Sent back untouched, a placeholder's nulls would hide the values that its member is yet to bring.
    if (this.read.inferred(record) === 'true') return attributes.every(isEmpty) && this.read.exists(record) === null;
    const { unknown } = surrogateKeys;
    return unknown !== null && businessKey.every(isEmpty) && this.read.surrogateKey(record) === unknown;
  }

  of(
    record: SourceRecord,
    values: readonly (Value | undefined)[],
  ): { time: Instant | null; correction: Correcting } | FieldFault {
    const { validFrom, validTo } = this.definition.columns;
    const retired = this.read.retired(record);
    if (retired instanceof ValueFault) return { column: markField(this.definition, 'retired'), fault: retired };
    const start = this.inRange(this.read.start(record));
    if (start instanceof ValueFault) return { column: validFrom, fault: start };
    const until = this.endOf(record, start ?? this.asOf);
    if (until instanceof ValueFault) return { column: validTo, fault: until };
    const exists = this.read.exists(record);
    if (exists instanceof ValueFault) return { column: existenceField(this.definition)!, fault: exists };
    if (exists === null && values.every((value) => value === undefined)) return { column: null, fault: NOTHING };
    return {
      time: start && this.onGrain(start),
      correction: { until, exists: exists === null ? null : exists === 'true' },
    };
  }

  private endOf(record: SourceRecord, start: Instant): Instant | null | ValueFault {
    const { columns, history } = this.definition;
    if (meansForGood(this.text(record, columns.validTo))) return FOR_GOOD;
    const sent = this.read.end(record);
    const end = (sent === this.openEnd ? null : this.inRange(sent)) ?? this.until;
    if (end === null || end === FOR_GOOD || end instanceof ValueFault) return end;
    const [from, to] = [boundOf(start, history), boundOf(end, history)];
    if (to > from) return this.onGrain(end);
    return invalidValue(
      showTime(to),
      `is not after the correction's start, ${showTime(from)}. The end is exclusive: give a later one, or an earlier ${columns.validFrom}.`,
    );
  }

  private inRange(time: Instant | null | ValueFault): Instant | null | ValueFault {
    return typeof time === 'string' ? (this.times.faultOf(time) ?? time) : time;
  }

  private onGrain(time: Instant): Instant {
    const { history } = this.definition;
    return startOf(boundOf(time, history), history);
  }

  private text(record: SourceRecord, name: string): string {
    return cellText(this.file.field(name).cellOf(record) ?? '').trim();
  }

  private reader(name: string, type: ValueType): FieldReader {
    const field = this.file.field(name);
    const read = this.file.reader(field, type, this.definition);
    return (record) => read(field.cellOf(record) ?? null, record.row);
  }

  /** An export has booleans, and the table its own flags. */
  private markReader(mark: 'retired' | 'inferred'): FieldReader {
    const name = markField(this.definition, mark);
    const read = this.reader(name, { type: 'boolean' });
    const flags = this.definition.history.flags.map((flag) => String(flag).toLowerCase());
    return (record) => {
      const text = this.text(record, name).toLowerCase();
      return text !== '' && flags.includes(text) ? String(text === flags[0]) : read(record);
    };
  }
}
