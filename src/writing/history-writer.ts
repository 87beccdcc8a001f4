import type { KeySource } from '../keys/key-source.js';
import type { BatchCounts, Change } from '../model/batch.js';
import type { BatchId, Checkpoint } from '../model/log.js';
import type { MemberId, MemberVersion } from '../model/version.js';
import { saveState } from '../persistence/catalogue/dimension-rows.js';
import { BlockWriter } from '../persistence/feeds/block-writer.js';
import { recordedMarks, type StoredChange } from '../persistence/feeds/changes.js';
import { type FeedWriter, RecordWriter } from '../persistence/feeds/feed-writer.js';
import { LogWriter } from '../persistence/log/write-log.js';
import { markInferred, saveCheckpoints } from '../persistence/log/write-members.js';
import { Layout } from '../persistence/table/layout.js';
import type { TableColumn } from '../persistence/table/table-columns.js';
import { analyzeIfGrown, createIndexes } from '../persistence/table/upkeep.js';
import { type Audit, Inserts, type Update, updateOf, updateVersions } from '../persistence/table/write-versions.js';
import type { MemberChange } from '../processing/admit.js';
import { revise } from '../processing/revise.js';
import type { Instant } from '../time/time.js';
import { LinkedMembers } from './linked-members.js';
import { MemberPreviews } from './member-previews.js';
import { changeShower } from './show-change.js';
import type { Workspace } from './workspace.js';

const SAMPLE_SIZE = 50;

export const feedWriterFor = (layout: Layout, feed: BatchId): FeedWriter =>
  layout.sharded ? new RecordWriter(layout, feed) : new BlockWriter(layout, feed);

/** Writes what the engine decided: the table's rows, the log and the feeds. Loads, reverts and lookups share it. */
export class HistoryWriter {
  readonly counts: BatchCounts['versions'] = { inserted: 0, updated: 0, retired: 0 };
  readonly keys: KeySource;
  readonly log: LogWriter;
  readonly linked: LinkedMembers;
  /** Only in a dry run. A caller that makes rows itself adds their members. */
  readonly previews: MemberPreviews | undefined;
  private readonly feeds: FeedWriter;
  private readonly inserts: Inserts;
  private readonly quotedNames: Map<TableColumn, string>;
  private readonly marks: ReturnType<typeof recordedMarks>;
  private readonly updates: Update[] = [];
  private readonly placeholders: MemberId[] = [];
  private readonly checkpoints: [MemberId, Checkpoint | null][] = [];
  /** The batch that fills an empty table needs no record of each insert. */
  private readonly isFirstBatch: boolean;
  private readonly firstChanges: Omit<StoredChange, 'sortKey'>[] = [];
  private storedMembers = false;
  private writing: Promise<unknown> = Promise.resolve();

  /** For placeholders, which no batch makes, `batch` is from `unbatchedFeed`. */
  constructor(
    private readonly workspace: Workspace,
    private readonly batch: BatchId,
    private readonly now: Instant,
  ) {
    const { layout, dimension } = workspace;
    this.keys = workspace.openKeys();
    this.linked = new LinkedMembers(workspace);
    this.previews = workspace.dryRun ? new MemberPreviews(dimension.definition) : undefined;
    this.log = new LogWriter(layout);
    this.feeds = feedWriterFor(layout, batch);
    this.inserts = new Inserts(layout, now);
    this.quotedNames = new Map(layout.columns.map((column) => [column, JSON.stringify(column.name)]));
    this.marks = recordedMarks(layout);
    this.isFirstBatch = !dimension.hasMembers && batch > 0;
  }

  /** The first changes, as a dry run shows them. */
  get sample(): Change[] {
    const show = changeShower(this.workspace.layout);
    return this.firstChanges.map((change) => ({
      ...show(change),
      ...(change.op === 'insert' && { surrogateKey: null }),
    }));
  }

  /** Bytes of new rows that wait for `flush`. */
  get pendingBytes(): number {
    return this.inserts.size;
  }

  /** New members get their keys first. */
  async add(changes: readonly MemberChange[]): Promise<void> {
    let needed = 0;
    for (const { plan } of changes) for (const version of plan.kept) if (!version) needed++;
    const keys = (await this.keys.take(needed)).values();
    const newKey = () => keys.next().value!;
    for (const change of changes) if (change.plan.outcome === 'new') this.addMember(change, newKey);
    for (const change of changes) if (change.plan.outcome !== 'new') this.addMember(change, newKey);
  }

  /** A row that the caller has made itself. */
  insert(version: MemberVersion, audit?: Audit): void {
    this.counts.inserted++;
    this.inserts.add(version, audit);
    if (!this.isFirstBatch || this.workspace.dryRun) this.note(version, 'insert', null);
  }

  /** Sends what has been added, and lets it run while more is prepared. `others` are statements to run with it. */
  async flush(...others: Promise<unknown>[]): Promise<void> {
    const { transaction, layout } = this.workspace;
    const earlier = this.writing;
    this.writing = Promise.all([
      ...others,
      updateVersions(transaction, layout, this.updates.splice(0), this.now),
      this.inserts.flush(transaction),
      this.log.flush(transaction),
      this.feeds.flush(transaction),
      markInferred(transaction, layout, this.placeholders.splice(0)),
      saveCheckpoints(transaction, layout, this.checkpoints.splice(0)),
    ]);
    // A failure is reported by the next call.
    this.writing.catch(() => undefined);
    await earlier;
  }

  async finish(): Promise<void> {
    const { transaction, layout, dimension } = this.workspace;
    await this.flush();
    await this.writing;
    if (dimension.merged) await this.finishLinked();
    // A user's deferred constraint must fail here, where the failure can still be recorded.
    await transaction.query('SET CONSTRAINTS ALL IMMEDIATE');
    const fills = !dimension.hasMembers && (this.storedMembers || dimension.merged || this.counts.inserted > 0);
    if (fills) await createIndexes(transaction, layout);
    if (!this.workspace.dryRun) await analyzeIfGrown(transaction, layout, this.counts.inserted, fills);
    dimension.hasMembers ||= fills;
    if (fills && this.isFirstBatch) dimension.firstBatch = this.batch;
    dimension.nextKey = this.keys.next > dimension.nextKey ? this.keys.next : dimension.nextKey;
    await saveState(transaction, dimension, { feed: this.batch, whole: this.isFirstBatch });
  }

  private async finishLinked(): Promise<void> {
    for await (const changes of this.linked.withNewSurvivorKeys()) {
      await this.add(changes);
      await this.flush();
    }
    await this.writing;
    await this.linked.restate(new RecordWriter(this.workspace.layout, this.batch, this.feeds.n));
  }

  private addMember({ plan, edit, checkpoint, watched }: MemberChange, newKey: () => string): void {
    const { member, key, hasIdleCheckpoint } = plan.record;
    this.previews?.add(plan.outcome, key!, plan.old, plan.spans);
    const changes = revise(plan, this.workspace.rules, newKey);
    const { updates, inserts, restatements } = changes;
    for (const [before, after] of updates) this.update(before, after);
    for (const version of inserts) this.insert(version);
    if (plan.record.link) this.linked.note(plan, changes);
    else for (const restatement of restatements) this.feeds.restatement(member, restatement);
    for (const entry of edit.drop) this.log.drop(member, entry);
    for (const entry of edit.add) this.log.add(member, key, entry);
    if (watched) this.log.forgetHashes(member);
    if (checkpoint || hasIdleCheckpoint) this.checkpoints.push([member, checkpoint]);
    if (this.batch < 0 && plan.record.inferred) this.placeholders.push(member);
    this.storedMembers ||= edit.add.length > 0;
  }

  private update(before: MemberVersion, after: MemberVersion): void {
    const update = updateOf(this.workspace.layout, before, after);
    this.updates.push(update);
    if (after.retired && !before.retired) {
      this.counts.retired++;
      return this.note(after, 'retire', this.changedText(update, before));
    }
    this.counts.updated++;
    this.note(after, 'update', this.changedText(update, before));
  }

  /** `StoredChange.changed` as JSON. Feeds hold no business key, so that an erasure need not look for it there. */
  private changedText({ changed, after }: Update, before: MemberVersion): string {
    let text = '';
    for (const [column, was, is] of changed) {
      if (column.role === 'key') continue;
      text += `${text && ','}${this.quotedNames.get(column)}:[${JSON.stringify(was)},${JSON.stringify(is)}]`;
    }
    for (const [name, mark] of this.marks) {
      const [was, is] = [before, after].map((version) => version[mark]?.toString() ?? null);
      if (was !== is) text += `${text && ','}"${name}":${JSON.stringify([was, is])}`;
    }
    return `{${text}}`;
  }

  private note({ member, key, surrogateKey }: MemberVersion, op: Change['op'], changed: string | null): void {
    if (!this.isFirstBatch) this.feeds.change(member, { op, surrogateKey, changed });
    if (this.firstChanges.length === SAMPLE_SIZE) return;
    this.firstChanges.push({
      op,
      surrogateKey,
      key,
      changed: JSON.parse(changed ?? 'null') as StoredChange['changed'],
    });
  }
}
