import { setImmediate as breathe } from 'node:timers/promises';
import type { MemberRecord } from '../model/log.js';

/** About how many stored rows are in memory at once. */
const CHUNK_ROWS = 4000;
const FIRST_CHUNK = 256;
const MOST_MEMBERS = 2000;
/** How many members are folded before the next statement can be sent, and other requests answered. */
export const GROUP_SIZE = 64;

/**
 * Reads members a chunk at a time, and each chunk while the one before it is worked on. Chunks shrink where histories
 * are long. `read` is given the places from `from` up to, but without, `to`.
 */
export async function* inChunks(count: number, read: (from: number, to: number) => Promise<MemberRecord[]>) {
  let [from, size] = [0, FIRST_CHUNK];
  const start = () => {
    const reading = from < count ? read(from, (from = Math.min(count, from + size))) : undefined;
    // A failure is reported when its chunk is due.
    reading?.catch(() => undefined);
    return reading;
  };
  let next = start();
  try {
    while (next) {
      const records = await next;
      const rows = records.reduce((sum, { entries, versions }) => sum + 1 + entries.length + versions.length, 0);
      size = Math.min(MOST_MEMBERS, Math.ceil((records.length * CHUNK_ROWS) / rows));
      next = start();
      yield records;
    }
  } finally {
    // No statement of it may follow the caller's rollback.
    await next?.catch(() => undefined);
  }
}

export async function* inGroups(records: MemberRecord[]): AsyncGenerator<MemberRecord[]> {
  for (let at = 0; at < records.length; at += GROUP_SIZE) {
    if (at > 0) await breathe();
    yield records.slice(at, at + GROUP_SIZE);
  }
}
