import type { BatchId } from '../../model/log.js';
import type { MemberId, Restatement } from '../../model/version.js';
import type { Transaction } from '../database.js';
import { BinaryRows, encoderOf, type Encoder } from '../sql/binary-rows.js';
import type { Layout } from '../table/layout.js';
import type { StoredChange } from './changes.js';

/** A change whose `changed` is already JSON. */
export interface NewChange extends Pick<StoredChange, 'op' | 'surrogateKey'> {
  changed: string | null;
}

/** Gathers a batch's changes and restatements in order, and writes them together. */
export interface FeedWriter {
  /** How many records it has, once it is flushed. */
  readonly n: number;
  change(member: MemberId, change: NewChange): void;
  restatement(member: MemberId, restatement: Restatement): void;
  flush(transaction: Transaction): Promise<unknown>;
}

/** Writes a row for each record, which Citus keeps on its member's worker. */
export class RecordWriter implements FeedWriter {
  private readonly changes: BinaryRows;
  private readonly restatements: BinaryRows;
  private readonly key: Encoder;
  private readonly bound: Encoder;

  constructor(
    { stores, keyType, boundType }: Layout,
    private readonly batch: BatchId,
    public n = 0,
  ) {
    this.changes = new BinaryRows(stores.changes);
    this.restatements = new BinaryRows(stores.restatements);
    this.key = encoderOf(keyType);
    this.bound = encoderOf(boundType);
  }

  change(member: MemberId, { op, surrogateKey, changed }: NewChange): void {
    const row = this.changes.startRow(6).uuid(member).bigint(this.batch).bigint(this.n++);
    row.value(this.key, surrogateKey).text(op).text(changed);
  }

  restatement(member: MemberId, { from, to, oldSurrogateKey, newSurrogateKey }: Restatement): void {
    const row = this.restatements.startRow(7).uuid(member).bigint(this.batch).bigint(this.n++);
    row.value(this.bound, from).value(this.bound, to).value(this.key, oldSurrogateKey).value(this.key, newSurrogateKey);
  }

  flush(transaction: Transaction): Promise<unknown> {
    return Promise.all([this.changes.flush(transaction), this.restatements.flush(transaction)]);
  }
}
