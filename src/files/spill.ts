import { closeSync, readSync, writeSync } from 'node:fs';
import { openScratchDescriptor, rethrowDiskError } from './scratch-file.js';

/** A read of the file takes this much, since the next record is usually close by. */
const READ_BYTES = 2 ** 13;
const PIECE_BYTES = 2 ** 20;

/** Bytes that are written once and read back: in memory up to a budget, and the rest in a private temporary file. */
export class Spill {
  size = 0;
  private readonly held: { start: number; bytes: Buffer }[] = [];
  private heldBytes = 0;
  private window = { start: 0, bytes: Buffer.alloc(0) };

  /** It takes over `fd`, a scratch file, where it is given one. */
  constructor(
    private readonly memoryBytes = 8 * 2 ** 20,
    private fd?: number,
  ) {}

  /** A piece of bytes is kept as it is, so it must not change afterwards. */
  append(piece: string | Uint8Array): void {
    const bytes =
      typeof piece === 'string' ? Buffer.from(piece) : Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    if (this.size + bytes.length <= this.memoryBytes) {
      this.held.push({ start: this.size, bytes });
      this.heldBytes += bytes.length;
    } else this.writeFile(bytes);
    this.size += bytes.length;
  }

  /** Bytes that were appended in one piece. */
  read(start: number, length: number): Buffer {
    let source = start < this.heldBytes ? this.heldAt(start) : this.window;
    if (start < source.start || start + length > source.start + source.bytes.length) {
      source = this.window = {
        start,
        bytes: this.readFile(start, Math.min(Math.max(length, READ_BYTES), this.size - start)),
      };
    }
    return source.bytes.subarray(start - source.start, start - source.start + length);
  }

  *pieces(): Generator<Buffer> {
    for (const { bytes } of this.held) yield bytes;
    for (let at = this.heldBytes; at < this.size; at += PIECE_BYTES)
      yield this.readFile(at, Math.min(PIECE_BYTES, this.size - at));
  }

  /** A second call does nothing. */
  close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
    this.held.length = 0;
  }

  private writeFile(bytes: Buffer): void {
    try {
      this.fd ??= openScratchDescriptor();
      for (let done = 0; done < bytes.length;) {
        done += writeSync(this.fd, bytes, done, bytes.length - done, this.size - this.heldBytes + done);
      }
    } catch (error) {
      rethrowDiskError(error);
    }
  }

  private readFile(start: number, length: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(this.fd!, bytes, 0, length, start - this.heldBytes) < length)
      throw new Error('A temporary file is cut short.');
    return bytes;
  }

  private heldAt(offset: number): { start: number; bytes: Buffer } {
    let low = 0;
    for (let high = this.held.length - 1; low < high;) {
      const middle = (low + high + 1) >>> 1;
      if (this.held[middle]!.start <= offset) low = middle;
      else high = middle - 1;
    }
    return this.held[low]!;
  }
}
