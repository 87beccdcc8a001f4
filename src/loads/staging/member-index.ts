import { wordHex } from '../../domain/listing-hash.js';
import type { MemberId } from '../../domain/version.js';

const ID_WORDS = 4;
const PAGE_BITS = 10;
const PAGE_MASK = 2 ** PAGE_BITS - 1;

/**
 * Numbers members in the order in which they are added, and keeps a few 32-bit words for each. Ten million take
 * 390 MB here, and a `Map` would take several times that.
 */
export class MemberIndex {
  size = 0;
  private readonly pages: Int32Array[] = [];
  /** Open addressing on an id's first word. Each holds a slot plus one. */
  private table = new Int32Array(256);
  private readonly stride: number;

  constructor(words: number) {
    this.stride = ID_WORDS + words;
  }

  /** The member's slot. One that is new gets `size`, which then grows. */
  add(member: MemberId): number {
    return this.addWords(wordAt(member, 0), wordAt(member, 8), wordAt(member, 16), wordAt(member, 24));
  }

  addWords(a: number, b: number, c: number, d: number): number {
    const { table, pages, stride } = this;
    const mask = table.length - 1;
    let place = a & mask;
    for (let held; (held = table[place]!) !== 0; place = (place + 1) & mask) {
      const page = pages[(held - 1) >>> PAGE_BITS]!;
      const at = ((held - 1) & PAGE_MASK) * stride;
      if (page[at] === a && page[at + 1] === b && page[at + 2] === c && page[at + 3] === d) return held - 1;
    }
    const slot = this.size++;
    const page = (pages[slot >>> PAGE_BITS] ??= new Int32Array(stride << PAGE_BITS));
    const at = (slot & PAGE_MASK) * stride;
    page[at] = a;
    page[at + 1] = b;
    page[at + 2] = c;
    page[at + 3] = d;
    table[place] = slot + 1;
    if (this.size > table.length * 0.625) this.grow();
    return slot;
  }

  memberAt(slot: number): MemberId {
    const word = (place: number) => wordHex(this.get(slot, place - ID_WORDS));
    return word(0) + word(1) + word(2) + word(3);
  }

  get(slot: number, word: number): number {
    return this.pages[slot >>> PAGE_BITS]![(slot & PAGE_MASK) * this.stride + ID_WORDS + word]!;
  }

  set(slot: number, word: number, value: number): void {
    this.pages[slot >>> PAGE_BITS]![(slot & PAGE_MASK) * this.stride + ID_WORDS + word] = value;
  }

  private grow(): void {
    const table = new Int32Array(this.table.length * (this.size < 2 ** 20 ? 4 : 2));
    const mask = table.length - 1;
    for (let slot = 0; slot < this.size; slot++) {
      let place = this.get(slot, -ID_WORDS) & mask;
      while (table[place] !== 0) place = (place + 1) & mask;
      table[place] = slot + 1;
    }
    this.table = table;
  }
}

function wordAt(hex: string, start: number): number {
  let word = 0;
  for (let at = start; at < start + 8; at++) {
    const code = hex.charCodeAt(at);
    word = (word << 4) | ((code & 15) + (code >> 6) * 9);
  }
  return word;
}
