import { setImmediate as breathe } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import type { PackedPage } from '../../persistence/table/packed-versions.js';
import { BUDGET_BYTES, reserve, type IndexAccount } from './index-budget.js';

/** Where a record's end and key are; its start comes first. */
const END = 8;
const KEY = 16;
const TIME_BYTES = 8;
const LINE_FEED = 10;
const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** How many steps are taken before other requests get a turn. */
const STEPS_AT_ONCE = 2 ** 16;
const WARMED_AT_ONCE = 2 ** 10;
const CANDIDATES = 4;
/** About where a short record ends. */
const USUAL_END = 36;

/**
 * Packed versions, found by key and time. Each is a record in one buffer outside the heap: its start, its end, and its
 * key and answer with a NUL after each. A hash of the key leads to a sorted bucket of their addresses. It may hold any
 * part of a table, since it answers only where a version covers the time.
 */
export class VersionIndex {
  /** A resizable buffer would grow in place, but Node 20 reads one many times as slowly. */
  private bytes = Buffer.alloc(0);
  private size = 0;
  private view = new DataView(this.bytes.buffer);
  /** Bucket `b` has the addresses from `starts[b]` up to `starts[b + 1]`. */
  private starts = new Uint32Array(2);
  private addresses = new Uint32Array(0);
  private readonly unplaced: { addresses: Uint32Array; buckets: Uint32Array }[] = [];
  /** The keys that are sought and the answers that are found, each with a NUL after it. */
  private probes = Buffer.alloc(0);
  private answers = Buffer.alloc(0);
  private readonly warmth = new Uint8Array(1);

  /** Takes in pages until they or the budget run out. `versions` is how many there may be. */
  async fill(pages: AsyncIterable<PackedPage>, versions: number, account: IndexAccount): Promise<void> {
    this.starts = new Uint32Array(Math.max(1, Math.min(versions, BUDGET_BYTES / 32)) + 1);
    for await (const page of pages) if (!this.takeIn(page, account)) break;
    this.view = new DataView(this.bytes.buffer);
    await this.fillBuckets();
    await this.sortBuckets();
  }

  release(): void {
    free(this.bytes);
    this.bytes = Buffer.alloc(0);
  }

  /** For each key, the answer of the version that covers its time, in microseconds from 2000-01-01, or else ''. */
  find(keys: readonly string[], times: Float64Array): string[] {
    const probes = (this.probes = Buffer.from(`${keys.join('\0')}\0`));
    const places = new Uint32Array(keys.length + 1);
    const buckets = new Uint32Array(keys.length);
    for (let i = 0; i < keys.length; i++) {
      buckets[i] = this.bucketOf(probes, places[i]!);
      places[i + 1] = endOfText(probes, places[i]!) + 1;
    }
    this.warm(this.candidatesIn(buckets));

    let size = 0;
    for (let i = 0; i < keys.length; i++) {
      const found = this.search(buckets[i]!, places[i]!, times[i]!);
      size = found < 0 ? this.copyAnswer(-1, size) : this.copyAnswer(found + KEY + places[i + 1]! - places[i]!, size);
    }
    return this.answers.toString('utf8', 0, size - 1).split('\0');
  }

  /** The first few addresses of each bucket. */
  private candidatesIn(buckets: Uint32Array): Uint32Array {
    const { addresses, starts } = this;
    const firsts = new Uint32Array(buckets.length);
    for (let i = 0; i < buckets.length; i++) firsts[i] = starts[buckets[i]!]!;
    const candidates = new Uint32Array(buckets.length * CANDIDATES);
    let count = 0;
    for (let i = 0; i < buckets.length; i++) {
      const end = Math.min(starts[buckets[i]! + 1]!, firsts[i]! + CANDIDATES);
      for (let at = firsts[i]!; at < end; at++) candidates[count++] = at;
    }
    for (let i = 0; i < count; i++) candidates[i] = addresses[candidates[i]!]!;
    return candidates.subarray(0, count);
  }

  /** The address of the record that covers the time, or -1. */
  private search(bucket: number, probe: number, time: number): number {
    // A double holds every microsecond for only 285 years each way. Bounds beyond that still compare rightly.
    if (!Number.isSafeInteger(time)) return -1;
    const { bytes, addresses, starts, probes } = this;
    let found = -1;
    for (let low = starts[bucket]!, high = starts[bucket + 1]!; low < high;) {
      const middle = (low + high) >>> 1;
      const address = addresses[middle]!;
      const order = compareKeys(bytes, address + KEY, probes, probe);
      if (order > 0 || (order === 0 && this.time(address) > time)) high = middle;
      else {
        low = middle + 1;
        if (order === 0) found = address;
      }
    }
    return found >= 0 && this.time(found + END) > time ? found : -1;
  }

  /** Adds the text at an address, or none for -1, to the `size` bytes of `answers`, and gives their new size. */
  private copyAnswer(from: number, size: number): number {
    const { bytes } = this;
    const end = from < 0 ? from : endOfText(bytes, from);
    if (size + end - from >= this.answers.length)
      this.answers = Buffer.concat([this.answers], 2 * (size + end - from + 1));
    const { answers } = this;
    while (from < end) answers[size++] = bytes[from++]!;
    answers[size] = 0;
    return size + 1;
  }

  private time(at: number): number {
    return this.view.getInt32(at) * 2 ** 32 + this.view.getUint32(at + 4);
  }

  /** FNV-1a. Keys that collide cost only a longer binary search. */
  private bucketOf(bytes: Uint8Array, at: number): number {
    let hash = FNV_BASIS;
    for (let byte = bytes[at]; byte; byte = bytes[++at]) hash = Math.imul(hash ^ byte, FNV_PRIME);
    return (hash >>> 1) % (this.starts.length - 1);
  }

  /** Turns columns into records, and counts them by bucket. False where the budget has no room. */
  private takeIn(page: PackedPage, account: IndexAccount): boolean {
    const [starts, ends] = [Buffer.from(page[0], 'hex'), Buffer.from(page[1], 'hex')];
    const [keys, answers] = [Buffer.from(`${page[2]}\n`), Buffer.from(`${page[3]}\n`)];
    const size = starts.length + ends.length + keys.length + answers.length;
    if (!reserve(account, size)) return false;
    const addresses = new Uint32Array(starts.length / TIME_BYTES);
    const buckets = new Uint32Array(addresses.length);
    const base = this.size;
    const records = this.extend(size, addresses.length);
    for (let i = 0, at = 0, key = 0, answer = 0; i < addresses.length; i++) {
      addresses[i] = base + at;
      for (let byte = 0; byte < TIME_BYTES; byte++) {
        records[at + byte] = starts[i * TIME_BYTES + byte]!;
        records[at + END + byte] = ends[i * TIME_BYTES + byte]!;
      }
      const keyAt = (at += KEY);
      // New memory is zeroed, so each NUL is there already.
      for (let byte = keys[key++]!; byte !== LINE_FEED; byte = keys[key++]!) records[at++] = byte;
      at++;
      for (let byte = answers[answer++]!; byte !== LINE_FEED; byte = answers[answer++]!) records[at++] = byte;
      at++;
      buckets[i] = this.bucketOf(records, keyAt);
    }
    const sizes = this.starts;
    for (let i = 0; i < buckets.length; i++) sizes[buckets[i]!]!++;
    this.unplaced.push({ addresses, buckets });
    return true;
  }

  /** Room for `count` more records. The first page tells how much all will need; what stays untouched costs nothing. */
  private extend(size: number, count: number): Buffer {
    const { bytes, size: base } = this;
    this.size += size;
    if (this.size > bytes.length) {
      const likely = base === 0 ? (size / count) * this.starts.length : this.size;
      this.bytes = Buffer.alloc(Math.max(this.size, Math.min(Math.ceil(likely * 1.5), BUDGET_BYTES)));
      bytes.copy(this.bytes, 0, 0, base);
      free(bytes);
    }
    return this.bytes.subarray(base, this.size);
  }

  /** The second half of a counting sort: each bucket is filled from its end. */
  private async fillBuckets(): Promise<void> {
    const { starts } = this;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket]! += starts[bucket - 1]!;
    const all = (this.addresses = new Uint32Array(starts.at(-1)!));
    for (const { addresses, buckets } of this.unplaced.splice(0)) {
      addresses.forEach((address, i) => (all[--starts[buckets[i]!]!] = address));
      await breathe();
    }
  }

  private async sortBuckets(): Promise<void> {
    const { bytes, addresses, starts } = this;
    const compare = (a: number, b: number) =>
      compareKeys(bytes, a + KEY, bytes, b + KEY) || this.time(a) - this.time(b);
    const sortSome = (first: number, last: number) => {
      this.warm(addresses.subarray(starts[first], starts[last]));
      for (let bucket = first; bucket < last; bucket++) {
        const start = starts[bucket]!;
        const end = starts[bucket + 1]!;
        if (end - start > 8) addresses.subarray(start, end).sort(compare);
        else insertionSort(addresses, start, end, compare);
      }
    };
    for (let bucket = 0; bucket < starts.length - 1; bucket += WARMED_AT_ONCE) {
      sortSome(bucket, Math.min(bucket + WARMED_AT_ONCE, starts.length - 1));
      if (bucket % STEPS_AT_ONCE === 0) await breathe();
    }
  }

  /** Nearly every record is outside the processor's cache. In a loop as short as this, the waits for them overlap. */
  private warm(addresses: Uint32Array): void {
    const { bytes } = this;
    let sum = 0;
    for (let i = 0; i < addresses.length; i++) sum ^= bytes[addresses[i]!]! ^ (bytes[addresses[i]! + USUAL_END] ?? 0);
    // A value that nothing keeps would not be read.
    this.warmth[0] = sum;
  }
}

/** Gives memory back at once, by sending it nowhere. An idle thread might not collect it for minutes. */
function free({ buffer, length }: Buffer<ArrayBuffer>): void {
  if (length === 0) return;
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port2.close();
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

function compareKeys(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  for (; a[i] && a[i] === b[j]; i++) j++;
  return a[i]! - b[j]!;
}
