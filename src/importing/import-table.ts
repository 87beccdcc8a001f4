import type { Seal } from '../model/log.js';
import type { MemberId, MemberVersion } from '../model/version.js';
import type { BatchRecord } from '../persistence/catalogue/batch-rows.js';
import { addSeals, hasNotedMembers, markInferred, saveSeals } from '../persistence/log/write-members.js';
import {
  contestedClaims,
  createImportStage,
  rowsRepeatingKeys,
  stageClaims,
  stagedMembers,
  stageImported,
  type DurableClaim,
} from '../persistence/table/import-stage.js';
import { advanceSequence } from '../persistence/table/key-queries.js';
import { HistoryWriter } from '../writing/history-writer.js';
import type { Rejects } from '../writing/rejects.js';
import type { Workspace } from '../writing/workspace.js';
import { Adopter } from './adopt-member.js';
import { durableClaims } from './durable-claims.js';
import { readStaged, rejectAt, stagedText, type ImportedRow, type ImportTask } from './imported-row.js';
import { Remarks } from './remarks.js';
import { TableReader } from './table-reader.js';

/** Takes an existing table over: its rows are staged, sorted by member in the database, and written as they are. */
export class TableImport {
  private readonly remarks = new Remarks();
  private readonly writer: HistoryWriter;
  private highestKey = 0n;
  /** A lifted erasure leaves a row in the `members` store. */
  private meetsOldRows = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly batch: BatchRecord,
    private readonly task: ImportTask,
    private readonly rejects: Rejects,
  ) {
    this.writer = new HistoryWriter(workspace, batch.id, batch.acceptedAt);
  }

  async run(): Promise<HistoryWriter> {
    const { workspace, batch, task, remarks, writer } = this;
    const { transaction, dimension, rules } = workspace;
    const reader = await TableReader.open(task, dimension, batch.acceptedAt, remarks);
    this.rejects.source = reader.file.records;
    await this.stage(reader);
    // Overlaps cannot be judged while rows are missing.
    this.stopAtRejects();
    this.meetsOldRows = await hasNotedMembers(transaction, workspace.layout);
    const adopter = new Adopter(rules, task.parameters, remarks, batch.id, reader.dated);
    for await (const members of stagedMembers(transaction, readStaged)) {
      await this.write(members, adopter, reader.hasDurableKeys);
      if (this.rejects.hopeless) break;
    }
    this.stopAtRejects();
    await this.rejectSharedDurableKeys();
    this.stopAtRejects();
    dimension.sealedThrough = batch.id;
    await this.continueKeys();
    await writer.finish();
    batch.warnings = [...remarks.warnings(), ...reader.file.ignoredFields(), ...reader.file.warnings()];
    return writer;
  }

  private async stage(reader: TableReader): Promise<void> {
    const { workspace, rejects, writer } = this;
    const { transaction, layout, rules } = workspace;
    await createImportStage(transaction, layout);
    for await (const records of reader.file.chunks()) {
      const read = await reader.file.settled(() => records.map((record) => reader.read(record)));
      const rows = read.filter((row) => 'key' in row);
      for (const each of read) if ('reject' in each) rejects.add(each.reject, each.member);
      this.batch.counts.rows.received += read.length;
      if (rejects.hopeless) return;
      if (this.task.parameters.generateKeys)
        (await writer.keys.take(rows.length)).forEach((key, i) => (rows[i]!.surrogateKey = key));
      await writer.flush(stageImported(transaction, layout, rows, stagedText));
    }
    for (const [text, first] of await rowsRepeatingKeys(transaction, 10_000)) {
      const row = readStaged(text);
      const message = `Row ${first} has the same surrogate key. Correct one, or give all rows new keys with generateKeys=true.`;
      rejects.add(rejectAt(row, rules.definition.columns.surrogateKey, 'conflicting_rows', message), row.member);
    }
  }

  private async write(members: ImportedRow[][], adopter: Adopter, hasDurableKeys: boolean): Promise<void> {
    const { transaction, layout } = this.workspace;
    const { writer } = this;
    const seals: [MemberId, Seal][] = [];
    const placeholders: MemberId[] = [];
    const claims: DurableClaim[][] = [];
    for (const rows of members) {
      const { member } = rows[0]!;
      const { versions, seal, inferred, rejects } = adopter.adopt(rows);
      for (const reject of rejects) this.rejects.add(reject, member);
      if (this.rejects.tooMany) continue;
      if (seal) seals.push([member, seal]);
      if (seal) writer.previews?.add('new', rows[0]!.key, [], seal.folded.spans);
      if (inferred) placeholders.push(member);
      versions.forEach((version, i) => writer.insert(version, rows[i]!.audit));
      this.noteKeys(versions);
      if (hasDurableKeys) claims.push(durableClaims(rows, versions[0]!.durableKey!));
    }
    this.batch.counts.members.new += seals.length;
    await writer.flush(
      (this.meetsOldRows ? saveSeals : addSeals)(transaction, layout, seals),
      markInferred(transaction, layout, placeholders),
      stageClaims(transaction, claims.flat()),
    );
  }

  /** Facts that are grouped by such a key would count two members as one. */
  private async rejectSharedDurableKeys(): Promise<void> {
    const { transaction, rules } = this.workspace;
    await this.writer.flush();
    for (const [claim, first] of await contestedClaims(transaction, 10_000)) {
      const message = `Row ${first} is of another member, and has the same durable key. Correct one, or leave the column out of the file.`;
      this.rejects.add(rejectAt(claim, rules.definition.columns.durableKey, 'conflicting_rows', message), claim.member);
    }
  }

  /** A new member's key becomes its durable key, so `fillGaps` too must pass a durable key that no row has as its own. */
  private noteKeys(versions: readonly MemberVersion[]): void {
    const { strategy } = this.workspace.dimension.definition.surrogateKeys;
    if (strategy === 'uuid') return;
    const durable = versions[0]!.durableKey!;
    if (strategy === 'sequence') for (const { surrogateKey } of versions) this.noteKey(BigInt(surrogateKey));
    if (!versions.some(({ surrogateKey }) => surrogateKey === durable)) this.noteKey(BigInt(durable));
  }

  private noteKey(key: bigint): void {
    if (key > this.highestKey) this.highestKey = key;
  }

  /** New keys go on above the highest that was noted. */
  private async continueKeys(): Promise<void> {
    const { transaction, dimension, dryRun } = this.workspace;
    const { sequence } = dimension.definition.surrogateKeys;
    if (this.highestKey === 0n) return;
    if (sequence !== undefined && !dryRun) await advanceSequence(transaction, sequence, this.highestKey);
    if (this.highestKey >= dimension.nextKey) dimension.nextKey = this.highestKey + 1n;
  }

  private stopAtRejects(): void {
    const { rejects } = this;
    if (rejects.count === 0) return;
    const count = `${rejects.hopeless ? 'At least ' : ''}${rejects.count}`;
    throw rejects.failure(
      `${count} of the table's rows cannot be taken over.`,
      'Nothing was changed. Each row in `errors` names its remedy.',
    );
  }
}
