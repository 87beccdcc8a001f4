import type { Definition } from '../model/definition.js';
import { showTime, startOf, type Instant } from '../time/time.js';
import { quoted, ValueFault } from '../values/cells.js';
import { readTimeParameter } from '../values/request-values.js';
import { TimeRange } from '../values/time-range.js';
import type { ImportParameters } from './imported-row.js';
import type { Remarks } from './remarks.js';

type Read = Instant | null | ValueFault;

/** Which of a file's starts and ends a table can have, and which ends are open. */
export class FileTimes {
  readonly first: Instant;
  private readonly range: TimeRange;
  private readonly openFrom: Instant | undefined;

  constructor(
    definition: Definition,
    private readonly parameters: ImportParameters,
    now: Instant,
    private readonly remarks: Remarks,
  ) {
    const { history } = definition;
    this.first = startOf(history.startOfTime, history);
    this.range = new TimeRange(history, now);
    const given =
      parameters.openEnd === undefined ? null : readTimeParameter(definition, 'openEnd', parameters.openEnd);
    [this.openFrom] = [given, history.openEnd && startOf(history.openEnd, history)]
      .filter((end) => end !== null)
      .sort();
  }

  start(time: Read, text: string, row: number): Instant | ValueFault {
    if (time instanceof ValueFault) return /^-infinity$/i.test(text.trim()) ? this.first : time;
    if (time !== null && time >= this.first) return this.range.faultOf(time) ?? time;
    if (this.parameters.repair) {
      this.remarks.note('starts_repaired', row);
      return this.first;
    }
    const remedy = `or start it at ${showTime(this.first)} with repair=true.`;
    return time === null
      ? new ValueFault('missing_value', `The start is empty. Fill it, ${remedy}`)
      : new ValueFault(
          'invalid_value',
          `${quoted(showTime(time))} is before history.startOfTime. Set that earlier, ${remedy}`,
        );
  }

  /** Null where it is open. */
  end(time: Read, text: string): Read {
    const { openFrom } = this;
    if (time instanceof ValueFault) return /^\+?infinity$/i.test(text.trim()) ? null : time;
    if (time === null || (openFrom && time >= openFrom)) return null;
    if (this.range.faultOf(time)?.code !== 'future_row') return time;
    const remedy = `If it stands for an open end, set openEnd=${text.trim().slice(0, 40)}. If it is real, set history.allowFuture.`;
    return new ValueFault('future_row', `The end ${quoted(text)} is in the future. ${remedy}`);
  }
}
