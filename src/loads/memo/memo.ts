// What has become of an entry, unless it is the number of the row that repeats it.
import type { Print } from '../../model/rows.js';
import { readMemoPages, type MemoHead } from '../../persistence/log/memos.js';
import type { Workspace } from '../../writing/workspace.js';
import type { MemberIndex } from '../staging/member-index.js';
import { entryWords, HIGH, LOW } from './memo-entries.js';

const [UNSEEN, DROPPED, BARRED] = [0, -1, -2];

/** What a snapshot listed, by the prints of its rows. An entry's place in it is its position. */
export class Memo {
  readonly size: number;
  private readonly words: Int32Array;
  private readonly fates: Int32Array;
  /** Open addressing on a print's low half. Each holds a position plus one. */
  private table: Int32Array | undefined;
  private expected = 0;

  private constructor(
    readonly head: MemoHead,
    private readonly stride: number,
  ) {
    this.size = head.entries;
    this.words = new Int32Array(this.size * stride);
    this.fates = new Int32Array(this.size);
  }

  /** Undefined where a page is missing, as in a copy that left the cache out. */
  static async read({ transaction, dimension }: Workspace, head: MemoHead, timed: boolean): Promise<Memo | undefined> {
    const memo = new Memo(head, entryWords(timed));
    const all = new Uint8Array(memo.words.buffer);
    let [filled, pages] = [0, 0];
    for await (const { isDrops, bytes } of readMemoPages(transaction, dimension, head)) {
      pages++;
      if (isDrops) for (const position of new Int32Array(Uint8Array.from(bytes).buffer)) memo.fates[position] = DROPPED;
      else all.set(bytes, (filled += bytes.length) - bytes.length);
    }
    return pages === head.pages ? memo : undefined;
  }

  word(position: number, word: number): number {
    return this.words[position * this.stride + word]!;
  }

  /** It shares its words with the memo. */
  entry(position: number): Int32Array {
    return this.words.subarray(position * this.stride, (position + 1) * this.stride);
  }

  /** The member's slot, or -1. */
  slotIn(index: MemberIndex, position: number): number {
    const { words } = this;
    const at = position * this.stride;
    return index.find(words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
  }

  stands(position: number): boolean {
    return this.fates[position] !== DROPPED;
  }

  /** The number of the row that repeats it, or 0. */
  rowOf(position: number): number {
    return Math.max(this.fates[position]!, 0);
  }

  /** No row is taken to repeat it. */
  bar(position: number): void {
    this.fates[position] = BARRED;
  }

  repeat(position: number, row: number): void {
    this.fates[position] = row;
  }

  /** The position of an entry that has this print and is still unseen, or -1. */
  find(print: Print): number {
    const { high, low } = print;
    if (print.position >= 0 && this.fates[print.position] === UNSEEN) return print.position;
    // Most files keep their order, and then no table is needed.
    let position = this.expected;
    if (position >= this.size || !this.has(position, high, low)) {
      const table = (this.table ??= this.index());
      const mask = table.length - 1;
      let place = low & mask;
      while ((position = table[place]! - 1) >= 0 && !this.has(position, high, low)) place = (place + 1) & mask;
    }
    if (position >= 0) this.expected = position + 1;
    return (print.position = position);
  }

  private has(position: number, high: number, low: number): boolean {
    const at = position * this.stride;
    return this.words[at + LOW] === low && this.words[at + HIGH] === high && this.fates[position] === UNSEEN;
  }

  private index(): Int32Array {
    const table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * this.size + 2)));
    const mask = table.length - 1;
    for (let position = 0; position < this.size; position++) {
      const low = this.word(position, LOW);
      if (this.fates[position] !== UNSEEN || (low === 0 && this.word(position, HIGH) === 0)) continue;
      let place = low & mask;
      while (table[place] !== 0) place = (place + 1) & mask;
      table[place] = position + 1;
    }
    return table;
  }
}
