import { closeSync, readSync, writeSync } from 'node:fs';
import { openScratchDescriptor, rethrowDiskError } from './scratch-file.js';

const BLOCK_BYTES = 2 ** 20;
/** A read of the file takes this much, since the next record is usually close by. */
const READ_BYTES = 2 ** 13;

interface Block {
  start: number;
  /** Null once it is in the file. */
  bytes: Buffer | null;
  length: number;
}

/** Bytes that are written once and read back: in memory up to a budget, and the rest in a private temporary file. */
export class Spill {
  size = 0;
  private readonly blocks: Block[] = [];
  private fd: number | undefined;
  private window = { start: 0, bytes: Buffer.alloc(0) };

  constructor(private readonly memoryBytes = 8 * BLOCK_BYTES) {}

  /** Room for up to `length` bytes in one piece. `advance` says how many were written. */
  reserve(length: number): { bytes: Buffer; at: number } {
    let block = this.blocks.at(-1);
    if (!block || block.length + length > block.bytes!.length) {
      const reusable = block && this.size > this.memoryBytes ? this.evict(block) : undefined;
      // Most bodies are small, so blocks start small.
      const wanted = Math.max(length, Math.min(BLOCK_BYTES, this.size + 2 ** 14));
      const bytes = reusable && reusable.length >= wanted ? reusable : Buffer.allocUnsafeSlow(wanted);
      this.blocks.push((block = { start: this.size, bytes, length: 0 }));
    }
    return { bytes: block.bytes!, at: block.length };
  }

  advance(length: number): void {
    this.blocks.at(-1)!.length += length;
    this.size += length;
  }

  append(piece: string | Uint8Array): void {
    const { bytes, at } = this.reserve(Buffer.byteLength(piece));
    this.advance(typeof piece === 'string' ? bytes.write(piece, at) : Buffer.from(piece).copy(bytes, at));
  }

  /** Bytes that were written in one piece. They are valid until the next read. */
  read(start: number, length: number): Buffer {
    const block = this.blockAt(start);
    if (block.bytes) return block.bytes.subarray(start - block.start, start - block.start + length);
    if (start < this.window.start || start + length > this.window.start + this.window.bytes.length) {
      const size = Math.min(Math.max(length, READ_BYTES), block.start + block.length - start);
      this.window = { start, bytes: this.readFile(start, size) };
    }
    return this.window.bytes.subarray(start - this.window.start, start - this.window.start + length);
  }

  *pieces(): Generator<Buffer> {
    for (const { start, bytes, length } of this.blocks) yield bytes?.subarray(0, length) ?? this.readFile(start, length);
  }

  /** A second call does nothing. */
  close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
    this.blocks.length = 0;
  }

  private evict(block: Block): Buffer {
    const bytes = block.bytes!;
    try {
      this.fd ??= openScratchDescriptor();
      for (let done = 0; done < block.length; ) {
        done += writeSync(this.fd, bytes, done, block.length - done, block.start + done);
      }
    } catch (error) {
      rethrowDiskError(error);
    }
    block.bytes = null;
    return bytes;
  }

  private readFile(start: number, length: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(this.fd!, bytes, 0, length, start) < length) throw new Error('A temporary file is cut short.');
    return bytes;
  }

  private blockAt(offset: number): Block {
    let low = 0;
    for (let high = this.blocks.length - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      if (this.blocks[middle]!.start <= offset) low = middle;
      else high = middle - 1;
    }
    return this.blocks[low]!;
  }
}
