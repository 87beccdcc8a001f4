// No character's bytes start with one of these, so different cells give different bytes.
import { ListingHash } from '../model/listing-hash.js';
import type { Print } from '../model/rows.js';
import type { Cell } from '../values/cells.js';
import type { Field } from './field.js';
import type { SourceRecord } from './records.js';

const [WIDE, END, OMITTED, NULL, FALSE, TRUE, TYPED] = [0x80, 0x81, 0x82, 0x83, 0x84, 0x85, 0x86];

/** Takes the prints of records, which costs far less than reading them. */
export class Printer {
  private readonly hash: ListingHash;
  private bytes = new Uint8Array(4096);
  private view = new DataView(this.bytes.buffer);
  private length = 0;

  /** `key` is secret, and differs wherever the same cells may be read differently. */
  constructor(
    key: string,
    private readonly fields: readonly Field[],
    private readonly timeField: Field | undefined,
  ) {
    this.hash = new ListingHash(key);
  }

  /** `namedByRow` is that of the record's part file, which decides how text is read as JSON. */
  printOf(record: SourceRecord, namedByRow: boolean): Print {
    const { hash, timeField } = this;
    this.length = 0;
    this.addCell(namedByRow);
    for (const field of this.fields) this.addCell(field.cellOf(record));
    const end = this.length;
    hash.take(this.view, 0, end);
    const print = { high: hash.high, low: hash.low, timeHigh: 0, timeLow: 0, position: -1 };
    if (!timeField) return print;
    this.addCell(timeField.cellOf(record));
    hash.take(this.view, end, this.length);
    print.timeHigh = hash.high;
    print.timeLow = hash.low;
    return print;
  }

  private addCell(cell: Cell | undefined): void {
    if (typeof cell === 'string') return this.add(cell, END);
    if (cell == null) return this.add('', cell === null ? NULL : OMITTED);
    if (typeof cell === 'boolean') return this.add('', cell ? TRUE : FALSE);
    this.add(cell.kind, TYPED);
    this.add(cell.text, END);
    this.addCell(cell.number);
  }

  private add(text: string, last: number): void {
    const count = text.length;
    if (this.length + 3 * count >= this.bytes.length) this.grow(3 * count);
    const { bytes } = this;
    let at = this.length;
    for (let i = 0; i < count; i++) {
      const code = text.charCodeAt(i);
      if (code >= WIDE) {
        bytes[at++] = WIDE;
        bytes[at++] = code >> 8;
      }
      bytes[at++] = code;
    }
    bytes[at] = last;
    this.length = at + 1;
  }

  private grow(more: number): void {
    const larger = new Uint8Array(2 * (this.bytes.length + more));
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
