import { setImmediate as breathe } from 'node:timers/promises';
import type { MemberRecord } from '../model/log.js';
import type { MemberId } from '../model/version.js';
import { allRecords } from '../persistence/log/all-members.js';
import { readMembers } from '../persistence/log/read-members.js';
import type { MemberChange } from '../processing/admit.js';
import type { HistoryWriter } from './history-writer.js';
import type { Workspace } from './workspace.js';

/** About how many stored rows a chunk has. More would live long enough to keep the garbage collector busy. */
const CHUNK_ROWS = 2000;
const CHUNKS_AHEAD = 2;
const FIRST_CHUNK = 256;
const MOST_MEMBERS = 2000;
/** How many members are folded before the next statement can be sent, and other requests answered. */
export const GROUP_SIZE = 64;

/** The members that a write may affect, and what it does to them. */
export interface MemberWork {
  count: number;
  /** Those from `from` up to, but without, `to`. */
  read: (from: number, to: number) => Promise<MemberRecord[]>;
  /** For a few of them, the first of which is at the index `first`. */
  change: (records: MemberRecord[], first: number) => MemberChange[] | Promise<MemberChange[]>;
  /** A statement to send with each chunk. */
  alongside?: () => Promise<unknown>;
}

/** Reads members, has them changed, and writes the difference. */
export async function applyMembers({ report }: Workspace, writer: HistoryWriter, work: MemberWork): Promise<void> {
  let done = 0;
  for await (const chunk of inChunks(work)) {
    for (let at = 0; at < chunk.length; at += GROUP_SIZE) {
      if (at > 0) await breathe();
      await writer.add(await work.change(chunk.slice(at, at + GROUP_SIZE), done + at));
    }
    await writer.flush(Promise.resolve(work.alongside?.()));
    report({ phase: 'applying', rows: (done += chunk.length) });
  }
}

/** As `applyMembers`, for every member in one pass. Those for which `change` gives null are left alone. */
export async function applyToAll(
  { transaction, layout, report }: Workspace,
  writer: HistoryWriter,
  change: (record: MemberRecord) => MemberChange | null,
  prepare?: (records: MemberRecord[]) => Promise<unknown>,
): Promise<void> {
  let done = 0;
  for await (const records of allRecords(transaction, layout)) {
    await prepare?.(records);
    for (let at = 0; at < records.length; at += GROUP_SIZE) {
      if (at > 0) await breathe();
      await writer.add(records.slice(at, at + GROUP_SIZE).flatMap((record) => change(record) ?? []));
    }
    await writer.flush();
    report({ phase: 'applying', rows: (done += records.length) });
  }
}

/** The part of `MemberWork` for members that are read whole. */
export function wholeMembers({ transaction, layout }: Workspace, members: readonly MemberId[]) {
  return {
    count: members.length,
    read: (from: number, to: number) => readMembers(transaction, layout, members.slice(from, to)),
  };
}

/**
 * Reads members a chunk at a time, ahead of the work on them. A read waits behind the writes of earlier chunks, so with
 * only one under way the service and the database would take turns. Chunks shrink where histories are long.
 */
async function* inChunks({ count, read }: MemberWork) {
  let [from, size] = [0, FIRST_CHUNK];
  const ahead: Promise<MemberRecord[]>[] = [];
  const start = () => {
    const reading = read(from, (from = Math.min(count, from + size)));
    // A failure is reported when its chunk is due.
    reading.catch(() => undefined);
    ahead.push(reading);
  };
  try {
    if (count > 0) start();
    while (ahead.length > 0) {
      const records = await ahead.shift()!;
      const rows = records.reduce((sum, { entries, versions }) => sum + 1 + entries.length + versions.length, 0);
      size = Math.min(MOST_MEMBERS, Math.ceil((records.length * CHUNK_ROWS) / rows));
      while (from < count && ahead.length < CHUNKS_AHEAD) start();
      yield records;
    }
  } finally {
    // No statement of theirs may follow the caller's rollback.
    await Promise.allSettled(ahead);
  }
}
