import { DimkeeperError } from '../model/errors.js';
import type { MemberRecord } from '../model/log.js';
import type { Span } from '../model/version.js';

/**
 * Throws unless each of the member's versions has an interval that its log gives. A write works from the log, so it
 * would retire any other version, or move it, in silence.
 */
export function checkExplained({ versions }: MemberRecord, logged: readonly Span[]): void {
  let next = 0;
  for (const { from, to, retired, surrogateKey } of versions) {
    if (retired) continue;
    while (next < logged.length && logged[next]!.from < from) next++;
    if (logged[next]?.from === from && logged[next]!.to === to) continue;
    throw new DimkeeperError('unexplained_history', {
      detail: `No standing batch gives the version with the surrogate key ${surrogateKey}. The table was edited by hand, or restored without its whole log.`,
      hint: 'Nothing was changed. Run verify, which lists such versions. Undo the edit, or keep the table and its keys: export it with raw=true, and import that into a new dimension.',
    });
  }
}
