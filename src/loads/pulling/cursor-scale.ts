import { invalidDefinition } from '../../definition/faults.js';
import type { Definition } from '../../model/definition.js';
import { isInteger, isTime, type SourceColumn } from '../../sources/open-table.js';
import { addDuration, type Duration, parseDuration } from '../../time/duration.js';
import { showTime } from '../../time/time.js';
import { readTimeParameter } from '../../values/request-values.js';

/** The values of a cursor. A mark is one of them, spelt so that text order is their order. */
export interface CursorScale {
  /** Null for a value that must not become the mark, such as `infinity`. */
  markOf(printed: string): string | null;
  /** Null for a mark that was made when the column had another kind of type. */
  start(mark: string): { printed: string; shown: string } | null;
  show(mark: string): string;
}

/** Puts every integer of up to 65 digits, which is MySQL's most, above zero and at one length. */
const OFFSET = 2n * 10n ** 66n;
const TIME = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d)(?:\.(\d+))?(?:\+00)?)?$/;

export function cursorScale(
  column: SourceColumn,
  lag: string | number | undefined,
  definition: Definition,
  setting: string,
): CursorScale {
  const fault = (problem: string, hint: string) => invalidDefinition(setting, problem, hint);
  const names = `names a column of the type ${column.declaredType}`;
  if (isInteger(column)) {
    if (typeof lag === 'string') throw fault(`${names}, and its lag is a duration`, 'Give `lag` a whole number.');
    return integerScale(BigInt(lag ?? 0));
  }
  if (!isTime(column)) throw fault(names, 'Name a date, time or integer column, or read from a view that casts it.');
  if (typeof lag === 'number' && lag > 0) {
    throw fault(`${names}, and its lag is a number`, 'Give `lag` an ISO 8601 duration, such as "PT10M".');
  }
  return timeScale(column, parseDuration(lag ? String(lag) : 'PT0S')!, definition);
}

function integerScale(lag: bigint): CursorScale {
  return {
    markOf: (printed) => (/^-?\d{1,65}$/.test(printed) ? String(BigInt(printed) + OFFSET) : null),
    start(mark) {
      if (!/^\d+$/.test(mark)) return null;
      const printed = String(BigInt(mark) - OFFSET - lag);
      return { printed, shown: printed };
    },
    show: (mark) => String(BigInt(mark) - OFFSET),
  };
}

/** A time without a zone is compared by its wall clock, as its own database compares it. */
function timeScale({ type }: SourceColumn, lag: Duration, definition: Definition): CursorScale {
  const print = (mark: string) => (type === 'date' ? mark.slice(0, 10) : mark.slice(0, -1).replace('T', ' '));
  const show = (mark: string) =>
    type === 'date'
      ? print(mark)
      : showTime(type === 'timestamp' ? readTimeParameter(definition, 'The cursor', print(mark)) : mark);
  return {
    markOf(printed) {
      const [, day, clock = '00:00:00', fraction = ''] = TIME.exec(printed) ?? [];
      return day === undefined ? null : `${day}T${clock}.${fraction.padEnd(6, '0')}Z`;
    },
    start(mark) {
      if (!mark.endsWith('Z')) return null;
      const start = addDuration(mark, lag, -1);
      return { printed: print(start), shown: show(start) };
    },
    show,
  };
}
