import type { Answer } from '../model/merge.js';
import { sameValues } from '../model/value.js';
import type { MemberVersion, Restatement, SurrogateKey } from '../model/version.js';
import { NEVER, type Plan } from './plan.js';
import type { Rules } from './rules.js';

/** What to write for one member. */
export interface RowChanges {
  inserts: MemberVersion[];
  updates: [before: MemberVersion, after: MemberVersion][];
  restatements: Restatement[];
}

/** Turns a plan into rows. `newKey` is called for the versions that keep no key, in time order. */
export function revise(plan: Plan, rules: Rules, newKey: () => SurrogateKey): RowChanges {
  const { record, old, spans, kept } = plan;
  const { columns } = rules.definition;
  const keys = kept.map((version) => version?.surrogateKey ?? newKey());
  const { member } = record;
  const key = record.key!;
  const durableKey = columns.durableKey === null ? null : durableKeyOf(plan, keys);
  const survivorKey = columns.survivorKey === null ? null : (record.link?.survivorKey ?? durableKey);
  // With a checkpoint, the first version here has others before it.
  const anchor = record.checkpoint ? old[0] : undefined;

  const versions = spans.map(({ from, to, deleted, inferred, values }, i): MemberVersion => ({
    member,
    key,
    surrogateKey: keys[i]!,
    from,
    to,
    number: (anchor?.number ?? 1) + i,
    deleted,
    inferred,
    retired: false,
    durableKey,
    survivorKey,
    previousKey: columns.previousKey === null ? null : (keys[i - 1] ?? anchor?.previousKey ?? null),
    nextKey: columns.nextKey === null ? null : (keys[i + 1] ?? null),
    values,
  }));
  if (record.versions.length === 0) return { inserts: versions, updates: [], restatements: [] };

  const heirs = new Map<MemberVersion | null, MemberVersion>();
  kept.forEach((version, i) => heirs.set(version, versions[i]!));
  const updates: RowChanges['updates'] = [];
  for (const before of record.versions) {
    const after = heirs.get(before) ?? { ...before, ...RETIRED, to: before.from, key, durableKey, survivorKey };
    if (!isSameRow(before, after)) updates.push([before, after]);
  }
  return { inserts: versions.filter((_, i) => !kept[i]), updates, restatements: restatementsOf(old, versions) };
}

const RETIRED = { retired: true, number: null, previousKey: null, nextKey: null };

/** The key of the member's first version ever, which stays even if that version is retired. */
function durableKeyOf({ record: { versions } }: Plan, keys: readonly SurrogateKey[]): SurrogateKey | null {
  const held = versions.find(({ durableKey }) => durableKey !== null);
  return held?.durableKey ?? keys[0] ?? versions[0]?.surrogateKey ?? null;
}

function isSameRow(a: MemberVersion, b: MemberVersion): boolean {
  return (
    a.from === b.from &&
    a.to === b.to &&
    a.number === b.number &&
    a.deleted === b.deleted &&
    a.inferred === b.inferred &&
    a.durableKey === b.durableKey &&
    a.survivorKey === b.survivorKey &&
    a.previousKey === b.previousKey &&
    a.nextKey === b.nextKey &&
    sameValues(a.values, b.values) &&
    sameValues(a.key, b.key)
  );
}

/** The intervals in which lookups found a version, and now find another or none. Both lists are in time order. */
export function restatementsOf(old: readonly Answer[], now: readonly Answer[]): Restatement[] {
  const restatements: Restatement[] = [];
  let next = 0;
  for (const { from: start, to, surrogateKey: oldSurrogateKey } of old) {
    const end = to ?? NEVER;
    for (let from = start; from < end;) {
      while (next < now.length && (now[next]!.to ?? NEVER) <= from) next++;
      const version = now[next];
      const covers = version !== undefined && version.from <= from;
      const change = (covers ? version.to : version?.from) ?? NEVER;
      const until = change < end ? change : end;
      const newSurrogateKey = covers ? version.surrogateKey : null;
      if (newSurrogateKey !== oldSurrogateKey) {
        restatements.push({ from, to: until === NEVER ? null : until, oldSurrogateKey, newSurrogateKey });
      }
      from = until;
    }
  }
  return restatements;
}
