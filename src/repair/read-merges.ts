import type { Dimension } from '../model/definition.js';
import { invalidRequest } from '../model/errors.js';
import { memberId } from '../model/member-id.js';
import type { Merge } from '../model/merge.js';
import type { BusinessKey } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import type { BatchRecord } from '../persistence/catalogue/batch-rows.js';
import { boundOf } from '../time/time.js';
import { ValueFault } from '../values/cells.js';
import { keyReader, timeReader } from '../values/request-values.js';
import { TimeRange } from '../values/time-range.js';

/** As a caller sent it. */
export interface SentMerge {
  key: unknown;
  into: unknown;
  at?: unknown;
  rename?: boolean | null | undefined;
}

/** Reads a batch's merges, and the keys that they name, or refuses them all. */
export function readSentMerges(
  { definition, salt }: Dimension,
  sent: readonly SentMerge[],
  { id, acceptedAt }: BatchRecord,
) {
  const [readKey, readTime] = [keyReader(definition), timeReader(definition)];
  const times = new TimeRange(definition.history, acceptedAt);
  const keys = new Map<MemberId, BusinessKey>();
  const merges = sent.map(({ at, rename, ...named }, n): Merge => {
    const refusal = (property: string, problem: string, hint: string) =>
      invalidRequest(`merges[${n}].${property}: ${problem}`, `Nothing was changed. ${hint}`);
    const [member, into] = (['key', 'into'] as const).map((side) => {
      const key = readKey(named[side]);
      if (key === null || key instanceof ValueFault)
        throw refusal(side, key?.message ?? 'The key is empty.', "Send the key as the dimension's rows have it.");
      const member = memberId(salt, key);
      keys.set(member, key);
      return member;
    }) as [MemberId, MemberId];

    const time = at == null ? null : readTime(at);
    const fault = typeof time === 'string' ? times.faultOf(time) : time;
    if (fault) throw refusal('at', fault.message, 'Give `at` as 2024-03-01 or 2024-03-01T12:30:00Z.');
    if (rename && time === null)
      throw refusal('at', 'A rename needs a time.', 'Give the time from which the new key holds.');
    const bound = typeof time === 'string' ? boundOf(time, definition.history) : definition.history.startOfTime;
    return { member, into, at: bound, rename: rename ?? false, batch: id, n };
  });
  return { merges, keys };
}
