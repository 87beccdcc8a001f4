/// <reference lib="es2024.arraybuffer" />
import { setImmediate as breathe } from 'node:timers/promises';
import { BUDGET_BYTES, reserve, type IndexAccount } from './index-budget.js';

/** Where a record's end and key are; its start comes first. */
const END = 8;
const KEY = 16;
/** How many steps are taken before other requests get a turn. */
const STEPS_AT_ONCE = 2 ** 16;

/**
 * Packed versions, found by key and time. The records stay as they came, in one buffer outside the heap, and a hash
 * of the key leads to a sorted bucket of their addresses. It may hold any part of a table, since it answers only
 * where a version covers the time.
 */
export class VersionIndex {
  /** Unlike any other buffer, a resizable one gives its memory back at once. */
  private readonly memory = new ArrayBuffer(0, { maxByteLength: BUDGET_BYTES });
  private bytes = Buffer.alloc(0);
  private view: DataView = new DataView(this.memory);
  /** Bucket `b` has the addresses from `starts[b]` up to `starts[b + 1]`. */
  private starts = new Uint32Array(2);
  private addresses = new Uint32Array(0);
  private probe = Buffer.alloc(256);

  /** Takes in pages until they or the budget run out. `versions` is how many there may be. */
  async fill(pages: AsyncIterable<string>, versions: number, account: IndexAccount): Promise<void> {
    for await (const page of pages) {
      const size = page.length / 2;
      if (!reserve(account, size)) break;
      const end = this.memory.byteLength;
      this.memory.resize(end + size);
      Buffer.from(this.memory, end, size).write(page, 'hex');
    }
    this.bytes = Buffer.from(this.memory, 0, this.memory.byteLength);
    this.view = new DataView(this.memory, 0, this.memory.byteLength);
    await this.fillBuckets(Math.max(1, Math.min(versions, Math.ceil(this.bytes.length / KEY))));
    await this.sortBuckets();
  }

  release(): void {
    this.memory.resize(0);
  }

  /** The text that follows the key in the record that covers the time, in microseconds from 2000-01-01. */
  find(key: string, time: number): string | undefined {
    // A double holds every microsecond for only 285 years each way. Bounds beyond that still compare rightly.
    if (!Number.isSafeInteger(time)) return undefined;
    const { bytes, addresses, starts } = this;
    const length = this.setProbe(key);
    const bucket = hashKey(this.probe, 0) % (starts.length - 1);
    let found = -1;
    for (let low = starts[bucket]!, high = starts[bucket + 1]!; low < high;) {
      const middle = (low + high) >>> 1;
      const address = addresses[middle]!;
      const order = compareKeys(bytes, address + KEY, this.probe, 0);
      if (order > 0 || (order === 0 && this.time(address) > time)) high = middle;
      else {
        low = middle + 1;
        if (order === 0) found = address;
      }
    }
    if (found < 0 || this.time(found + END) <= time) return undefined;
    const answer = found + KEY + length + 1;
    return bytes.toString('utf8', answer, endOfText(bytes, answer));
  }

  private time(at: number): number {
    return this.view.getInt32(at) * 2 ** 32 + this.view.getUint32(at + 4);
  }

  /** Writes the key and a NUL, and gives the key's length in bytes. */
  private setProbe(key: string): number {
    if (key.length * 3 >= this.probe.length) this.probe = Buffer.alloc(key.length * 3 + 1);
    const { probe } = this;
    let length = 0;
    // For a short ASCII key, this loop is several times quicker than the native call.
    while (length < key.length && key.charCodeAt(length) < 0x80) probe[length] = key.charCodeAt(length++);
    if (length < key.length) length = probe.write(key);
    probe[length] = 0;
    return length;
  }

  /** A counting sort: one pass sizes the buckets, and a second fills each from its end. */
  private async fillBuckets(buckets: number): Promise<void> {
    const starts = new Uint32Array(buckets + 1);
    await this.eachRecord((_, hash) => starts[hash % buckets]!++);
    for (let bucket = 1; bucket <= buckets; bucket++) starts[bucket]! += starts[bucket - 1]!;
    const addresses = new Uint32Array(starts[buckets]!);
    await this.eachRecord((address, hash) => (addresses[--starts[hash % buckets]!] = address));
    this.starts = starts;
    this.addresses = addresses;
  }

  private async eachRecord(visit: (address: number, hash: number) => void): Promise<void> {
    const { bytes } = this;
    const visitFrom = (address: number) => {
      for (let step = 0; step < STEPS_AT_ONCE && address < bytes.length; step++) {
        visit(address, hashKey(bytes, address + KEY));
        address = endOfText(bytes, endOfText(bytes, address + KEY) + 1) + 1;
      }
      return address;
    };
    for (let address = 0; address < bytes.length; address = visitFrom(address)) await breathe();
  }

  private async sortBuckets(): Promise<void> {
    const { bytes, addresses, starts } = this;
    const compare = (a: number, b: number) =>
      compareKeys(bytes, a + KEY, bytes, b + KEY) || this.time(a) - this.time(b);
    for (let bucket = 0; bucket < starts.length - 1; bucket++) {
      const start = starts[bucket]!;
      const end = starts[bucket + 1]!;
      if (end - start > 8) addresses.subarray(start, end).sort(compare);
      else insertionSort(addresses, start, end, compare);
      if (bucket % STEPS_AT_ONCE === 0) await breathe();
    }
  }
}

/** Most buckets have a few addresses, for which the native sort is slow to start. */
function insertionSort(items: Uint32Array, start: number, end: number, compare: (a: number, b: number) => number) {
  for (let next = start + 1; next < end; next++) {
    const item = items[next]!;
    let place = next;
    for (; place > start && compare(items[place - 1]!, item) > 0; place--) items[place] = items[place - 1]!;
    items[place] = item;
  }
}

function endOfText(bytes: Uint8Array, at: number): number {
  while (bytes[at]) at++;
  return at;
}

/** FNV-1a. Keys that collide cost only a longer binary search. */
function hashKey(bytes: Uint8Array, at: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let byte = bytes[at]; byte; byte = bytes[++at]) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 1;
}

function compareKeys(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  for (; a[i] && a[i] === b[j]; i++) j++;
  return a[i]! - b[j]!;
}
