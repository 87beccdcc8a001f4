import type { Limits } from '../config/limits.js';
import type { Definition, ValueType } from '../model/definition.js';
import { DimkeeperError, type Warning } from '../model/errors.js';
import { RowWarnings, type RowWarning } from '../model/row-warnings.js';
import type { RowOptions } from '../model/rows.js';
import type { Value } from '../model/value.js';
import type { Cell, Spelling, ValueFault } from '../values/cells.js';
import { valueReader, type ValueReader } from '../values/read-value.js';
import { Field } from './field.js';
import { looseName } from './headings.js';
import { byColumnType } from './json/debezium-values.js';
import { partsLacking, requireInParts } from './lacking-parts.js';
import type { LinePrinter } from './line-printer.js';
import { Proofs } from './proofs.js';
import type { PartFile, Records, SourceRecord } from './records.js';
import { listNames, overLimit } from './refusals.js';
import { asUuid } from './uuid-bytes.js';

type Settings = Pick<Definition, 'history' | 'source'>;
/** `row` is the one that a warning names. */
type CellReader = (cell: Cell, row: number) => Value | ValueFault;

const LONGEST_LISTED_NAME = 200;

const NO_ROWS: Warning = {
  code: 'no_rows',
  message: '0 rows: the file is empty, or has only a header. Check the export that wrote it.',
};

/** Reads a file's fields as typed values, spelled as its parameters say or its own values prove. */
export class FileReader {
  /** Counts the cells that were warned of, or whose meaning depends on the file's other cells. */
  doubts = 0;
  private readonly fields = new Map<string, Field>();
  private readonly proofs: Proofs;
  private readonly noted = new RowWarnings();
  /** The row of the cell that is being read. */
  private row = 0;
  /** The part file that the latest chunk is from. */
  part: PartFile | undefined;
  private isTrying = false;
  private readThrough = false;
  private hasRows = false;

  /** `sources` are all the fields that will be read. */
  constructor(
    readonly records: Records,
    sources: Iterable<string>,
    private readonly options: Omit<RowOptions, 'missingFields'>,
    private readonly limits: Limits,
  ) {
    const all = new Set(sources);
    for (const source of all) this.fields.set(source, new Field(source, records, all));
    this.proofs = new Proofs(records, options.yearsFrom);
  }

  field(source: string): Field {
    return this.fields.get(source)!;
  }

  /** The texts that mean null: the definition's, and this file's own. */
  nullValues({ source }: Settings): Set<string> {
    return new Set([...(source.nullValues ?? []), ...(this.options.nullValues ?? []).map((text) => text.trim())]);
  }

  /** Reads the cells of a field. `nulls` are null. */
  reader(field: Field, type: ValueType, settings: Settings, nulls = this.nullValues(settings)): CellReader {
    const read = this.typedReader(field, type, this.spelling(field, settings));
    const decode = this.options.envelope && byColumnType(type, this.records, this.warn);
    const hasNulls = nulls.size > 0;
    return (cell, row) => {
      this.row = row;
      return hasNulls && isNullValue(cell, nulls) ? null : read(decode ? decode(cell) : cell);
    };
  }

  async *chunks(lines?: LinePrinter): AsyncGenerator<SourceRecord[]> {
    for await (const chunk of this.records.chunks(lines)) {
      this.hasRows = true;
      if (chunk.at(-1)!.row > this.limits.rows) throw overLimit('The file', 'rows', this.limits);
      for (const field of this.fields.values()) field.locate();
      this.part = this.records.partAt?.(chunk[0]!.row);
      yield chunk;
    }
    this.readThrough = true;
  }

  /** What `read` gives. If it raised a question of spelling, it is run again once the file has answered. */
  async settled<T>(read: () => T): Promise<T> {
    let result = read();
    while (await this.proofs.settle()) result = read();
    return result;
  }

  /** What `read` gives, unless it raises a doubt. Nothing is warned of, since the row will then be read in its turn. */
  undoubted<T>(read: () => T): T | undefined {
    const { doubts } = this;
    this.isTrying = true;
    const result = read();
    this.isTrying = false;
    return doubts === this.doubts ? result : undefined;
  }

  /** Throws `missing_column` unless the file, as far as it has been read, has these fields. */
  require(sources: readonly string[], hint: string): void {
    const fields = [...new Set(sources)].map((source) => this.field(source));
    const missing = fields
      .filter((field) => field.positions.length === 0 || (this.readThrough && field.reachesNothing))
      .map(({ source }) => source);
    if (missing.length === 0) return requireInParts(this.records, fields, hint);
    const has = listNames(this.records.names) || 'no fields';
    throw new DimkeeperError('missing_column', {
      detail: `No row has ${listNames(missing)}. The rows have ${has}.`,
      hint,
    });
  }

  warnings(): Warning[] {
    return [
      ...this.records.warnings(),
      ...partsLacking(this.records, [...this.fields.values()]),
      ...this.noted.list(),
      ...(this.readThrough && !this.hasRows ? [NO_ROWS] : []),
    ];
  }

  /** A warning about the fields that nothing reads, if there are any. `meant` are those that `setting` leaves out on purpose. */
  ignoredFields({ meant = [], setting }: { meant?: string[] | undefined; setting?: string } = {}): Warning[] {
    const read = new Set([...this.fields.values()].flatMap(({ positions }) => positions));
    const silenced = new Set(meant.map(looseName));
    const unread = this.records.names.filter((name, position) => !read.has(position) && name.trim() !== '');
    const names = [...new Set(unread)].filter((name) => !silenced.has(looseName(name)));
    if (names.length === 0) return [];
    // A name that was cut would name no field.
    const fields = names.filter(({ length }) => length <= LONGEST_LISTED_NAME).slice(0, this.limits.columns);
    const remedy = setting
      ? ` Add an attribute for each that is wanted, and list the others in the definition's ${setting}.`
      : '';
    return [{ code: 'ignored_fields', message: `No column reads these fields: ${listNames(names)}.${remedy}`, fields }];
  }

  private readonly warn = (warning: RowWarning) => {
    this.doubts++;
    if (!this.isTrying) this.noted.note(warning, this.row);
  };

  private doubting<Answer>(ask: () => Answer): () => Answer {
    return () => {
      this.doubts++;
      return ask();
    };
  }

  private typedReader(field: Field, type: ValueType, spelling: Spelling): ValueReader {
    const { records } = this;
    const read = valueReader(type, spelling);
    if (type.type === 'uuid' && field.positions.some((at) => records.holdsBytes?.(at))) {
      return (cell) => read(asUuid(cell));
    }
    if (type.type !== 'json' || spelling.textIsJson || !records.partAt) return read;
    // Among JSON parts there may be tables, whose text is a document to parse.
    const readInTable = valueReader(type, { ...spelling, textIsJson: true });
    return (cell) => (this.part?.namedByRow ? read : readInTable)(cell);
  }

  private spelling(field: Field, { history, source }: Settings): Spelling {
    const { dateOrder = source.dateOrder, decimalMark = source.decimalMark, envelope } = this.options;
    return {
      timeZone: history.timeZone,
      dateOrder: dateOrder ? () => dateOrder : this.doubting(this.proofs.about(field, 'dateOrder')),
      decimalMark: decimalMark ? () => decimalMark : this.doubting(this.proofs.about(field, 'decimalMark')),
      yearsFrom: this.options.yearsFrom,
      semicolons: this.records.pointMayGroup,
      textIsJson: !this.records.namedByRow || envelope !== undefined,
      warn: this.warn,
    };
  }
}

export function isNullValue(cell: Cell, nulls: ReadonlySet<string>): boolean {
  if (typeof cell === 'string') return nulls.has(cell.trim());
  return typeof cell === 'object' && cell !== null && cell.kind !== 'json' && nulls.has(cell.text);
}
