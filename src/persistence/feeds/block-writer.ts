import type { BatchId } from '../../model/log.js';
import { wordAt } from '../../model/member-id.js';
import type { MemberId, Restatement, SurrogateKey } from '../../model/version.js';
import type { Transaction } from '../database.js';
import { BinaryRows } from '../sql/binary-rows.js';
import type { Layout } from '../table/layout.js';
import { BLOCK_RECORDS, OPS } from './blocks.js';
import type { FeedWriter, NewChange } from './feed-writer.js';

/** Long values end a block early. */
const BLOCK_CHARACTERS = 32_000;

/** Writes a batch's records to the `feed` store. */
export class BlockWriter implements FeedWriter {
  private readonly rows: BinaryRows;
  n = 0;
  private ops = '';
  private characters = 0;
  private readonly tags: number[] = [];
  private readonly keys: SurrogateKey[] = [];
  private readonly details: (string | null)[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly batch: BatchId,
  ) {
    this.rows = new BinaryRows(layout.stores.feed);
  }

  change(member: MemberId, { op, surrogateKey, changed }: NewChange): void {
    this.add(member, OPS[op], surrogateKey, changed);
  }

  restatement(member: MemberId, { from, to, oldSurrogateKey, newSurrogateKey }: Restatement): void {
    this.add(member, OPS.restate, oldSurrogateKey, `${from},${to ?? ''},${newSurrogateKey ?? ''}`);
  }

  flush(transaction: Transaction): Promise<unknown> {
    if (this.keys.length > 0) this.endBlock();
    return this.rows.flush(transaction);
  }

  private add(member: MemberId, op: string, key: SurrogateKey, detail: string | null): void {
    this.ops += op;
    this.tags.push(wordAt(member, 0));
    this.keys.push(key);
    this.details.push(detail);
    this.characters += detail?.length ?? 0;
    if (this.keys.length === BLOCK_RECORDS || this.characters > BLOCK_CHARACTERS) this.endBlock();
  }

  private endBlock(): void {
    const { rows, tags, keys, details } = this;
    rows.startRow(6).bigint(this.batch).bigint(this.n).text(this.ops);
    rows.array('integer', tags).array(this.layout.keyType, keys).array('text', details);
    this.n += keys.length;
    this.ops = '';
    this.characters = tags.length = keys.length = details.length = 0;
  }
}
