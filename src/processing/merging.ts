// The rule of merges: where a member's versions are cut off, and whose versions answer for it elsewhere.
import type { Answer, Merge, Route } from '../model/merge.js';
import type { MemberId, Span, Window } from '../model/version.js';
import type { Bound } from '../time/time.js';
import { NEVER } from './plan.js';

/** Sorts before every bound. */
const ALWAYS: Bound = '';

/** Why a merge cannot stand beside `other`. */
export interface Conflict {
  kind: 'mergedAway' | 'renamedTo' | 'cycle';
  other: Merge;
}

/** The standing merges around some members. They form trees, each with its survivor at the root. */
export class Merges {
  private readonly away = new Map<MemberId, Merge>();
  private readonly renames = new Map<MemberId, Merge>();
  /** For each member that is merged away, one further along its chain. Finding a survivor shortens these. */
  private readonly towards = new Map<MemberId, MemberId>();

  constructor(standing: Iterable<Merge>) {
    for (const merge of standing) this.add(merge);
  }

  get all(): Merge[] {
    return [...this.away.values()];
  }

  /** `merge` must have no conflict. */
  add(merge: Merge): void {
    this.away.set(merge.member, merge);
    this.towards.set(merge.member, merge.into);
    if (merge.rename) this.renames.set(merge.into, merge);
  }

  conflictOf({ member, into, rename }: Merge): Conflict | null {
    if (this.away.has(member)) return { kind: 'mergedAway', other: this.away.get(member)! };
    if (rename && this.renames.has(into)) return { kind: 'renamedTo', other: this.renames.get(into)! };
    return this.survivorOf(into) === member ? { kind: 'cycle', other: this.away.get(into)! } : null;
  }

  /** The member at the end of the chain. */
  survivorOf(member: MemberId): MemberId {
    const passed: MemberId[] = [];
    for (; this.towards.has(member); member = this.towards.get(member)!) passed.push(member);
    for (const each of passed) this.towards.set(each, member);
    return member;
  }

  /** A merge that starts a chain of more than `most`, if there is one. */
  startOfChainOver(most: number): Merge | undefined {
    return this.all.find((first) => {
      let length = 0;
      for (let merge: Merge | undefined = first; merge && length <= most; merge = this.away.get(merge.into)) length++;
      return length > most;
    });
  }

  windowOf(member: MemberId): Window {
    return { from: this.renames.get(member)?.at ?? null, to: this.away.get(member)?.at ?? null };
  }

  /** In time order. Where there is none, the member answers for itself. */
  routesOf(member: MemberId): Route[] {
    return this.follow(member, ALWAYS, NEVER).filter(({ target }) => target !== member);
  }

  private follow(member: MemberId, from: Bound, to: Bound): Route[] {
    if (from >= to) return [];
    const [away, renamed] = [this.away.get(member), this.renames.get(member)];
    const within = (bound: Bound, end: Bound) => (bound < from ? from : bound > end ? end : bound);
    // Where both rules fit, the merge away counts.
    const leaves = within(away?.at ?? NEVER, to);
    const arrives = within(renamed?.at ?? ALWAYS, leaves);
    return [
      ...(renamed ? this.follow(renamed.member, from, arrives) : []),
      ...(arrives < leaves ? [{ from: arrives || null, to: leaves === NEVER ? null : leaves, target: member }] : []),
      ...(away ? this.follow(away.into, leaves, to) : []),
    ];
  }
}

export const isCut = (window: Window | null): boolean => window !== null && (window.from ?? window.to) !== null;

/** The parts of these intervals that lie in the window. */
export function cutTo<T extends Pick<Span, 'from' | 'to'>>(window: Window | null, spans: readonly T[]): readonly T[] {
  if (!isCut(window)) return spans;
  const [start, end] = [window!.from ?? ALWAYS, window!.to ?? NEVER];
  return spans.flatMap((span) => {
    const from = span.from > start ? span.from : start;
    const to = (span.to ?? NEVER) < end ? span.to : window!.to;
    return from < (to ?? NEVER) ? { ...span, from, to } : [];
  });
}

/** What lookups of a member find, in time order. `ownOf` gives a member's own versions. */
export function answersOf(
  member: MemberId,
  routes: readonly Route[],
  ownOf: (member: MemberId) => readonly Answer[],
): Answer[] {
  const led = routes.flatMap((route) => cutTo(route, ownOf(route.target)));
  return [...ownOf(member), ...led].sort((a, b) => (a.from < b.from ? -1 : 1));
}
