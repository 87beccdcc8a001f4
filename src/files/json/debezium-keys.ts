// What an event's `before` says of its member. The business key need not be the table's primary key.
import type { Warning } from '../../model/errors.js';
import { RowWarnings } from '../../model/row-warnings.js';
import type { InputRow } from '../../model/rows.js';
import { sameValues, type BusinessKey } from '../../model/value.js';
import { cellText, type Cell } from '../../values/cells.js';
import type { Field } from '../field.js';
import { UNAVAILABLE, type SourceRecord } from '../records.js';
import { mayBeStandIn } from './debezium-placeholders.js';

const DOUBTFUL_DELETION = {
  code: 'doubtful_old_key',
  message:
    'The key to delete holds a null, a zero or empty text, as PostgreSQL sends for columns outside the replica identity. If it is not the real key, revert the batch, and set REPLICA IDENTITY FULL.',
};
const DOUBTFUL_UPDATE = {
  code: 'doubtful_old_key',
  message:
    'The key in `before` cannot be read, or may only stand in for the real one, so no old key was deleted. If the key changed, delete the old one. On PostgreSQL, set REPLICA IDENTITY FULL.',
};

const textOf = (cell: Cell) => (cell === null ? null : cellText(cell));

export class OldKeys {
  private readonly doubts = new RowWarnings();

  /** `fields` feed the business key. `readKey` gives undefined for one that cannot be read. */
  constructor(
    private readonly fields: readonly Field[],
    private readonly readKey: (record: SourceRecord) => BusinessKey | undefined,
  ) {}

  /** The deletion that an update implies, where it changes the key. `row` is what was read of `record`. */
  deletionBy(record: SourceRecord, { row, line, key, time, sequence }: InputRow): InputRow | undefined {
    const { before, deleted, hasStandIns } = record.event!;
    const cellsOf = (image: SourceRecord) => this.fields.map((field) => field.cellOf(image));
    if (deleted && hasStandIns && cellsOf(record).some((cell) => mayBeStandIn(cell ?? null))) {
      this.doubts.note(DOUBTFUL_DELETION, row);
    }
    if (!before) return undefined;
    const [old, now] = [cellsOf(before), cellsOf(record)];
    const changed = old.filter((cell, i) => textOf(cell ?? null) !== textOf(now[i] ?? null));
    if (changed.length === 0 || changed.some((cell) => cell === undefined || cell === UNAVAILABLE)) return undefined;
    const oldKey = hasStandIns && changed.every((cell) => mayBeStandIn(cell!)) ? null : this.readKey(before);
    if (!oldKey) this.doubts.note(DOUBTFUL_UPDATE, row);
    if (!oldKey || sameValues(oldKey, key)) return undefined;
    return { row, line, key: oldKey, time, sequence, deleted: true, values: [], implied: true };
  }

  warnings(): Warning[] {
    return this.doubts.list();
  }
}
