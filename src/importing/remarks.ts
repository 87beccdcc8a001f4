import type { Warning } from '../model/errors.js';

const REMARKS = {
  gaps: 'end before the next version of their member starts, so lookups in between find it deleted. If the file’s ends are inclusive, import it with ends=inclusive',
  overlaps_repaired: 'overlapped the next version, and now end where that one starts',
  versions_retired: 'were inverted or left empty, and are retired. Their keys still join',
  keyless_retired: 'have no business key, and are retired. Their keys still join',
  none_current: 'belong to members that have no current row, so all their rows are retired',
  starts_repaired: 'had no start, or one before history.startOfTime, and now start then',
  flags_ignored: 'have a current flag that disagrees with their end. The end decides',
  placeholders_reset: 'are marked inferred, so like any placeholder they have null attributes and cover all time',
  inferred_ignored: 'are marked inferred beside other versions of their member, and are taken as ordinary versions',
  unknown_values: 'have the unknown key, with other values than the definition’s. Set `unknownValue` to keep them',
};
export type Remark = keyof typeof REMARKS;

const NAMED_ROWS = 5;

/** Counts what an import noticed. Its warnings name rows and never values, so an erasure need not find them. */
export class Remarks {
  private readonly noted = new Map<Remark, { count: number; rows: number[] }>();

  note(remark: Remark, row: number): void {
    const { count = 0, rows = [] } = this.noted.get(remark) ?? {};
    // A chunk may be read twice.
    if (rows.includes(row)) return;
    this.noted.set(remark, { count: count + 1, rows: [...rows, row].sort((a, b) => a - b).slice(0, NAMED_ROWS) });
  }

  warnings(): Warning[] {
    return [...this.noted].map(([code, { count, rows }]) => {
      const more = count > rows.length ? ` and ${count - rows.length} more` : '';
      return { code, message: `These rows ${REMARKS[code]}: ${rows.join(', ')}${more}.` };
    });
  }
}
