import { Spill } from '../../files/spill.js';
import { OUTCOMES, type Outcome } from '../../model/batch.js';
import type { Dimension } from '../../model/definition.js';
import { ListingHash } from '../../model/listing-hash.js';
import { memberId } from '../../model/member-id.js';
import type { InputRow } from '../../model/rows.js';
import type { MemberId } from '../../model/version.js';
import { UNHASHED } from '../../persistence/log/affected.js';
import { readEntryText, writeEntryText } from '../../persistence/log/log-text.js';
import { ByteWriter } from '../../persistence/sql/byte-writer.js';
import type { Sent } from '../../processing/admit.js';
import { MARK } from '../../processing/shortcut.js';
import { MemberIndex } from './member-index.js';

// A member's words: the hash of its row, where its last row is, and its marks.
const [HASH_HIGH, HASH_LOW, LAST_ROW, MARKS] = [0, 1, 2, 3];

/** A member's outcome is kept above its marks. */
const OUTCOME_SHIFT = 8;

// A row in the spill: its text's length, its number, its line, where the member's row before it is, and its text.
const HEADER_BYTES = 16;
/** Rows start at multiples of this, so that a word can address 64 GiB. Address 0 is no row. */
const ALIGNMENT = 16;
const MEMORY_BYTES = 8 * 2 ** 20;

/** A batch's rows by member, outside the heap. Members have slots, in the order of the input. */
export class Stage {
  /** The numbers of the rows that were left out, in order. */
  readonly ignored: number[] = [];
  private readonly index = new MemberIndex(4);
  private readonly spill = new Spill(MEMORY_BYTES);
  private readonly out = new ByteWriter();
  /** By row number, the slot of the member whose deletion the row implies. */
  private readonly oldKeys = new Map<number, number>();
  private readonly hash: ListingHash;

  constructor(private readonly dimension: Dimension) {
    this.hash = new ListingHash(dimension.salt);
  }

  get size(): number {
    return this.index.size;
  }

  add(row: InputRow): void {
    const { index, out, hash } = this;
    const slot = index.add(memberId(this.dimension.salt, row.key));
    if (row.implied) this.oldKeys.set(row.row, slot);
    const at = out.skip(HEADER_BYTES);
    writeEntryText(out, row.key, [row]);
    const length = out.length - at - HEADER_BYTES;
    const { view } = out;
    view.setUint32(at, length);
    view.setUint32(at + 4, row.row);
    view.setUint32(at + 8, row.line ?? 0);
    view.setInt32(at + 12, index.get(slot, LAST_ROW));
    hash.take(view, at + HEADER_BYTES, out.length);
    index.set(slot, HASH_HIGH, hash.high);
    index.set(slot, HASH_LOW, hash.low);
    index.set(slot, LAST_ROW, (this.spill.size + at) / ALIGNMENT + 1);
    const again = this.marksOf(slot) & MARK.named ? MARK.irregular : 0;
    this.mark(slot, MARK.named | again | (row.deleted ? MARK.deletion : 0));
    out.skip(at + sizeOf(length) - out.length);
  }

  /** Rows can be read back once this has followed them. */
  flush(): void {
    this.spill.append(this.out.take());
  }

  /** The batch has a row for the member that could not be read. */
  addRejected(member: MemberId): void {
    this.mark(this.index.add(member), MARK.named | MARK.irregular);
  }

  /** Takes in a page of `packedListings`. */
  compareWith(page: Buffer): void {
    const { index } = this;
    const view = new DataView(page.buffer, page.byteOffset, page.length);
    for (let at = 0; at < page.length; at += 24) {
      const slot = index.addWords(
        view.getInt32(at),
        view.getInt32(at + 4),
        view.getInt32(at + 8),
        view.getInt32(at + 12),
      );
      const high = view.getInt32(at + 16);
      const low = view.getInt32(at + 20);
      const unhashed = high === 0 && low === UNHASHED ? MARK.wasUnhashed : 0;
      const listed = high !== 0 || low !== 0 ? MARK.wasListed : 0;
      const same = high === index.get(slot, HASH_HIGH) && low === index.get(slot, HASH_LOW) ? MARK.sameHash : 0;
      // A later entry replaces an earlier one.
      const own = index.get(slot, MARKS) & ~(MARK.wasListed | MARK.wasUnhashed | MARK.sameHash);
      index.set(slot, MARKS, own | listed | unhashed | same);
    }
  }

  /** The batch may change the member, whatever it says of it. */
  addAffected(member: MemberId): void {
    this.mark(this.index.add(member), MARK.affected);
  }

  /** Whether the row speaks of two members: its own, and that of its old key. */
  changesKey = (row: number): boolean => this.oldKeys.has(row);
  marksOf = (slot: number): number => this.index.get(slot, MARKS);
  memberAt = (slot: number): MemberId => this.index.memberAt(slot);

  sent(slot: number): Sent {
    const rows: InputRow[] = [];
    for (let address = this.index.get(slot, LAST_ROW) >>> 0; address !== 0;) {
      const { row, before } = this.readRow((address - 1) * ALIGNMENT);
      if (this.oldKeys.get(row.row) === slot) row.implied = true;
      rows.push(row);
      address = before;
    }
    return { rows: rows.reverse(), named: (this.marksOf(slot) & MARK.named) !== 0 };
  }

  setOutcome(slot: number, outcome: Outcome): void {
    this.mark(slot, (OUTCOMES.indexOf(outcome) + 1) << OUTCOME_SHIFT);
  }

  /** Every row that could be read, in the order of the input, with its member's outcome. */
  *rows(): Generator<{ row: InputRow; member: MemberId; outcome: Outcome }> {
    for (let offset = 0, last = 0; offset < this.spill.size;) {
      const { row, size } = this.readRow(offset);
      offset += size;
      // An implied deletion is no row of the input.
      if (row.row === last) continue;
      last = row.row;
      const member = memberId(this.dimension.salt, row.key);
      const outcome = OUTCOMES[(this.index.get(this.index.add(member), MARKS) >> OUTCOME_SHIFT) - 1] ?? 'unchanged';
      yield { row, member, outcome };
    }
  }

  close(): void {
    this.spill.close();
  }

  private readRow(offset: number): { row: InputRow; before: number; size: number } {
    const header = this.spill.read(offset, HEADER_BYTES);
    const length = header.readUInt32BE(0);
    const [row, line, before] = [header.readUInt32BE(4), header.readUInt32BE(8) || undefined, header.readUInt32BE(12)];
    const text = this.spill.read(offset + HEADER_BYTES, length).toString();
    const { key, rows } = readEntryText(text, this.dimension.definition.attributes.length);
    return { row: Object.assign(rows[0]!, { row, line, key: key! }), before, size: sizeOf(length) };
  }

  private mark(slot: number, marks: number): void {
    this.index.set(slot, MARKS, this.index.get(slot, MARKS) | marks);
  }
}

const sizeOf = (length: number) => Math.ceil((HEADER_BYTES + length) / ALIGNMENT) * ALIGNMENT;
