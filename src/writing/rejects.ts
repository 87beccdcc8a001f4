import { ofFile, withFile, type Records } from '../files/records.js';
import { fieldsOfRows } from '../files/row-fields.js';
import { PREVIEW_SIZE, type ShownReject } from '../model/batch.js';
import { DimkeeperError, LISTED_ERRORS, type Reject } from '../model/errors.js';
import type { BatchId } from '../model/log.js';
import type { MemberId } from '../model/version.js';
import { erasedAmong } from '../persistence/catalogue/erasure-rows.js';
import { ERASED_MESSAGE, saveRejects, type MemberReject } from '../persistence/catalogue/reject-rows.js';
import type { Sql, Transaction } from '../persistence/database.js';

/** How many rejects a failed batch keeps, and how many more than it allows are looked for. */
const KEPT = 10_000;

/** A batch's rejected rows. */
export class Rejects {
  count = 0;
  /** What the rows are read from, which knows their part files. */
  source: Records | undefined;
  private unsaved: MemberReject[] = [];
  private earliest: MemberReject[] = [];

  constructor(
    private readonly batch: BatchId,
    private readonly allowed: number,
  ) {}

  /** Whether the batch will fail. */
  get tooMany(): boolean {
    return this.count > this.allowed;
  }

  /** Whether looking for more would tell the sender nothing. */
  get hopeless(): boolean {
    return this.count > this.allowed + KEPT;
  }

  /** In the order of their rows. */
  get first(): MemberReject[] {
    return (this.earliest = this.earliest.sort((a, b) => a.row - b.row).slice(0, KEPT));
  }

  add(found: Reject, member: MemberId | null): void {
    const reject = withFile(found, this.source ?? {});
    this.count++;
    if (!this.tooMany) this.unsaved.push({ ...reject, member });
    if (this.earliest.push({ ...reject, member }) > 2 * KEPT) this.earliest = this.first;
  }

  async save(transaction: Transaction): Promise<void> {
    if (this.unsaved.length > 0) await saveRejects(transaction, this.batch, this.unsaved.splice(0));
  }

  /** The erased members among those of the first ones. */
  erasedMembers(sql: Sql): Promise<Set<MemberId>> {
    return erasedAmong(
      sql,
      this.first.flatMap(({ member }) => member ?? []),
    );
  }

  /** The first ones with their rows, for a dry run. */
  async preview(sql: Sql): Promise<ShownReject[]> {
    const first = this.first.slice(0, PREVIEW_SIZE);
    const rows = first.map(({ row }) => row);
    const fields = this.source && (await fieldsOfRows(this.source, rows));
    const erased = await this.erasedMembers(sql);
    return first.map(({ member, ...reject }) => ({
      ...reject,
      message: member && erased.has(member) ? ERASED_MESSAGE : reject.message,
      fields: fields?.get(reject.row),
    }));
  }

  /** `detail` replaces the count where something else makes the rejects fatal. */
  failure(detail?: string, hint?: string): DimkeeperError {
    const errors = this.first.slice(0, LISTED_ERRORS).map(({ member: _, ...reject }) => reject);
    const count = `${this.hopeless ? 'At least ' : ''}${this.count.toLocaleString('en-US')}`;
    const [first] = errors;
    const where = first
      ? ` The first is row ${first.row}${ofFile(first)}${first.column === null ? '' : `, in ${first.column}`}: ${first.message}`
      : '';
    return new DimkeeperError('rows_rejected', {
      detail:
        (detail ??
          `${count} ${this.count === 1 ? 'row was' : 'rows were'} rejected, and maxRejects is ${this.allowed}.`) +
        where,
      hint: hint ?? 'Nothing was changed. Correct the rows in `errors`, or raise maxRejects to load the others.',
      errors,
    });
  }
}
