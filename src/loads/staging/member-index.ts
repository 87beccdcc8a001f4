import { wordAt } from '../../model/member-id.js';
import type { MemberId } from '../../model/version.js';

const ID_WORDS = 4;
const ID_BYTES = Buffer.alloc(4 * ID_WORDS);
const PAGE_BITS = 10;
const PAGE_MASK = 2 ** PAGE_BITS - 1;

/**
 * Numbers members in the order in which they are added, and keeps a few 32-bit words for each. Ten million take
 * 390 MB here, and a `Map` would take several times that.
 */
export class MemberIndex {
  size = 0;
  private readonly pages: Int32Array[] = [];
  /** Open addressing on an id's first word. Each holds a slot plus one, under some bits of the id's second word. */
  private table = new Int32Array(256);
  private readonly stride: number;

  constructor(words: number) {
    this.stride = ID_WORDS + words;
  }

  /** The member's slot. One that is new gets `size`, which then grows. */
  add(member: MemberId): number {
    return this.addWords(wordAt(member, 0), wordAt(member, 8), wordAt(member, 16), wordAt(member, 24));
  }

  /** The member's slot, or -1. */
  find(a: number, b: number, c: number, d: number): number {
    return (this.table[this.placeOf(a, b, c, d)]! & (this.table.length - 1)) - 1;
  }

  addWords(a: number, b: number, c: number, d: number): number {
    const { table, pages, stride } = this;
    const mask = table.length - 1;
    const place = this.placeOf(a, b, c, d);
    if (table[place] !== 0) return (table[place]! & mask) - 1;
    const slot = this.size++;
    const page = (pages[slot >>> PAGE_BITS] ??= new Int32Array(stride << PAGE_BITS));
    const at = (slot & PAGE_MASK) * stride;
    page[at] = a;
    page[at + 1] = b;
    page[at + 2] = c;
    page[at + 3] = d;
    table[place] = (b & ~mask) | (slot + 1);
    if (this.size > table.length * 0.625) this.grow();
    return slot;
  }

  memberAt(slot: number): MemberId {
    for (let word = 0; word < ID_WORDS; word++) ID_BYTES.writeInt32BE(this.get(slot, word - ID_WORDS), 4 * word);
    return ID_BYTES.toString('hex');
  }

  /** Puts the member's id at the start of `words`. */
  copyId(slot: number, words: Int32Array): void {
    for (let word = 0; word < ID_WORDS; word++) words[word] = this.get(slot, word - ID_WORDS);
  }

  get(slot: number, word: number): number {
    return this.pages[slot >>> PAGE_BITS]![(slot & PAGE_MASK) * this.stride + ID_WORDS + word]!;
  }

  set(slot: number, word: number, value: number): void {
    this.pages[slot >>> PAGE_BITS]![(slot & PAGE_MASK) * this.stride + ID_WORDS + word] = value;
  }

  /** Where the member is in the table, or would be. */
  private placeOf(a: number, b: number, c: number, d: number): number {
    const { table, pages, stride } = this;
    const mask = table.length - 1;
    let place = a & mask;
    for (let held; (held = table[place]!) !== 0; place = (place + 1) & mask) {
      // Those bits tell most other members apart, without a look at their pages.
      if (((held ^ b) & ~mask) !== 0) continue;
      const slot = (held & mask) - 1;
      const page = pages[slot >>> PAGE_BITS]!;
      const at = (slot & PAGE_MASK) * stride;
      if (page[at] === a && page[at + 1] === b && page[at + 2] === c && page[at + 3] === d) break;
    }
    return place;
  }

  private grow(): void {
    const table = new Int32Array(this.table.length * (this.size < 2 ** 20 ? 4 : 2));
    const mask = table.length - 1;
    for (let slot = 0; slot < this.size; slot++) {
      let place = this.get(slot, -ID_WORDS) & mask;
      while (table[place] !== 0) place = (place + 1) & mask;
      table[place] = (this.get(slot, 1 - ID_WORDS) & ~mask) | (slot + 1);
    }
    this.table = table;
  }
}
