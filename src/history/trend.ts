// Counts what a difference would list for each period, from every member's versions in turn.
import type { Definition } from '../model/definition.js';
import { sameValues, type Value } from '../model/value.js';
import { DAY_SECONDS, secondsOf } from '../time/calendar.js';
import { periodOf, type Step, stepFor, STEPS } from '../time/periods.js';
import { addDays, type Bound, boundOf, type Day, type Instant } from '../time/time.js';
import { readTimeParameter } from '../values/request-values.js';

export interface TrendPeriod {
  from: Day;
  added: number;
  changed: number;
  deleted: number;
}

export interface Trend {
  step: Step;
  periods: TrendPeriod[];
}

/** An interval in which a member is there, with these values by attribute. */
export interface Presence {
  from: Bound;
  to: Bound | null;
  values: readonly Value[];
}

/** What a member has from some time of a day on. Null where it is not there. */
type Turn = [day: Day, values: readonly Value[] | null];

/** The step depends on the span of all changes, so every step is counted until the span has outgrown it. */
export class TrendTally {
  private readonly counts = new Map(STEPS.map((step) => [step, new Map<Day, TrendPeriod>()]));
  private readonly eves = new Map<Day, Instant>();
  private readonly startDay: Day;
  private span: { first: Day; last: Day } | undefined;
  private step: Step = 'day';

  constructor(private readonly definition: Definition) {
    this.startDay = this.dayOf(definition.history.startOfTime);
  }

  /** One member's, in time order. */
  add(presences: readonly Presence[]): void {
    const turns = presences.flatMap(({ from, to, values }, i): Turn[] => {
      const start: Turn = [this.dayOf(from), values];
      return to === null || to === presences[i + 1]?.from ? [start] : [start, [this.dayOf(to), null]];
    });
    eachChange(turns, 'day', (day) => this.reach(day));
    for (const [step, periods] of this.counts) {
      eachChange(turns, step, (from, kind) => {
        if (!periods.has(from)) periods.set(from, { from, added: 0, changed: 0, deleted: 0 });
        periods.get(from)![kind]++;
      });
    }
  }

  get trend(): Trend {
    const { step, span } = this;
    const periods = [...this.counts.get(step)!.values()].filter(
      ({ from }) => span && from >= periodOf(span.first, step),
    );
    return { step, periods: periods.sort((a, b) => (a.from < b.from ? -1 : 1)) };
  }

  private reach(day: Day): void {
    // What has always been there, as an import may say, would stretch the chart over a century.
    if (day <= this.startDay) return;
    const span = (this.span ??= { first: day, last: day });
    if (day < span.first) span.first = day;
    else if (day > span.last) span.last = day;
    else return;
    this.step = stepFor((secondsOf(span.last) - secondsOf(span.first)) / DAY_SECONDS);
    for (const finer of STEPS.slice(0, STEPS.indexOf(this.step))) this.counts.delete(finer);
  }

  /** The day after whose eve a bound falls. Where the clocks change around midnight, that need not be its own. */
  private dayOf(bound: Bound): Day {
    const { grain, timeZone } = this.definition.history;
    if (grain === 'date') return bound;
    const day = boundOf(bound, { grain: 'date', timeZone });
    if (timeZone === 'UTC') return day;
    if (bound <= this.eveOf(day)) return addDays(day, -1);
    const next = addDays(day, 1);
    return bound > this.eveOf(next) ? next : day;
  }

  /** Read as the `from` of a difference is. */
  private eveOf(day: Day): Instant {
    if (!this.eves.has(day))
      this.eves.set(day, readTimeParameter(this.definition, 'from', `${addDays(day, -1)}T23:59:59.999999`));
    return this.eves.get(day)!;
  }
}

/** Compares the member at the end of each period with the member before it. */
function eachChange(
  turns: Turn[],
  step: Step,
  note: (period: Day, kind: 'added' | 'changed' | 'deleted') => void,
): void {
  let before: Turn[1] = null;
  for (const [i, [day, after]] of turns.entries()) {
    const [period, next] = [periodOf(day, step), turns[i + 1]];
    if (next && periodOf(next[0], step) === period) continue;
    if (before && after) {
      if (!sameValues(before, after)) note(period, 'changed');
    } else if (before ?? after) note(period, after ? 'added' : 'deleted');
    before = after;
  }
}
