// Decides, once, which of a member's rows are accepted.
import type { OnDuplicate } from '../model/batch.js';
import type { Reject, RowCode } from '../model/errors.js';
import type { BatchId, MemberRecord, Seal } from '../model/log.js';
import type { InputRow, Row } from '../model/rows.js';
import type { Value } from '../model/value.js';
import type { Span } from '../model/version.js';
import { showTime, type Bound, type Instant } from '../time/time.js';
import { quoted } from '../values/cells.js';
import { valueText } from '../values/show-value.js';
import { distinctRows, momentOf, over } from './duplicates.js';
import { Eraser } from './erasing.js';
import { sameRow } from './listings.js';
import type { Observation } from './observations.js';
import { compareMoments, countLeading, type Moment } from './order.js';
import { NEVER } from './plan.js';
import { highestOfLastReads, readTimer } from './reads.js';
import type { Rules } from './rules.js';
import type { State } from './states.js';

/** What is stored of a member before the batch, with nothing left out at the times of its new rows. */
export interface MemberPast {
  record: MemberRecord;
  observations: readonly Observation[];
  states: readonly State[];
}

export interface Screened {
  /** In order. */
  accepted: InputRow[];
  rejects: Reject[];
  duplicate: number;
  late: number;
  /** The accepted rows that replace other values at their moment, each with the batch that had those. */
  replacing: [row: InputRow, batch: BatchId][];
  /** Rows that brought something that was erased. */
  skipped: number;
}

export function screen(
  sent: readonly InputRow[],
  stored: MemberPast,
  rules: Rules,
  { asOf, onDuplicate }: { asOf: Instant; onDuplicate: OnDuplicate },
): Screened {
  const { seal, erased, versions } = stored.record;
  const eraser = erased && new Eraser(erased, rules);
  const { rows, duplicates, conflicts } = distinctRows(
    eraser ? sent.map((row) => eraser.row(row)) : sent,
    asOf,
    onDuplicate,
  );
  const skipped = eraser ? sent.filter((row) => !row.implied && eraser.touches(row)).length : 0;
  const result: Screened = { accepted: [], rejects: [], duplicate: duplicates, late: 0, replacing: [], skipped };
  const reject = ({ row, line }: InputRow, column: string | null, code: RowCode, message: string) =>
    result.rejects.push({ row, line, column, code, message });
  for (const [row, other] of conflicts) {
    const message = `Row ${other.row} has the same key and time, but says something else. Remove one, or set onDuplicate to "first" or "last".`;
    reject(row, null, 'conflicting_rows', message);
  }

  const past = new Past(stored);
  const fixedValues = rules.fixed.map((attribute) => {
    const column = rules.ownColumn[attribute]!;
    return versions.findLast(({ retired, values }) => !retired && values[column] != null)?.values[column] ?? null;
  });
  const timeField = rules.definition.source.effectiveAt ?? null;
  for (const row of rows) {
    const moment = momentOf(row, asOf);
    if (seal && moment.time <= seal.time) {
      if (agreesWithSeal(row, moment.time, seal, rules)) result.accepted.push(row);
      else reject(row, timeField, 'late_row', sealedMessage(seal));
      continue;
    }
    const { late, corrected, repeat } = past.judge(row, moment);
    const closed = rules.history.onLate === 'reject' && (late || corrected || (!repeat && past.isDeletedAfter(moment)));
    const changed = rules.fixed.findIndex((attribute, i) => contradicts(row.values[attribute], fixedValues[i]));
    if (closed) reject(row, timeField, 'late_row', CLOSED_BOOKS);
    else if (changed >= 0) {
      const attribute = rules.definition.attributes[rules.fixed[changed]!]!;
      const message = `${attribute.name} is fixed at ${quoted(valueText(attribute, fixedValues[changed]!))}. Send that value, or revert the batch that set it.`;
      reject(row, attribute.name, 'fixed_attribute_changed', message);
    } else {
      rules.fixed.forEach((attribute, i) => (fixedValues[i] ??= row.values[attribute] ?? null));
      result.accepted.push(row);
      if (row.implied) continue;
      if (late) result.late++;
      if (corrected) result.replacing.push([row, corrected.batch]);
    }
  }
  return result;
}

const contradicts = (sent: Value | undefined, held: Value | undefined) => sent != null && held != null && sent !== held;

const CLOSED_BOOKS =
  'The row would change what is already recorded for its time, and history.onLate is "reject". Give it a later time, or set onLate to "splice".';

const sealedMessage = ({ time }: Seal) =>
  `The member is sealed up to ${showTime(time)}, and the row says something else of that time. Give it a later time, or leave it out.`;

/** Compares new rows with the stored ones. */
class Past {
  private readonly rows: readonly Observation[];
  private lastAbsence: Instant | undefined;
  private timeOfRead: ((read: Moment) => Instant) | undefined;
  private highestReads: bigint[] | undefined;

  constructor(private readonly stored: MemberPast) {
    this.rows = stored.observations.filter(({ says }) => typeof says === 'object');
  }

  judge(row: Row, own: Moment): { late: boolean; corrected: Observation | undefined; repeat: boolean } {
    const { rows } = this;
    const moment = row.read ? { ...own, time: (this.timeOfRead ??= readTimer(rows))(own) } : own;
    const next = countLeading(rows, (stored) => compareMoments(stored, moment) <= 0);
    const before = rows[next - 1];
    const replaced = before && compareMoments(before, moment) === 0 ? (before.says as Row) : undefined;
    const repeat = replaced !== undefined && sameRow(replaced, over(replaced, row));
    const late = !repeat && next < rows.length && !this.overtakes(row, rows.length - next);
    return { late, corrected: !repeat && replaced ? before : undefined, repeat };
  }

  /** Whether the last `count` stored rows are all reads that this row, as a change with a later position, comes after. */
  private overtakes({ read, sequence }: Row, count: number): boolean {
    if (read || sequence === null) return false;
    const highest = (this.highestReads ??= highestOfLastReads(this.rows))[count - 1];
    return highest !== undefined && highest < BigInt(sequence);
  }

  isDeletedAfter({ time }: Moment): boolean {
    this.lastAbsence ??= this.stored.states.findLast(({ cause }) => cause === 'absent')?.time ?? '';
    return this.lastAbsence > time;
  }
}

/** Whether a row for a sealed time says nothing new. */
function agreesWithSeal(row: Row, time: Instant, { folded }: Seal, rules: Rules): boolean {
  const bound = rules.boundOf(time);
  const then = spanAt(folded.spans, bound);
  if (row.deleted) return !then || then.deleted || rules.history.onDelete === 'ignore';
  const { attributes } = rules.definition;
  const has = (values: readonly Value[]) =>
    row.values.every((value, i) => value === undefined || attributes[i]!.discontinued || value === (values[i] ?? null));
  return (folded.values !== null && has(folded.values)) || (then !== undefined && has(rules.ownValues(then.values)));
}

function spanAt(spans: readonly Span[], bound: Bound): Span | undefined {
  const span = spans[countLeading(spans, ({ from }) => from <= bound) - 1];
  return span && (span.to ?? NEVER) > bound ? span : undefined;
}
