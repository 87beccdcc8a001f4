import { lastSaid, UNSCOPED, type BatchId, type MemberRecord, type Scope, type Snapshot } from '../model/log.js';
import type { Value } from '../model/value.js';
import { Chain } from './chain.js';
import type { Rules } from './rules.js';

/** A snapshot, and those next to it in its chain. */
export interface Neighbours {
  snapshot: Snapshot;
  before: Snapshot | undefined;
  after: Snapshot | undefined;
}

/** The snapshots of a dimension that stand and are not sealed. */
export class Snapshots {
  /** One for each further source. */
  readonly further: Chain[] = [];
  private ids: Set<BatchId> | undefined;
  private readonly chains = new Map<number, Chain>();
  /** By the first column of their scope, and its value. */
  private readonly scoped = new Map<string, Map<Value, Chain[]>>();

  constructor(readonly all: readonly Snapshot[]) {
    const sorted = all.toSorted((a, b) => (a.asOf === b.asOf ? a.id - b.id : a.asOf < b.asOf ? -1 : 1));
    const byChain = new Map<number, Snapshot[]>();
    for (const snapshot of sorted) pushTo(byChain, snapshot.chain, snapshot);
    for (const [id, snapshots] of byChain) {
      const chain = new Chain(id, snapshots[0]!.scope, snapshots);
      this.chains.set(id, chain);
      if (chain.source !== undefined) this.further.push(chain);
      const [first] = Object.entries(chain.scope ?? {});
      if (!first) continue;
      if (!this.scoped.has(first[0])) this.scoped.set(first[0], new Map());
      pushTo(this.scoped.get(first[0])!, first[1], chain);
    }
  }

  /** The earliest that has no scope. */
  get first(): Snapshot | undefined {
    return this.chains.get(UNSCOPED)?.snapshots[0];
  }

  /** Those of one further source, or of the main one. */
  of(source: string | undefined): Snapshot[] {
    return this.all.filter((snapshot) => snapshot.source === source);
  }

  chain(id: number): Chain | undefined {
    return this.chains.get(id);
  }

  has(batch: BatchId): boolean {
    return (this.ids ??= new Set(this.all.map(({ id }) => id))).has(batch);
  }

  with(snapshot: Snapshot): Snapshots {
    return new Snapshots([...this.all, snapshot]);
  }

  without(id: BatchId): Snapshots {
    return new Snapshots(this.all.filter((snapshot) => snapshot.id !== id));
  }

  /** The chain that a new snapshot joins, or starts under its own id. */
  chainFor(scope: Scope | null, id: BatchId, source?: string): number {
    if (source !== undefined) return this.further.find((chain) => chain.source === source)?.id ?? id;
    if (!scope) return UNSCOPED;
    const entries = Object.entries(scope);
    const same = (other: Scope) =>
      Object.keys(other).length === entries.length && entries.every(([name, value]) => other[name] === value);
    return [...this.chains.values()].find((chain) => chain.scope && same(chain.scope))?.id ?? id;
  }

  around(snapshot: Snapshot): Neighbours {
    const chain = this.chains.get(snapshot.chain)!;
    const index = chain.indexFrom(snapshot.asOf, snapshot.id);
    return { snapshot, before: chain.snapshots[index - 1], after: chain.snapshots[index + 1] };
  }

  /** The main source's chains that list the member, or whose scope it may be in at some time. */
  chainsOf(record: MemberRecord, rules: Rules): Chain[] {
    const { key, entries } = record;
    const unscoped = this.chains.get(UNSCOPED);
    if (this.scoped.size === 0) return unscoped ? [unscoped] : [];
    const found = new Set([
      unscoped,
      ...entries.map(({ chain }) => (chain === null ? undefined : this.chains.get(chain))),
    ]);
    const held = [
      lastSaid(record)?.values ?? rules.nulls,
      ...entries.flatMap(({ rows }) => rows?.map(({ values }) => values) ?? []),
    ];
    for (const [name, byValue] of this.scoped) {
      for (const value of new Set(held.map((values) => rules.valueNamed(name, key, values)))) {
        for (const chain of byValue.get(value) ?? []) found.add(chain);
      }
    }
    return [...found].filter((chain): chain is Chain => chain !== undefined && chain.source === undefined);
  }
}

function pushTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
