import type { MemberRecord } from '../../domain/log.js';

/** About how many stored rows are in memory at once. */
const CHUNK_ROWS = 5000;
const FIRST_CHUNK = 500;
const MOST_MEMBERS = 2000;

export interface Chunk {
  records: MemberRecord[];
}

/**
 * Reads members a chunk at a time, and each chunk while the one before it is worked on. Chunks shrink where histories
 * are long. `read` is given the places from `from` up to, but without, `to`.
 */
export async function* inChunks<C extends Chunk>(count: number, read: (from: number, to: number) => Promise<C>) {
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
      const chunk = await next;
      const rows = chunk.records.reduce((sum, { entries, versions }) => sum + 1 + entries.length + versions.length, 0);
      size = Math.min(MOST_MEMBERS, Math.ceil((chunk.records.length * CHUNK_ROWS) / rows));
      next = start();
      yield chunk;
    }
  } finally {
    // No statement of it may follow the caller's rollback.
    await next?.catch(() => undefined);
  }
}

export const fitsOneChunk = (count: number): boolean => count <= FIRST_CHUNK;
