import type { Answer, Route } from '../model/merge.js';
import type { BusinessKey } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import type { FeedWriter } from '../persistence/feeds/feed-writer.js';
import { readMembers } from '../persistence/log/read-members.js';
import { restoreKeys } from '../persistence/merges/links.js';
import { membersLedTo, ownAnswers, readRoutes } from '../persistence/merges/routes.js';
import type { MemberChange } from '../processing/admit.js';
import { answersOf } from '../processing/merging.js';
import { type Plan, planOf } from '../processing/plan.js';
import { restatementsOf, type RowChanges } from '../processing/revise.js';
import type { Workspace } from './workspace.js';

const MEMBERS_AT_ONCE = 2000;

/** Gathers what a write does to members that merges link. Its effect on the others is known only once it is all stored. */
export class LinkedMembers {
  /** Their versions before the write. After a checkpoint, only those that could change. */
  private readonly moved = new Map<MemberId, Answer[]>();
  /** Those that got their first version ever, and so a durable key. */
  private readonly born = new Set<MemberId>();
  /** Of those that were sent rows, and whose key an erasure may once have taken. */
  private readonly keys = new Map<MemberId, BusinessKey>();
  private rerouted: ReadonlyMap<MemberId, Route[]> = new Map();

  constructor(private readonly workspace: Workspace) {}

  /** Takes the routes that members had before the write replaced them. */
  reroute(before: ReadonlyMap<MemberId, Route[]>): void {
    this.rerouted = before;
  }

  note({ record, old }: Plan, { inserts, updates }: RowChanges): void {
    if (record.key && record.entries.length > 0) this.keys.set(record.member, record.key);
    if (inserts.length + updates.length === 0 || this.moved.has(record.member)) return;
    this.moved.set(
      record.member,
      old.map(({ from, to, surrogateKey }) => ({ from, to, surrogateKey })),
    );
    if (record.versions.length === 0) this.born.add(record.member);
  }

  /** The members whose survivor may have just got its durable key. */
  async *withNewSurvivorKeys(): AsyncGenerator<MemberChange[]> {
    const { transaction, layout, rules } = this.workspace;
    if (this.born.size === 0 || rules.definition.columns.survivorKey === null) return;
    for (const members of inPieces(await membersLedTo(transaction, layout, this.born))) {
      yield (await readMembers(transaction, layout, members)).map((record) => {
        const plan = planOf(
          record,
          record.versions.filter(({ retired }) => !retired),
          rules,
        );
        return { plan, edit: { add: [], drop: [] }, checkpoint: null };
      });
    }
  }

  /** Of those members, and of all whose lookups are led to them. */
  async restate(feed: FeedWriter): Promise<void> {
    const { moved, rerouted } = this;
    const { transaction, layout } = this.workspace;
    if (this.keys.size > 0) await restoreKeys(transaction, layout, this.keys);
    if (moved.size + rerouted.size === 0) return;
    const led = await membersLedTo(transaction, layout, moved.keys());
    for (const members of inPieces([...new Set([...moved.keys(), ...rerouted.keys(), ...led])])) {
      const routes = await readRoutes(transaction, layout, members);
      const routesBefore = (member: MemberId) => rerouted.get(member) ?? routes.get(member)!;
      const targets = members
        .flatMap((member) => [...routes.get(member)!, ...routesBefore(member)])
        .map(({ target }) => target);
      const now = await ownAnswers(transaction, layout, [...members, ...targets]);
      for (const member of members) {
        const before = answersOf(member, routesBefore(member), (each) => moved.get(each) ?? now.get(each)!);
        const after = answersOf(member, routes.get(member)!, (each) => now.get(each)!);
        for (const restatement of restatementsOf(before, after)) feed.restatement(member, restatement);
      }
      await feed.flush(transaction);
    }
  }
}

function* inPieces(members: readonly MemberId[]): Generator<MemberId[]> {
  for (let at = 0; at < members.length; at += MEMBERS_AT_ONCE) yield members.slice(at, at + MEMBERS_AT_ONCE);
}
