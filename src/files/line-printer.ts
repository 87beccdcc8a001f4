import { ListingHash } from '../model/listing-hash.js';
import type { Print } from '../model/rows.js';

/** Takes the prints of a text's lines, so that one which is known need not even be split. */
export class LinePrinter {
  private readonly hash: ListingHash;
  private bytes = Buffer.allocUnsafeSlow(0);
  private view = new DataView(this.bytes.buffer);
  /** Undefined where it is ASCII, so that `bytes` has each character at its own place. */
  private text: string | undefined;

  /** `knows` says whether a line was a whole row, of several values, in a file that was read alike. */
  constructor(
    key: string,
    readonly knows: (print: Print) => boolean = () => false,
  ) {
    this.hash = new ListingHash(key);
  }

  begin(text: string): void {
    if (3 * text.length > this.bytes.length) {
      this.bytes = Buffer.allocUnsafeSlow(4 * text.length);
      this.view = new DataView(this.bytes.buffer);
    }
    this.text = this.bytes.write(text) === text.length ? undefined : text;
  }

  /** Of a part of the text that was begun last, as UTF-8. */
  printOf(start: number, end: number): Print {
    const { hash, text, view } = this;
    if (text === undefined) hash.take(view, start, end);
    else hash.take(view, 0, this.bytes.write(text.slice(start, end)));
    return { high: hash.high, low: hash.low, timeHigh: 0, timeLow: 0, position: -1 };
  }
}
