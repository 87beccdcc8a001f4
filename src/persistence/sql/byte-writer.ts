const [QUOTE, BACKSLASH] = [0x22, 0x5c];

/** Builds what is sent to the database byte by byte. Joining and encoding strings takes nearly three times as long. */
export class ByteWriter {
  bytes = Buffer.allocUnsafeSlow(1024);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** A copy of what was written, after which it starts again. */
  take(): Buffer {
    const taken = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return taken;
  }

  /** Moves past so many bytes, and gives the place of the first. `bytes` and `view` may be new afterwards. */
  skip(count: number): number {
    this.ensure(count);
    return (this.length += count) - count;
  }

  byte(code: number): void {
    this.ensure(1);
    this.bytes[this.length++] = code;
  }

  text(text: string): void {
    this.ensure(text.length * 3);
    const end = plainUtf8(text, this.bytes, this.length);
    this.length = end >= 0 ? end : this.length + this.bytes.write(text, this.length);
  }

  /** As `JSON.stringify` writes it. */
  jsonValue(value: string | null): void {
    if (value === null) return this.text('null');
    this.ensure(value.length * 3 + 2);
    const end = plainUtf8(value, this.bytes, this.length + 1);
    if (end < 0) return this.text(JSON.stringify(value));
    this.bytes[this.length] = this.bytes[end] = QUOTE;
    this.length = end + 1;
  }

  private ensure(count: number): void {
    if (this.length + count > this.bytes.length) this.grow(this.length + count);
  }

  private grow(needed: number): void {
    const larger = Buffer.allocUnsafeSlow(Math.max(this.bytes.length * 2, needed));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

/** Writes a short text that JSON need not escape, and gives its end. Any other gives -1, and is left to native code. */
function plainUtf8(text: string, bytes: Uint8Array, at: number): number {
  const count = text.length;
  if (count > 200) return -1;
  for (let i = 0; i < count; i++) {
    const code = text.charCodeAt(i);
    if (code < 0x80) {
      if (code < 0x20 || code === QUOTE || code === BACKSLASH) return -1;
      bytes[at++] = code;
    } else if (code < 0x800) {
      bytes[at++] = 0xc0 | (code >> 6);
      bytes[at++] = 0x80 | (code & 63);
    } else if (code < 0xd800) {
      bytes[at++] = 0xe0 | (code >> 12);
      bytes[at++] = 0x80 | ((code >> 6) & 63);
      bytes[at++] = 0x80 | (code & 63);
    } else return -1;
  }
  return at;
}
