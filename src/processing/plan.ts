// Section 4 of the rules: which key each version keeps.
import type { Outcome } from '../model/batch.js';
import type { MemberRecord } from '../model/log.js';
import { sameValues } from '../model/value.js';
import type { MemberVersion, Span } from '../model/version.js';
import type { Rules } from './rules.js';

/** A member's new history, matched with the rows that the table has. */
export interface Plan {
  record: MemberRecord;
  /** Its versions before, without the retired ones. */
  old: readonly MemberVersion[];
  spans: readonly Span[];
  /** By span, the old version whose key it keeps. Null needs a new key. */
  kept: (MemberVersion | null)[];
  outcome: Outcome;
}

export function planOf(record: MemberRecord, spans: readonly Span[], rules: Rules): Plan {
  const old = record.versions.filter(({ retired }) => !retired);
  return { record, old, spans, kept: pairKeys(old, spans, rules), outcome: outcomeOf(old, spans) };
}

/** Whether a plan that was made from a checkpoint would also change the versions before it, which were not read. */
export function reachesBack({ record, old: [oldFirst], spans: [first], kept }: Plan, rules: Rules): boolean {
  if (!record.checkpoint) return false;
  if (!oldFirst || !first || kept[0] !== oldFirst || first.from !== oldFirst.from) return true;
  const differs = (column: number) => first.values[column] !== oldFirst.values[column];
  return rules.lastEverywhere.some(differs) || rules.firstEverywhere.some(differs);
}

export function endsLive(versions: readonly Span[]): boolean {
  const last = versions.at(-1);
  return last?.to === null && !last.deleted && !last.inferred;
}

function pairKeys(old: readonly MemberVersion[], spans: readonly Span[], rules: Rules): (MemberVersion | null)[] {
  const kept = spans.map((): MemberVersion | null => null);
  if (old.length === 0 || spans.length === 0) return kept;
  const claimed = new Uint8Array(old.length);
  const claim = (span: number, version: number) => {
    kept[span] = old[version]!;
    claimed[version] = 1;
  };
  // A placeholder and the member's first version have one key, whichever replaces the other.
  if (old[0]!.inferred || spans[0]!.inferred) claim(0, 0);

  let first = 0;
  spans.forEach((span, place) => {
    while (first < old.length && (old[first]!.to ?? NEVER) <= span.from) first++;
    for (let i = first; !kept[place] && i < old.length && old[i]!.from < (span.to ?? NEVER); i++) {
      if (!claimed[i] && isSameVersion(old[i]!, span, rules)) claim(place, i);
    }
  });

  let next = 0;
  spans.forEach((span, place) => {
    while (next < old.length && old[next]!.from < span.from) next++;
    if (!kept[place] && old[next]?.from === span.from && !claimed[next]) claim(place, next);
  });
  return kept;
}

/** Sorts after every bound. */
export const NEVER = '~';

function isSameVersion(a: Span, b: Span, { versioned, ownColumn, history }: Rules): boolean {
  if (history.onDelete === 'deletedVersion' && a.deleted !== b.deleted) return false;
  return versioned.every((attribute) => a.values[ownColumn[attribute]!] === b.values[ownColumn[attribute]!]);
}

function outcomeOf(old: readonly Span[], spans: readonly Span[]): Outcome {
  const isReal = ([first]: readonly Span[]) => first !== undefined && !first.inferred;
  if (!isReal(old) && isReal(spans)) return 'new';
  if (endsLive(old) && !endsLive(spans)) return 'deleted';
  const all = (same: (a: Span, b: Span) => boolean) => spans.every((span, i) => same(old[i]!, span));
  if (old.length !== spans.length || !all((a, b) => a.from === b.from && a.to === b.to)) return 'versioned';
  const same = all((a, b) => a.deleted === b.deleted && a.inferred === b.inferred && sameValues(a.values, b.values));
  return same ? 'unchanged' : 'overwritten';
}
