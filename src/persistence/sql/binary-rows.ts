import { wordAt } from '../../model/member-id.js';
import { DAY_SECONDS, secondsOf } from '../../time/calendar.js';
import { YEAR_2000, type Day, type Instant } from '../../time/time.js';
import type { Transaction } from '../database.js';
import { ByteWriter } from './byte-writer.js';

const HEADER = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const TRAILER = Buffer.from([255, 255]);
const JSONB_VERSION = 1;
const NEGATIVE = 0x4000;

/** Writes a canonical value as one field. */
export type Encoder = (rows: BinaryRows, value: string) => void;

const ENCODERS: Record<string, Encoder> = {
  text: (rows, value) => rows.text(value),
  varchar: (rows, value) => rows.text(value),
  jsonb: (rows, value) => rows.text(String.fromCharCode(JSONB_VERSION) + value),
  boolean: (rows, value) => rows.boolean(value === 'true'),
  integer: (rows, value) => rows.integer(Number(value)),
  bigint: (rows, value) => rows.bigint(value.length > 15 ? BigInt(value) : Number(value)),
  double: (rows, value) => rows.double(Number(value)),
  numeric: (rows, value) => rows.numeric(value),
  date: (rows, value) => rows.date(value),
  timestamptz: (rows, value) => rows.timestamp(value),
  uuid: (rows, value) => rows.uuid(value.length === 32 ? value : value.replaceAll('-', '')),
};

export const encoderOf = (sqlType: string): Encoder => ENCODERS[/^\w+/.exec(sqlType)![0]]!;

const ELEMENT_OIDS: Record<string, number> = { bigint: 20, integer: 23, text: 25, uuid: 2950 };

/** A member's id is written to the table and to the log in turn. */
const lastUuid = { hex: '', words: new Int32Array(4) };

/** Rows for one table in COPY's binary format, which halves the server's work. */
export class BinaryRows {
  readonly out = new ByteWriter();
  /** Most rows repeat two times: their own start, and the batch's. */
  private lastTime = encodeTime('2000-01-01T00:00:00.000000Z');
  private otherTime = this.lastTime;

  constructor(private readonly target: string) {}

  startRow(fields: number): this {
    const at = this.out.skip(2);
    this.out.view.setInt16(at, fields);
    return this;
  }

  /** Leaves room for a field of this many bytes, and gives its place. */
  field(length: number): number {
    const at = this.out.skip(4 + length);
    this.out.view.setInt32(at, length);
    return at + 4;
  }

  /** Makes all that was written since `field` gave this place into that field. */
  endField(at: number): this {
    this.out.view.setInt32(at - 4, this.out.length - at);
    return this;
  }

  null(): this {
    const at = this.out.skip(4);
    this.out.view.setInt32(at, -1);
    return this;
  }

  value(encode: Encoder, value: string | null): this {
    if (value === null) return this.null();
    encode(this, value);
    return this;
  }

  text(text: string | null): this {
    if (text === null) return this.null();
    const at = this.field(0);
    this.out.text(text);
    return this.endField(at);
  }

  boolean(value: boolean): void {
    const at = this.field(1);
    this.out.bytes[at] = value ? 1 : 0;
  }

  integer(value: number): void {
    const at = this.field(4);
    this.out.view.setInt32(at, value);
  }

  double(value: number): void {
    const at = this.field(8);
    this.out.view.setFloat64(at, value);
  }

  bigint(value: number | bigint | null): this {
    if (value === null) return this.null();
    const at = this.field(8);
    const { view } = this.out;
    if (typeof value === 'bigint') view.setBigInt64(at, value);
    else {
      view.setInt32(at, Math.floor(value / 2 ** 32));
      view.setUint32(at + 4, value >>> 0);
    }
    return this;
  }

  /** A count of groups, the weight of the first, the sign, the decimals, and then groups of four digits. */
  numeric(digits: string): void {
    const first = digits[0] === '-' ? 1 : 0;
    const dot = digits.indexOf('.');
    const point = dot < 0 ? digits.length : dot;
    const decimals = Math.max(digits.length - point - 1, 0);
    const wholeGroups = Math.ceil((point - first) / 4);
    const groups = wholeGroups + Math.ceil(decimals / 4);
    const at = this.field(8 + 2 * groups);
    const { view } = this.out;
    view.setUint16(at, groups);
    view.setInt16(at + 2, wholeGroups - 1);
    view.setUint16(at + 4, first * NEGATIVE);
    view.setUint16(at + 6, decimals);
    for (let group = 0; group < groups; group++) {
      const start = point + 4 * (group - wholeGroups) + (group < wholeGroups ? 0 : 1);
      let value = 0;
      for (let i = start; i < start + 4; i++)
        value = value * 10 + (i < first || i >= digits.length ? 0 : digits.charCodeAt(i) - 48);
      view.setUint16(at + 8 + 2 * group, value);
    }
  }

  /** 32 hexadecimal digits. */
  uuid(hex: string): this {
    const at = this.field(16);
    if (hex !== lastUuid.hex) {
      lastUuid.hex = hex;
      for (let word = 0; word < 4; word++) lastUuid.words[word] = wordAt(hex, 8 * word);
    }
    for (let word = 0; word < 4; word++) this.out.view.setInt32(at + 4 * word, lastUuid.words[word]!);
    return this;
  }

  date(day: Day): void {
    this.integer(sinceYear2000(day) / DAY_SECONDS);
  }

  timestamp(instant: Instant | null): this {
    if (instant === null) return this.null();
    if (instant !== this.lastTime.instant) {
      const other = this.otherTime;
      this.otherTime = this.lastTime;
      this.lastTime = instant === other.instant ? other : encodeTime(instant);
    }
    const at = this.field(8);
    this.out.view.setInt32(at, this.lastTime.high);
    this.out.view.setInt32(at + 4, this.lastTime.low);
    return this;
  }

  /** Its dimensions, whether it has nulls, its elements' type, its length and first index, and then the elements. */
  array(sqlType: string, values: readonly (string | number | null)[]): this {
    const at = this.field(20);
    const header = [1, Number(values.includes(null)), ELEMENT_OIDS[sqlType]!, values.length, 1];
    header.forEach((word, i) => this.out.view.setInt32(at + 4 * i, word));
    const encode = encoderOf(sqlType);
    for (const value of values) {
      if (typeof value === 'number') this.integer(value);
      else this.value(encode, value);
    }
    return this.endField(at);
  }

  async flush(transaction: Transaction): Promise<void> {
    if (this.out.length === 0) return;
    const bytes = Buffer.concat([HEADER, this.out.bytes.subarray(0, this.out.length), TRAILER]);
    this.out.length = 0;
    await transaction.copyIn(this.target, bytes, 'binary');
  }
}

const parameter = new BinaryRows('');

/** An array parameter in binary. The server takes longer to parse a uuid's text than to look for it. */
export function binaryArray(sqlType: string, values: readonly string[]): Buffer {
  // Without the length that comes before a field.
  return parameter.array(sqlType, values).out.take().subarray(4);
}

/** The halves of the microseconds since 2000. A double cannot hold their count, but it can hold a 64th of it. */
function encodeTime(instant: Instant) {
  const fraction = Number(instant.slice(20, 26));
  const sixtyFourths = sinceYear2000(instant) * (1_000_000 / 64) + (fraction >> 6);
  return { instant, high: Math.floor(sixtyFourths / 2 ** 26) | 0, low: (sixtyFourths << 6) | (fraction & 63) };
}

/** The only time before the year 1 is an inclusive end on the day before it. */
function sinceYear2000(time: string): number {
  return secondsOf(time) - YEAR_2000 - (time.endsWith('BC') ? 365 * DAY_SECONDS : 0);
}
