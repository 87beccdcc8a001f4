import type { BatchCounts, Change } from '../../domain/batch.js';
import type { BatchId, Checkpoint } from '../../domain/log.js';
import type { Instant } from '../../domain/time.js';
import type { MemberId, MemberVersion } from '../../domain/version.js';
import { changeShower } from '../../history/show-change.js';
import { keySource, type KeySource } from '../../keys/key-source.js';
import { saveState } from '../../persistence/catalogue/dimension-rows.js';
import type { StoredChange } from '../../persistence/feeds/changes.js';
import { FeedWriter } from '../../persistence/feeds/feed-writer.js';
import { analyzeIfGrown, createIndexes } from '../../persistence/stores/upkeep.js';
import { LogWriter } from '../../persistence/stores/write-log.js';
import { saveCheckpoints } from '../../persistence/stores/write-members.js';
import { insertVersions, updateOf, updateVersions, type Update } from '../../persistence/stores/write-versions.js';
import type { MemberChange } from '../../processing/admit.js';
import { revise } from '../../processing/revise.js';
import type { Workspace } from './workspace.js';

/** What placeholders are recorded under, since no batch makes them. */
export const NO_BATCH: BatchId = 0;

const SAMPLE_SIZE = 50;

/** Writes what the engine decided: the table's rows, the log and the feeds. Loads, reverts and lookups share it. */
export class HistoryWriter {
  readonly counts: BatchCounts['versions'] = { inserted: 0, updated: 0, retired: 0 };
  readonly keys: KeySource;
  readonly log: LogWriter;
  private readonly feeds: FeedWriter;
  /** The batch that fills an empty table needs no record of each insert. */
  private readonly founding: boolean;
  private readonly firstChanges: Omit<StoredChange, 'place'>[] = [];
  private storedMembers = false;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly workspace: Workspace,
    private readonly batch: BatchId,
    readonly now: Instant,
  ) {
    const { transaction, layout, dimension, dryRun } = workspace;
    this.keys = keySource(transaction, layout, dimension, dryRun);
    this.log = new LogWriter(layout);
    this.feeds = new FeedWriter(layout, batch);
    this.founding = !dimension.founded && batch !== NO_BATCH;
  }

  /** The first changes, as a dry run shows them. */
  get sample(): Change[] {
    const show = changeShower(this.workspace.layout);
    return this.firstChanges.map((change) => ({ ...show(change), ...(change.op === 'insert' && { surrogateKey: null }) }));
  }

  async write(changes: readonly MemberChange[]): Promise<void> {
    const { transaction, layout, rules } = this.workspace;
    const needed = changes.reduce((sum, { plan }) => sum + plan.kept.filter((version) => !version).length, 0);
    const keys = (await this.keys.take(needed)).values();
    const newKey = () => keys.next().value!;
    const inserts: MemberVersion[] = [];
    const updates: Update[] = [];
    const checkpoints: [MemberId, Checkpoint | null][] = [];
    // New members get their keys first.
    const isNew = ({ plan }: MemberChange) => plan.outcome === 'new';
    for (const { plan, edit, checkpoint } of [...changes.filter(isNew), ...changes.filter((change) => !isNew(change))]) {
      const { member, key, hasIdleCheckpoint } = plan.record;
      const revision = revise(plan, rules, newKey);
      for (const [before, after] of revision.updates) updates.push(this.noteUpdate(before, after));
      for (const version of revision.inserts) inserts.push(this.noteInsert(version));
      for (const restatement of revision.restatements) this.feeds.restatement(member, restatement);
      for (const entry of edit.drop) this.log.drop(member, entry);
      for (const entry of edit.add) this.log.add(member, key, entry);
      if (checkpoint || hasIdleCheckpoint) checkpoints.push([member, checkpoint]);
      this.storedMembers ||= edit.add.length > 0;
    }
    await this.send([
      updateVersions(transaction, layout, updates, this.now),
      insertVersions(transaction, layout, inserts, this.now),
      this.log.flush(transaction),
      this.feeds.flush(transaction),
      saveCheckpoints(transaction, layout, checkpoints),
    ]);
  }

  /** Lets these statements run while the next are prepared, once those before them are done. */
  async send(statements: Promise<unknown>[]): Promise<void> {
    const earlier = this.writing;
    this.writing = Promise.all(statements);
    // A failure is reported by the next call.
    this.writing.catch(() => undefined);
    await earlier;
  }

  /** Counts a row that the caller inserts itself. */
  noteInsert(version: MemberVersion): MemberVersion {
    this.counts.inserted++;
    if (!this.founding || this.workspace.dryRun) this.note(version, 'insert', null);
    return version;
  }

  async finish(): Promise<void> {
    const { transaction, layout, dimension } = this.workspace;
    await this.send([this.feeds.flush(transaction)]);
    await this.writing;
    // A user's deferred constraint must fail here, where the failure can still be recorded.
    await transaction.query('SET CONSTRAINTS ALL IMMEDIATE');
    const founds = !dimension.founded && (this.storedMembers || this.counts.inserted > 0);
    if (founds) await createIndexes(transaction, layout);
    if (!this.workspace.dryRun) await analyzeIfGrown(transaction, layout, this.counts.inserted, founds);
    dimension.founded ||= founds;
    if (founds && this.founding) dimension.foundingBatch = this.batch;
    dimension.nextKey = this.keys.next > dimension.nextKey ? this.keys.next : dimension.nextKey;
    await saveState(transaction, dimension);
  }

  private noteUpdate(before: MemberVersion, after: MemberVersion): Update {
    const update = updateOf(this.workspace.layout, before, after);
    const retires = after.retired && !before.retired;
    this.counts[retires ? 'retired' : 'updated']++;
    // Feeds hold no business key, so that an erasure need not look for it there.
    const changed = update.changed.filter(([{ role }]) => role !== 'key').map(([{ name }, was, is]) => [name, [was, is]]);
    this.note(after, retires ? 'retire' : 'update', retires ? null : (Object.fromEntries(changed) as StoredChange['changed']));
    return update;
  }

  private note({ member, key, surrogateKey }: MemberVersion, op: Change['op'], changed: StoredChange['changed']): void {
    const change = { op, surrogateKey, key, changed };
    if (!this.founding) this.feeds.change(member, change);
    if (this.firstChanges.length < SAMPLE_SIZE) this.firstChanges.push(change);
  }
}
