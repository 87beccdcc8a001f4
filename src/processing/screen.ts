// Decides, once, which of a member's rows are accepted.
import type { Reject, RowCode } from '../model/errors.js';
import type { BatchId, MemberRecord, Seal } from '../model/log.js';
import type { InputRow, Row } from '../model/rows.js';
import type { Value } from '../model/value.js';
import type { Span } from '../model/version.js';
import { type Bound, type Instant, showTime } from '../time/time.js';
import { quoted } from '../values/cells.js';
import { valueText } from '../values/show-value.js';
import type { Arrival } from './arrival.js';
import { correctionsOf, timelineOf } from './corrections.js';
import { distinctRows, momentOf, over } from './duplicates.js';
import { Eraser } from './erasing.js';
import { sameRow } from './listings.js';
import type { Observation } from './observations.js';
import { compareMoments, countLeading, type Moment } from './order.js';
import { NEVER, type Plan } from './plan.js';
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
  { asOf, onDuplicate, source }: Pick<Arrival, 'asOf' | 'onDuplicate' | 'source'>,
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

  if (rows[0]?.correction) {
    for (const row of rows) {
      const start = row.time ?? asOf;
      const refusal = refusalOfCorrection(start, stored, rules);
      if (refusal) reject(row, rules.definition.columns.validFrom, 'late_row', refusal);
      else result.accepted.push({ ...row, time: start });
    }
    return result;
  }

  const past = new Past(stored, source);
  const either = rules.fixed.map((attribute) => valuesOfCorrected(stored, attribute, rules));
  const fixedValues = rules.fixed.map((attribute, i) => {
    const column = rules.ownColumn[attribute]!;
    return (
      versions.findLast(({ retired, values }) => !retired && values[column] != null)?.values[column] ??
      either[i]?.own ??
      null
    );
  });
  const timeField =
    (source === undefined ? rules.definition.source : rules.definition.sources?.[source])?.effectiveAt ?? null;
  for (const row of rows) {
    const moment = momentOf(row, asOf);
    if (seal && moment.time <= seal.time) {
      if (agreesWithSeal(row, moment.time, seal, rules)) result.accepted.push(row);
      else reject(row, timeField, 'late_row', sealedMessage(seal));
      continue;
    }
    const { late, corrected, repeat } = past.judge(row, moment);
    const closed =
      rules.history.onLate === 'reject' &&
      (late || corrected || (!repeat && source === undefined && past.isDeletedAfter(moment)));
    const changed = rules.fixed.findIndex((attribute, i) => {
      const value = row.values[attribute];
      return contradicts(value, fixedValues[i]) && value !== either[i]?.own && value !== either[i]?.corrected;
    });
    if (closed) reject(row, timeField, 'late_row', CLOSED_BOOKS);
    else if (changed >= 0) {
      const attribute = rules.definition.attributes[rules.fixed[changed]!]!;
      const message = `${attribute.name} is fixed at ${quoted(valueText(attribute, fixedValues[changed]!))}. Send that value, or mend it with mode=correction.`;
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

function refusalOfCorrection(
  start: Instant,
  { record: { seal }, observations }: MemberPast,
  rules: Rules,
): string | undefined {
  if (seal && start <= seal.time) return sealedMessage(seal);
  const latest =
    rules.history.onLate === 'reject' ? observations.findLast(({ says }) => typeof says === 'object') : undefined;
  return latest && start < latest.time ? CLOSED_BOOKS : undefined;
}

/** For a `fixed` attribute that has been corrected: that value, and the source's own. */
function valuesOfCorrected({ record, states }: MemberPast, attribute: number, rules: Rules) {
  const correction = correctionsOf(record).findLast(({ values }) => values[attribute] !== undefined);
  if (!correction) return undefined;
  const first = timelineOf(record, states, rules).find(({ values }) => values[attribute] !== null);
  return { corrected: correction.values[attribute], own: first?.values[attribute] };
}

/** Whether a logged row would now be rejected for a `fixed` value, as it may after a revert or a rebuild. */
export function outlivesFixed({ record, spans }: Plan, rules: Rules): boolean {
  return rules.fixed.some((attribute) => {
    const held = spans.at(-1)?.values[rules.ownColumn[attribute]!];
    return record.entries.some(({ rows }) => rows?.some(({ values }) => contradicts(values[attribute], held)));
  });
}

const contradicts = (sent: Value | undefined, held: Value | undefined) => sent != null && held != null && sent !== held;

const CLOSED_BOOKS =
  'The row would change what is already recorded for its time, and history.onLate is "reject". Give it a later time, or set onLate to "splice".';

const sealedMessage = ({ time }: Seal) =>
  `The member is sealed up to ${showTime(time)}, and the row says something else of that time. Give it a later time, leave it out, or unseal the dimension first.`;

/** Compares new rows with the stored ones of their source. */
class Past {
  private readonly rows: readonly Observation[];
  private lastAbsence: Instant | undefined;
  private timeOfRead: ((read: Moment) => Instant) | undefined;
  private highestReads: bigint[] | undefined;

  constructor(
    private readonly stored: MemberPast,
    source: string | undefined,
  ) {
    this.rows = stored.observations.filter(({ says }) => typeof says === 'object' && says.source === source);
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
function agreesWithSeal(row: Row, time: Instant, { folded, carried }: Seal, rules: Rules): boolean {
  const bound = rules.boundOf(time);
  const then = spanAt(folded.spans, bound);
  if (row.deleted)
    return (
      !then || then.deleted || (carried?.deleted === true && !folded.deleted) || rules.history.onDelete === 'ignore'
    );
  const held = [
    folded.values,
    carried?.values,
    row.source !== undefined && carried?.waiting,
    then && rules.ownValues(then.values),
  ];
  return held.some((values) => values && rules.bearOut(values, row));
}

function spanAt(spans: readonly Span[], bound: Bound): Span | undefined {
  const span = spans[countLeading(spans, ({ from }) => from <= bound) - 1];
  return span && (span.to ?? NEVER) > bound ? span : undefined;
}
