/**
 * A keyed 64-bit hash of what a snapshot says of a member, on the round function of HalfSipHash. It is compared only
 * with that member's own earlier hash. SHA-256 would cost a quarter of a nightly load. Hashes are stored, so this
 * function is part of the format.
 */
export class ListingHash {
  /** The halves of the last hash. */
  high = 0;
  low = 0;
  private readonly keys: [number, number];

  constructor(salt: string) {
    this.keys = [parseInt(salt.slice(0, 8), 16) | 0, parseInt(salt.slice(8, 16), 16) | 0];
  }

  take(bytes: DataView, start: number, end: number): void {
    let a = this.keys[0];
    let b = this.keys[1] ^ 0xee;
    let c = a ^ 0x6c796765;
    let d = this.keys[1] ^ 0x74656462;
    const words = (end - start) >>> 2;
    // A round for each word, one for the rest with the length, and three to finish each half.
    for (let round = 0, at = start; round <= words + 6; round++, at += 4) {
      let word = 0;
      if (round < words) word = bytes.getInt32(at, true);
      else if (round === words) {
        word = (end - start) << 24;
        for (let i = at; i < end; i++) word |= bytes.getUint8(i) << (8 * (i - at));
      } else if (round === words + 1) c ^= 0xee;
      else if (round === words + 4) {
        this.high = b ^ d;
        b ^= 0xdd;
      }
      d ^= word;
      a = (a + b) | 0;
      b = ((b << 5) | (b >>> 27)) ^ a;
      a = (a << 16) | (a >>> 16);
      c = (c + d) | 0;
      d = ((d << 8) | (d >>> 24)) ^ c;
      a = (a + d) | 0;
      d = ((d << 7) | (d >>> 25)) ^ a;
      c = (c + b) | 0;
      b = ((b << 13) | (b >>> 19)) ^ c;
      c = (c << 16) | (c >>> 16);
      a ^= word;
    }
    this.low = b ^ d;
  }
}
