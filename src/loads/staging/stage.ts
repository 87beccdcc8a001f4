import { Spill } from '../../files/spill.js';
import { OUTCOMES, type Outcome } from '../../model/batch.js';
import type { Dimension } from '../../model/definition.js';
import { ListingHash } from '../../model/listing-hash.js';
import { memberId } from '../../model/member-id.js';
import type { InputRow, Print } from '../../model/rows.js';
import type { MemberId } from '../../model/version.js';
import { UNHASHED } from '../../persistence/log/affected.js';
import { readEntryText, writeEntryText } from '../../persistence/log/log-text.js';
import { ByteWriter } from '../../persistence/sql/byte-writer.js';
import type { Admitted, Sent } from '../../processing/admit.js';
import { MARK } from '../../processing/shortcut.js';
import { mayBeRestamped } from '../../processing/stamps.js';
import type { Instant } from '../../time/time.js';
import { HIGH, LOW, RESTAMPABLE, TIME_LOW, writePrint } from '../memo/memo-entries.js';
import { MemberIndex } from './member-index.js';

// A member's words: the hash of its row, where its last row is, and its marks. From `HIGH` on, those of its memo entry.
const [HASH_HIGH, HASH_LOW, LAST_ROW, MARKS] = [0, 1, 2, 3];

/** A member's outcome is kept above its marks. */
const OUTCOME_SHIFT = 10;
/** Further marks: its row has a print; it must be folded again even if the next snapshot repeats it. */
const [PRINTED, UNFIT] = [256, 512];

// A row in the spill: its text's length, its number, its line, where the member's row before it is, and its text.
const HEADER_BYTES = 16;
/** Rows start at multiples of this, so that a word can address 64 GiB. Address 0 is no row. */
const ALIGNMENT = 16;
const MEMORY_BYTES = 8 * 2 ** 20;

/** A batch's rows by member, outside the heap. Members have slots, in the order of the input. */
export class Stage {
  /** How many members a snapshot repeats in rows that were not read. They have no slot. */
  recognised = 0;
  /** The numbers of the rows that were left out, in order. */
  readonly ignored: number[] = [];
  readonly index: MemberIndex;
  private readonly entry: Int32Array;
  private readonly spill = new Spill(MEMORY_BYTES);
  private readonly out = new ByteWriter();
  /** By row number, the slot of the member whose deletion the row implies. */
  private readonly oldKeys = new Map<number, number>();
  private readonly hash: ListingHash;

  /** `memoWords` is the length of a memo's entries, where the batch takes prints. */
  constructor(
    private readonly dimension: Dimension,
    memoWords = HIGH,
  ) {
    this.index = new MemberIndex(memoWords);
    this.entry = new Int32Array(memoWords);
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
    if (row.print) this.keepPrint(slot, row.print);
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

  /** Takes in a memo's entry that no row repeats. With `compares`, the memo is of the snapshot to compare with. */
  addListed(entry: Int32Array, compares: boolean): void {
    const slot = this.index.addWords(entry[0]!, entry[1]!, entry[2]!, entry[3]!);
    const [high, low] = [entry[HIGH]!, entry[LOW]!];
    if (compares) this.compare(slot, high, high === 0 && low === 0 ? UNHASHED : low);
  }

  /** Takes in a page of `packedListings`. With `onlyStaged`, the others are known to be repeated. */
  compareWith(page: Buffer, onlyStaged: boolean): void {
    const { index } = this;
    const view = new DataView(page.buffer, page.byteOffset, page.length);
    for (let at = 0; at < page.length; at += 24) {
      const [a, b, c, d] = [view.getInt32(at), view.getInt32(at + 4), view.getInt32(at + 8), view.getInt32(at + 12)];
      const slot = onlyStaged ? index.find(a, b, c, d) : index.addWords(a, b, c, d);
      if (slot >= 0) this.compare(slot, view.getInt32(at + 16), view.getInt32(at + 20));
    }
  }

  /** Tells the next snapshot what folding the member showed. */
  remember(slot: number, { plan: { record }, screened: { accepted }, watched }: Admitted, asOf: Instant): void {
    const { index, entry } = this;
    if (accepted.length !== 1 || watched || record.erased) this.mark(slot, UNFIT);
    else if (entry.length > TIME_LOW && this.marksOf(slot) & PRINTED && mayBeRestamped(accepted[0]!, asOf, record.seal))
      index.set(slot, TIME_LOW, index.get(slot, TIME_LOW) | RESTAMPABLE);
  }

  /** Fills in the member's entry for the memo. False where the snapshot leaves it out. */
  writeMemoEntry(slot: number, entry: Int32Array): boolean {
    const { index } = this;
    const marks = this.marksOf(slot);
    if (!(marks & MARK.named)) return false;
    index.copyId(slot, entry.fill(0));
    if (marks & (MARK.irregular | UNFIT)) return true;
    if (marks & PRINTED) for (let word = HIGH; word < entry.length; word++) entry[word] = index.get(slot, word);
    else entry.set([index.get(slot, HASH_HIGH), index.get(slot, HASH_LOW)], HIGH);
    return true;
  }

  /** The batch may change the member, whatever it says of it. */
  addAffected = (member: MemberId): void => this.mark(this.index.add(member), MARK.affected);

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
    // A row that was first taken for a repeat is added last.
    rows.reverse().sort((a, b) => a.row - b.row);
    return { rows, named: (this.marksOf(slot) & MARK.named) !== 0 };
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

  private keepPrint(slot: number, print: Print): void {
    const { index, entry } = this;
    writePrint(entry, print, false);
    for (let word = HIGH; word < entry.length; word++) index.set(slot, word, entry[word]!);
    this.mark(slot, PRINTED);
  }

  /** With the hash that the snapshot to compare with has for the member. A later one replaces an earlier one. */
  private compare(slot: number, high: number, low: number): void {
    const { index } = this;
    const unhashed = high === 0 && low === UNHASHED ? MARK.wasUnhashed : 0;
    const listed = high !== 0 || low !== 0 ? MARK.wasListed : 0;
    const same = high === index.get(slot, HASH_HIGH) && low === index.get(slot, HASH_LOW) ? MARK.sameHash : 0;
    const own = index.get(slot, MARKS) & ~(MARK.wasListed | MARK.wasUnhashed | MARK.sameHash);
    index.set(slot, MARKS, own | listed | unhashed | same);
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
