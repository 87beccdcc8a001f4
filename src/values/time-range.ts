import type { HistorySettings } from '../model/definition.js';
import { addDays, showTime, startOf, type Instant } from '../time/time.js';
import { invalidValue, quoted, ValueFault } from './cells.js';

/** The times at which a row may take effect. */
export class TimeRange {
  private readonly first: Instant;
  private readonly end: Instant | null;
  private readonly horizon: Instant | null;

  constructor(
    history: HistorySettings,
    readonly now: Instant,
  ) {
    this.first = startOf(history.startOfTime, history);
    this.end = history.openEnd && startOf(history.openEnd, history);
    // A day of slack, for a source whose clock or zone is ahead.
    this.horizon = history.allowFuture ? null : addDays(now, 1);
  }

  faultOf(time: Instant): ValueFault | undefined {
    if (time < this.first) {
      return invalidValue(showTime(time), `is before history.startOfTime, ${showTime(this.first)}. Give a later time.`);
    }
    if (this.end !== null && time >= this.end) {
      return invalidValue(
        showTime(time),
        `is not before history.openEnd, ${showTime(this.end)}. Give an earlier time.`,
      );
    }
    if (this.horizon === null || time <= this.horizon) return undefined;
    const message = `${quoted(showTime(time))} is more than a day ahead. Correct it, or set history.allowFuture.`;
    return new ValueFault('future_row', message);
  }
}
