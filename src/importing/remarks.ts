import type { Warning } from '../model/errors.js';
import { RowWarnings } from '../model/row-warnings.js';

const REMARKS = {
  gaps: 'the version ends before the next of its member starts, so lookups in between find it deleted. If the file’s ends are inclusive, import it with ends=inclusive.',
  overlaps_repaired: 'the version overlapped the next, and now ends where that one starts.',
  versions_retired: 'the version was inverted or left empty, and is retired. Its key still joins.',
  keyless_retired: 'the version has no business key, and is retired. Its key still joins.',
  none_current: 'the member has no current row, so all its rows are retired.',
  starts_repaired: 'the version had no start, or one before history.startOfTime, and now starts then.',
  flags_ignored: 'the current flag disagrees with the end. The end decides.',
  placeholders_reset:
    'the version is marked inferred, so like any placeholder it has null attributes and covers all time.',
  inferred_ignored: 'the version is marked inferred beside others of its member, and is taken as an ordinary one.',
  unknown_values: 'the unknown key has other values than the definition’s. Set `unknownValue` to keep them.',
};
export type Remark = keyof typeof REMARKS;

const WARNINGS = new Map(Object.entries(REMARKS).map(([code, message]) => [code, { code, message }]));
/** These are noted as the file is read, and a chunk may be read twice. The others come member by member. */
const WHILE_READING = new Set<Remark>(['keyless_retired', 'starts_repaired', 'unknown_values']);

/** Counts what an import noticed. */
export class Remarks {
  private readonly noted = new RowWarnings();

  note(remark: Remark, row: number): void {
    if (WHILE_READING.has(remark)) this.noted.note(WARNINGS.get(remark)!, row);
    else this.noted.noteOnce(WARNINGS.get(remark)!, row);
  }

  warnings(): Warning[] {
    return this.noted.list();
  }
}
