import type { BatchId } from '../../domain/log.js';
import type { MemberId, Restatement } from '../../domain/version.js';
import type { Transaction } from '../database.js';
import { copyField } from '../sql-text.js';
import type { Layout } from '../tables/layout.js';
import type { StoredChange } from './changes.js';

/** Gathers a batch's changes and restatements in order, and writes them together. */
export class FeedWriter {
  private changes = '';
  private restatements = '';
  private n = 0;

  constructor(
    private readonly layout: Layout,
    private readonly batch: BatchId,
  ) {}

  change(member: MemberId, { op, surrogateKey, changed }: Omit<StoredChange, 'place'>): void {
    const text = copyField(changed && JSON.stringify(changed));
    this.changes += `${member}\t${this.batch}\t${this.n++}\t${surrogateKey}\t${op}\t${text}\n`;
  }

  restatement(member: MemberId, { from, to, oldSurrogateKey, newSurrogateKey }: Restatement): void {
    const interval = `${from}\t${copyField(to)}`;
    this.restatements += `${member}\t${this.batch}\t${this.n++}\t${interval}\t${oldSurrogateKey}\t${copyField(newSurrogateKey)}\n`;
  }

  flush(transaction: Transaction): Promise<unknown> {
    const copies = (['changes', 'restatements'] as const).map((store) => {
      const lines = this[store];
      this[store] = '';
      return lines !== '' && transaction.copyIn(this.layout.stores[store], [Buffer.from(lines)]);
    });
    return Promise.all(copies);
  }
}
