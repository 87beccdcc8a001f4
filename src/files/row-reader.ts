// From a file's records to the rows of a batch.
import type { Limits } from '../config/limits.js';
import type { Definition } from '../model/definition.js';
import type { Warning } from '../model/errors.js';
import type { InputRow, Print, RejectedRow, RowChunk, SpooledBody } from '../model/rows.js';
import type { BusinessKey, Value } from '../model/value.js';
import type { Instant } from '../time/time.js';
import { emptyPartOf, keyLengthFault } from '../values/business-key.js';
import { plainSpelling, ValueFault } from '../values/cells.js';
import { readSequence } from '../values/read-sequence.js';
import { valueReader } from '../values/read-value.js';
import type { TimeRange } from '../values/time-range.js';
import { columnReader, sourcesOf, type ColumnReader } from './column-reader.js';
import { CorrectionReader } from './corrections/correction-reader.js';
import { correctionFields } from './corrections/table-fields.js';
import type { Field } from './field.js';
import { FileReader } from './file-reader.js';
import { OldKeys } from './json/debezium-keys.js';
import { LinePrinter } from './line-printer.js';
import { markTest, type MarkTest } from './marks.js';
import { PossibleKeys } from './possible-keys.js';
import { printingOf, type Printing } from './printing.js';
import { keyFieldsOf, openReading, type BatchOptions } from './reading.js';
import type { Records, SourceRecord } from './records.js';

type FieldReader = (record: SourceRecord) => Value | ValueFault;

/** How a caller picks the records that need reading. */
export interface Picking {
  printing: Printing;
  /** Whether a line with this print is likely to need none. */
  knows?: (print: Print) => boolean;
  /** The places of those that do. Only a live one has a print. */
  pick?: (records: readonly SourceRecord[], prints: readonly (Print | undefined)[]) => number[];
}

const NO_VALUES: readonly Value[] = [];
const NO_KEY = new ValueFault('missing_key', 'The key is empty. Fill it, or make this part of the key `nullable`.');
const NO_VALUE = new ValueFault('missing_value', 'The value is required. Fill it, or give the column a `default`.');
const NOT_CLEARED = new ValueFault(
  'missing_value',
  'The value is required. Fill it, or omit the field to leave it alone.',
);
const NO_TIME = new ValueFault('missing_value', "The row's time is empty. Say when the row takes effect.");

export class RowReader {
  readonly file: FileReader;
  private readonly keyReaders: ColumnReader[];
  private readonly possibleKeys: PossibleKeys;
  private readonly valueReaders: ColumnReader[];
  private readonly readTime: FieldReader | null;
  private readonly readSequence: FieldReader | null;
  private readonly isDeletion: MarkTest;
  private readonly isIgnored: MarkTest;
  private readonly oldKeys: OldKeys;
  private readonly corrections: CorrectionReader | null;
  private readonly seen = { rows: false, values: false };

  static async open(body: SpooledBody, dimension: Definition, options: BatchOptions, times: TimeRange, limits: Limits) {
    const { records, definition } = await openReading(body, dimension, options, limits);
    const corrections = (file: FileReader) => new CorrectionReader(file, body, dimension, definition, options, times);
    return new RowReader(
      records,
      definition,
      options,
      times,
      limits,
      options.mode === 'correction' ? corrections : null,
    );
  }

  private constructor(
    records: Records,
    private readonly definition: Definition,
    private readonly options: BatchOptions,
    private readonly times: TimeRange,
    limits: Limits,
    corrections: ((file: FileReader) => CorrectionReader) | null,
  ) {
    const { businessKey, attributes, source } = definition;
    const own = [source.effectiveAt, source.sequence, source.deletedWhen?.field, source.ignoredWhen?.field].filter(
      (name) => name !== undefined,
    );
    if (corrections) own.push(...correctionFields(definition), ...attributes.map((attribute) => attribute.source));
    const file = new FileReader(
      records,
      [...businessKey.flatMap(sourcesOf), ...this.valueSources, ...own],
      options,
      limits,
    );
    const keeps = options.missingFields === 'keep' || corrections !== null;
    const unread = corrections ? undefined : null;
    this.file = file;
    this.corrections = corrections?.(file) ?? null;
    this.keyReaders = businessKey.map((part) => columnReader(file, part, definition, false));
    const keyFields = businessKey.flatMap(sourcesOf).map((name) => file.field(name));
    this.possibleKeys = new PossibleKeys(keyFields, (record) => this.validKey(record));
    this.valueReaders = attributes.map((attribute) =>
      attribute.discontinued ? () => unread : columnReader(file, attribute, definition, keeps),
    );
    this.oldKeys = new OldKeys(keyFields, (record) => this.validKey(record));
    this.readTime = this.ownField('time', source.effectiveAt);
    this.readSequence = this.ownField('sequence', source.sequence);
    this.isDeletion = markTest(file, source.deletedWhen, definition);
    this.isIgnored = corrections
      ? (record) => this.corrections!.skips(record)
      : markTest(file, source.ignoredWhen, definition);
  }

  /** Whether the rows have times of their own. */
  get timed(): boolean {
    return this.readTime !== null || this.corrections !== null;
  }

  /** `secret` stands for the definition too. Change events and corrections have no prints. */
  printing(secret: string): Printing | undefined {
    const { dateOrder, decimalMark, yearsFrom, nullValues, missingFields, envelope, source } = this.options;
    if (envelope || this.corrections) return undefined;
    const { effectiveAt } = this.definition.source;
    const timeField = effectiveAt === undefined ? undefined : this.file.field(effectiveAt);
    return printingOf(this.file, this.printedFields, timeField, [
      secret,
      dateOrder,
      decimalMark,
      yearsFrom,
      nullValues,
      missingFields,
      source,
    ]);
  }

  /** A record's own time, where that is valid and in no doubt. */
  plainTimeOf(record: SourceRecord): Instant | undefined {
    const time = this.file.undoubted(() => this.checkTime(this.readTime!(record)));
    return typeof time === 'string' ? time : undefined;
  }

  async *chunks(picking?: Picking): AsyncGenerator<RowChunk> {
    const lines = picking?.printing.byLine ? new LinePrinter(picking.printing.context, picking.knows) : undefined;
    for await (const all of this.file.chunks(lines)) {
      this.corrections?.undefuse(all);
      const prints = picking
        ? all.map((record) => (this.isLive(record) ? picking.printing.printOf(record) : undefined))
        : [];
      const picked = picking?.pick?.(all, prints);
      const records = picked?.map((place) => all[place]!) ?? all;
      const chunk = await this.file.settled(() =>
        this.readChunk(records, picked?.map((place) => prints[place]) ?? prints),
      );
      chunk.recognised = all.length - records.length;
      if (chunk.recognised > 0) this.seen.rows = this.seen.values = true;
      if (!this.file.records.namedByRow) this.checkColumns();
      yield chunk;
    }
    this.checkColumns();
  }

  /** Throws `missing_column` for a column that no row so far mentions. */
  checkColumns(): void {
    const { definition, options, seen } = this;
    if (!seen.rows) return;
    const hint = this.corrections
      ? "Add the field. A correction has the table's own column names."
      : `Add the field, or name the one that feeds the column in the column's "source"${options.source === undefined ? '' : `, or for the key in sources.${options.source}.key`}.`;
    this.file.require(keyFieldsOf(definition), hint);
    if (options.missingFields !== 'fail') return;
    const { effectiveAt } = definition.source;
    const sources = [
      ...definition.businessKey.flatMap(sourcesOf),
      ...(effectiveAt === undefined || options.envelope ? [] : [effectiveAt]),
      ...(seen.values && !this.corrections ? this.valueSources : []),
    ];
    const omitting = this.corrections ? '"keep"' : '"null" or "keep"';
    this.file.require(sources, `${hint} To leave it out, set missingFields to ${omitting}.`);
  }

  warnings(): Warning[] {
    const { source } = this.options;
    const setting = `${source === undefined ? 'source' : `sources.${source}`}.ignoredFields`;
    const ignored = this.file.ignoredFields({ meant: this.definition.source.ignoredFields, setting });
    return [...ignored, ...this.file.warnings(), ...this.oldKeys.warnings()];
  }

  /** The members that lines skipped as a footer would name, were they rows. */
  keysInFooter(): BusinessKey[] {
    return (this.file.records.footer ?? []).map((record) => this.validKey(record)).filter((key) => key !== undefined);
  }

  private validKey(record: SourceRecord): BusinessKey | undefined {
    const key = this.readKey(record);
    return 'reject' in key ? undefined : key;
  }

  private get valueSources(): string[] {
    return this.definition.attributes.filter(({ discontinued }) => !discontinued).flatMap(sourcesOf);
  }

  private isLive(record: SourceRecord): boolean {
    return !record.fault && (record.isKnown || (!this.isIgnored(record) && !this.isDeletion(record)));
  }

  /** Those that a row is read from, apart from its time. */
  private get printedFields(): Field[] {
    const { businessKey, source } = this.definition;
    const own = [source.sequence, source.deletedWhen?.field, source.ignoredWhen?.field];
    const sources = new Set([...businessKey.flatMap(sourcesOf), ...this.valueSources, ...own]);
    return [...sources].flatMap((name) => (name === undefined ? [] : this.file.field(name)));
  }

  private readChunk(records: readonly SourceRecord[], prints: readonly (Print | undefined)[]): RowChunk {
    const chunk: RowChunk = { rows: [], rejected: [], ignored: [], recognised: 0 };
    for (let i = 0; i < records.length; i++) {
      const record = records[i]!;
      const { doubts } = this.file;
      const ignored = !record.fault && this.isIgnored(record);
      if (ignored === true) {
        chunk.ignored.push(record.row);
        continue;
      }
      const row = ignored ? this.badMark(record, 'ignoredWhen', ignored) : this.readRow(record);
      if ('reject' in row) chunk.rejected.push(row);
      else if (record.event) chunk.rows.push(...this.rowsOfEvent(record, row));
      else {
        if (doubts === this.file.doubts) row.print = prints[i];
        chunk.rows.push(row);
      }
    }
    return chunk;
  }

  private rowsOfEvent(record: SourceRecord, row: InputRow): InputRow[] {
    if (record.event!.read && row.sequence !== null) row.read = true;
    const deletion = this.oldKeys.deletionBy(record, row);
    return deletion ? [row, deletion] : [row];
  }

  private readRow(record: SourceRecord): InputRow | RejectedRow {
    const key = this.readKey(record);
    if (record.fault) {
      const member = !('reject' in key) ? key : record.isTotal ? 'empty' : key.key;
      const row = rejected(record, member, null, new ValueFault('malformed_row', record.fault));
      const { ragged } = record;
      return ragged ? { ...row, possibleKeys: () => this.possibleKeys.of(record, ragged) } : row;
    }
    this.seen.rows = true;
    const deleted = record.event?.deleted || this.isDeletion(record);
    if (deleted instanceof ValueFault) return this.badMark(record, 'deletedWhen', deleted);
    this.seen.values ||= !deleted;
    if ('reject' in key) return key;

    const { attributes, source } = this.definition;
    const time = this.readTime && this.checkTime(this.readTime(record));
    if (time instanceof ValueFault) return rejected(record, key, source.effectiveAt ?? 'source.ts_ms', time);
    const sequence = this.readSequence && this.readSequence(record);
    if (sequence instanceof ValueFault) return rejected(record, key, source.sequence ?? 'source.lsn', sequence);

    const values: (Value | undefined)[] = [];
    for (let i = 0; i < attributes.length && !deleted; i++) {
      const value = this.valueReaders[i]!(record);
      if (value instanceof ValueFault) return rejected(record, key, attributes[i]!.name, value);
      if (value === null && attributes[i]!.required && !attributes[i]!.discontinued) {
        return rejected(record, key, attributes[i]!.name, this.corrections ? NOT_CLEARED : NO_VALUE);
      }
      values.push(value);
    }
    const partial = !deleted && this.options.missingFields === 'keep';
    const row: InputRow = {
      row: record.row,
      line: record.line,
      key,
      time,
      sequence,
      deleted,
      values: deleted ? NO_VALUES : values,
      partial,
      print: undefined,
    };
    if (this.options.source !== undefined) row.source = this.options.source;
    if (!this.corrections) return row;
    const read = this.corrections.of(record, values);
    return 'fault' in read ? rejected(record, key, read.column, read.fault) : { ...row, ...read, partial: true };
  }

  private badMark(record: SourceRecord, mark: 'deletedWhen' | 'ignoredWhen', fault: ValueFault): RejectedRow {
    const key = this.readKey(record);
    return 'reject' in key ? key : rejected(record, key, this.definition.source[mark]!.field, fault);
  }

  private readKey(record: SourceRecord): BusinessKey | RejectedRow {
    const { businessKey } = this.definition;
    const key: Value[] = [];
    for (let i = 0; i < businessKey.length; i++) {
      const part = this.keyReaders[i]!(record) ?? null;
      if (part instanceof ValueFault) return rejected(record, 'unreadable', businessKey[i]!.name, part);
      key.push(part);
    }
    const empty = emptyPartOf(businessKey, key);
    if (empty) return rejected(record, 'empty', empty.name, NO_KEY);
    const tooLong = keyLengthFault(key);
    return tooLong ? rejected(record, 'unreadable', businessKey[0]!.name, tooLong) : key;
  }

  private checkTime(time: Instant | null | ValueFault): Instant | ValueFault {
    if (time === null) return NO_TIME;
    return time instanceof ValueFault ? time : (this.times.faultOf(time) ?? time);
  }

  /** A row's time or sequence: from its change event, or from the field that the definition names. */
  private ownField(role: 'time' | 'sequence', source: string | undefined): FieldReader | null {
    const type = role === 'time' ? ({ type: 'timestamp' } as const) : ({ type: 'decimal' } as const);
    if (this.options.envelope) {
      const read = valueReader(type, plainSpelling('UTC'));
      return ({ event }) => read(event?.[role] ?? null);
    }
    if (source === undefined) return null;
    const field = this.file.field(source);
    const read = this.file.reader(field, type, this.definition);
    if (role === 'time') return (record) => read(field.cellOf(record) ?? null, record.row);
    return (record) => readSequence(field.cellOf(record) ?? null, (cell) => read(cell, record.row));
  }
}

function rejected({ row, line }: SourceRecord, key: RejectedRow['key'], column: string | null, fault: ValueFault) {
  return { reject: { row, line, column, code: fault.code, message: fault.message }, key };
}
