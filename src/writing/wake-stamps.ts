import type { MemberRecord } from '../model/log.js';
import type { MemberId } from '../model/version.js';
import { hasStamps, readStamps } from '../persistence/log/stamps.js';
import { LogWriter } from '../persistence/log/write-log.js';
import { NEVER } from '../processing/plan.js';
import type { Snapshots } from '../processing/snapshots.js';
import { woken } from '../processing/stamps.js';
import type { Instant } from '../time/time.js';
import type { Workspace } from './workspace.js';

/** Gives records what their stamps stand for, from a time on, and logs it. It gives the same records. */
export type StampWaker = (records: MemberRecord[], since: (place: number) => Instant) => Promise<MemberRecord[]>;

/**
 * For every write that says something of members, or takes it back. `snapshots` are those that stand before it.
 * Stamps for `until` or later are left asleep.
 */
export function stampWaker(
  { transaction, dimension, layout }: Workspace,
  snapshots: Snapshots,
  until: Instant = NEVER,
): StampWaker {
  const stamping = snapshots.of(undefined);
  const latest = stamping.reduce((time, { asOf }) => (asOf > time ? asOf : time), '');
  let exist: Promise<boolean> | undefined;
  return async (records, since) => {
    if (latest === '' || (exist && !(await exist))) return records;
    const reaching = records.map((record, i) => ({ record, time: since(i) })).filter(({ time }) => time <= latest);
    if (reaching.length === 0 || !(await (exist ??= hasStamps(transaction, dimension)))) return records;

    const wanted = reaching.map(({ record, time }): [MemberId, Instant] => [record.member, time]);
    const stamps = await readStamps(transaction, dimension, wanted, stamping);
    const log = new LogWriter(layout);
    reaching.forEach(({ record }, i) => {
      const entries = woken(
        record,
        stamps[i]!.filter(({ time }) => time < until),
      );
      for (const entry of entries) log.add(record.member, record.key, entry);
      record.entries = record.entries.concat(entries);
    });
    await log.flush(transaction);
    return records;
  };
}
